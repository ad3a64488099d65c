import { messageOf } from '../../src-main/api/errors.ts';
import type { Robot } from '../../src-main/api/records.ts';
import { Action } from '../client/action.svelte.ts';
import { call } from '../client/http.ts';
import { live } from '../client/live.svelte.ts';

/** Stop and Release for all robots. The button is in the header and its outcome in the banners. */
export const latch = new Action();

/** Emits `press` at each Stop, whether or not it gets through. A listener's fault cannot harm it. */
export const stopButtons = new EventTarget();

/** Stops one robot, or all. A failure says plainly that the robot may still be moving. */
export function stop(action: Action, robotId?: string): Promise<void> {
  const stopping = action.runNow(() =>
    call('robots.stop', { robotId }).catch((cause: unknown) => {
      const remedy = 'Use the robot’s own emergency stop.';
      throw new Error(`Stop was not confirmed. ${messageOf(cause)} ${remedy}`, { cause });
    }),
  );
  stopButtons.dispatchEvent(new Event('press'));
  return stopping;
}

export const release = (action: Action, robotId?: string): Promise<void> =>
  action.run(() => call('robots.release', { robotId }));

/** From the least certain. */
export const STOP_STATES = ['Stop not confirmed', 'Stopping…', 'Stopped'] as const;

export function stopStateOf(robot: Robot): (typeof STOP_STATES)[number] | null {
  if (!robot.stopped) return null;
  if (!robot.stopping) return 'Stopped';
  return live.linkOf(robot) === 'online' ? 'Stopping…' : 'Stop not confirmed';
}
