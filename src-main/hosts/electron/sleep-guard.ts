import { powerSaveBlocker } from 'electron';
import type { LiveState } from '../../api/events.ts';
import { movingRobots, robotsUnderWay } from '../desktop/activity.ts';

type Hold = Parameters<typeof powerSaveBlocker.start>[0];

function holdFor(state: LiveState): Hold | undefined {
  // A screen that has gone dark and locked puts a password in front of Stop.
  if (movingRobots(state).length > 0) return 'prevent-display-sleep';
  return robotsUnderWay(state).length > 0 ? 'prevent-app-suspension' : undefined;
}

/** Keeps the computer awake for the robots' sake, and only while a console says that it must. */
export class SleepGuard {
  #held: { hold: Hold; id: number } | undefined;

  update(state: LiveState | undefined): void {
    const hold = state && holdFor(state);
    const before = this.#held;
    if (hold === before?.hold) return;
    this.#held = hold && { hold, id: powerSaveBlocker.start(hold) };
    if (before) powerSaveBlocker.stop(before.id);
  }
}
