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
