import type { Place } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { view } from '../shared/view.svelte.ts';

/** Sends the chosen robot, and no other: the operator must know which one will move. */
export async function goThere(place: Place): Promise<void> {
  if (!view.robot) throw new Error('There is no robot to send. Add one first.');
  const goal = `Go to ${place.name}`;
  await call('tasks.create', { robotId: view.robot.id, goal, placeId: place.id });
}
