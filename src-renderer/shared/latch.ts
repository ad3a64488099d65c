import { messageOf } from '../../src-main/api/errors.ts';
import { Action } from '../client/action.svelte.ts';
import { call } from '../client/http.ts';

/** Stop and Release for all robots. The button is in the header and its outcome in the banners. */
export const latch = new Action();

/** Stops one robot, or all. A failure says plainly that the robot may still be moving. */
export const stop = (action: Action, robotId?: string): Promise<void> =>
  action.runNow(() =>
    call('robots.stop', { robotId }).catch((cause: unknown) => {
      const remedy = 'Use the robot’s own emergency stop.';
      throw new Error(`Stop was not confirmed. ${messageOf(cause)} ${remedy}`, { cause });
    }),
  );

export const release = (action: Action, robotId?: string): Promise<void> =>
  action.run(() => call('robots.release', { robotId }));
