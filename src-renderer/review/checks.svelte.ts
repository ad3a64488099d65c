import { SvelteMap } from 'svelte/reactivity';
import type { Place, Robot, Task } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { live } from '../client/live.svelte.ts';

/** By place id. */
const taskIds = new SvelteMap<string, string>();

/** Why a robot cannot be sent to a place now, in a word or two. */
export function hindrance(robot: Robot, place: Place): string | null {
  if (live.linkOf(robot) !== 'online') return 'not connected';
  if (robot.stopped) return 'stopped';
  if (!robot.localised) return 'not localised';
  if (robot.floor !== place.floor) return 'on another floor';
  if (robot.battery?.isLow) return 'low battery';
  if (robot.controls === 'taken') return 'driven by hand';
  return robot.problem === null ? null : 'not ready';
}

export async function sendToCheck(robot: Robot, place: Place): Promise<void> {
  const task = await call('review.check', { id: place.id, robotId: robot.id });
  taskIds.set(place.id, task.id);
}

/** The last check of a place that was asked for here. */
export const checkOf = (place: Place): Task | undefined =>
  live.tasks.find(({ id }) => id === taskIds.get(place.id));
