import { setTimeout as sleep } from 'node:timers/promises';

const TICK_MS = 50;

/**
 * What `work` gives, or null if that takes too long. Time is counted in ticks and not by the clock,
 * so that a console that was itself held up blames no robot. Ticks that are excused do not count.
 */
export async function within<T>(
  milliseconds: number,
  work: Promise<T>,
  isExcused: () => boolean = () => false,
): Promise<T | null> {
  const { promise: expiry, resolve } = Promise.withResolvers<null>();
  let left = milliseconds;
  const timer = setInterval(() => {
    if (!isExcused()) left -= TICK_MS;
    if (left <= 0) resolve(null);
  }, TICK_MS);
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearInterval(timer);
  }
}

const LOOKS_APART_MS = 25;
let nextLookAt = 0;

/**
 * A look round brings megabytes, and a fleet that is resumed would have them all arrive ahead of
 * Stop at once. It goes by the clock, so that a slow robot holds up no other.
 */
export async function afterOthersLooks(): Promise<void> {
  const wait = Math.max(0, nextLookAt - performance.now());
  nextLookAt = performance.now() + wait + LOOKS_APART_MS;
  if (wait > 0) await sleep(wait);
}
