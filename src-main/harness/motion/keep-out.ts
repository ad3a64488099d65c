import type { Feedback, Zone } from '../../api/records.ts';
import { samplePath } from '../../geometry/path.ts';
import { planPath } from '../../geometry/planner.ts';
import { distanceToPolygon } from '../../geometry/polygon.ts';
import { distance, type Point } from '../../geometry/pose.ts';
import type { TaskContext } from '../context.ts';
import type { Destination } from '../progress.ts';
import type { Way } from './way.ts';

/** The keep-out zone that holds a spot, or comes within `margin` of it. */
export const zoneAt = ({ surroundings }: TaskContext, spot: Point, margin = 0): Zone | undefined =>
  surroundings.zones.find(({ corners }) => distanceToPolygon(spot, corners) <= margin);

/** The zone without which the robot could get to a destination that it now falls short of. */
export async function zoneInTheWay(
  context: TaskContext,
  destination: Destination,
  way: Way,
): Promise<Zone | undefined> {
  const { robot, surroundings } = context;
  const { terrain, radius, zones } = surroundings;
  if (zones.length === 0 || way.gap <= 2 * radius || zoneAt(context, destination, radius))
    return undefined;
  const costs = await terrain.costsWithout('zones');
  const path = await planPath(costs, robot.pose, { x: destination.x, y: destination.y }, radius);
  if (distance(path.at(-1)!, destination) > way.gap - radius) return undefined;
  return samplePath(path, radius)
    .map((point) => zoneAt(context, point, 2 * radius))
    .find((zone) => zone !== undefined);
}

/** No `obstacle`, since it is not for anybody to clear. */
export const zoneRefusal = ({ id, name }: Zone, what: string): Feedback => ({
  outcome: 'refused',
  message: `The keep-out zone "${name}" ${what}.`,
  zoneId: id,
});
