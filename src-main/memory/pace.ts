import { ownTurn } from '../geometry/turns.ts';

const TURN_MS = 4;

/** Gives the event loop a turn if one is due. */
export type Pace = () => Promise<void>;

/** For long reads, which share their thread with Stop. Await the result after each small step. */
export function pacing(): Pace {
  let dueAt = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() < dueAt) return;
    await ownTurn();
    dueAt = performance.now() + TURN_MS;
  };
}

const SLICE = 500;

/** Reads a long list a slice at a time. */
export async function inSlices<T>(items: readonly T[], read: (slice: T[]) => void): Promise<void> {
  const pace = pacing();
  for (let start = 0; start < items.length; start += SLICE) {
    await pace();
    read(items.slice(start, start + SLICE));
  }
}
