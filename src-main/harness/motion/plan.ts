import type { CostMap } from '../../geometry/cost-map.ts';
import { planAcross } from '../../geometry/long-range/plan-across.ts';
import type { Path } from '../../geometry/path.ts';
import { CLOSE_BERTH, planPath, WIDE_BERTH } from '../../geometry/planner.ts';
import type { Point } from '../../geometry/pose.ts';
import type { TaskContext } from '../context.ts';

/** A path from where the robot is, by the planner that suits its map. */
export function plan(
  { robot, surroundings }: TaskContext,
  costs: CostMap,
  { x, y }: Point,
): Promise<Path> {
  const { terrain, radius } = surroundings;
  if (terrain.hasPublishedMap) return planAcross(costs, robot.pose, { x, y }, radius);
  // Walls that the robot has seen for itself, and that we steer it past, are where it thinks they are.
  return planPath(costs, robot.pose, { x, y }, radius, robot.stack ? WIDE_BERTH : CLOSE_BERTH);
}
