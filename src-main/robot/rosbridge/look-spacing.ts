import { setTimeout as sleep } from 'node:timers/promises';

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
