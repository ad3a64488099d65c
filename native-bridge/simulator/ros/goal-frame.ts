import { fromFrame, type Pose } from '../../../src-main/geometry/pose.ts';
import type { Robot } from './action-server.ts';

/** Where a goal lies on the map, or nothing if goals cannot be given in its frame. */
export function goalOnMap(robot: Robot, frameId: string, goal: Pose): Pose | undefined {
  if (frameId === 'map' || frameId === 'odom') return goal;
  if (frameId !== robot.model.baseFrame) return undefined;
  const base = robot.simulation.pose;
  return { ...fromFrame(base, goal), yaw: base.yaw + goal.yaw };
}
