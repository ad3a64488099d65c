import { isPhone } from './device.ts';

type Lane = 'photos' | 'cameras' | 'model-tests' | 'checks' | 'history' | 'exports';

const lastInLane = new Map<Lane, Promise<unknown>>();

/**
 * Runs slow requests of one kind one at a time, across all tabs. A browser opens only six
 * connections to a host, and Stop must never wait for one. A phone has one tab at work, and on
 * plain HTTP no locks.
 */
export async function inLane<T>(
  lane: Lane,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  if (!isPhone) return navigator.locks.request(`evolife.${lane}`, { signal }, work);
  const done = Promise.resolve(lastInLane.get(lane)).then(() => {
    signal.throwIfAborted();
    return work();
  });
  lastInLane.set(
    lane,
    done.catch(() => undefined),
  );
  return done;
}
