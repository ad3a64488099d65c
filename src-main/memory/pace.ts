import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 4;

/** Gives the event loop a turn if one is due. */
export type Pace = () => Promise<void>;

/** For long reads, which share their thread with Stop. Await the result after each small step. */
export function pacing(): Pace {
  let dueAt = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() < dueAt) return;
    await nextTurn();
    dueAt = performance.now() + TURN_MS;
  };
}
