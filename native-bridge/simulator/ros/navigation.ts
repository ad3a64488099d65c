import { poseFromFrame, poseIntoFrame, type Pose } from '../../../src-main/geometry/pose.ts';
import { LOOSE, navigate, TIGHT } from '../robot/navigate.ts';
import type { RoutePlanner } from '../robot/route-planner.ts';
import type { Message } from '../rosbridge/encoding.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';

// What Nav2 and move_base have in common.

/** Goes to wherever the robot believes a goal to be. */
export async function* navigateTo(
  robot: Robot,
  planner: RoutePlanner,
  frameId: string,
  goal: Pose,
) {
  const { simulation, localiser, model, quirks } = robot;
  if (!localiser.believedMapFrame) return 'not_localised';
  const frame = new Map([
    ['map', localiser.believedMapFrame],
    ['odom', localiser.odomFrame],
    [model.baseFrame, simulation.pose],
  ]).get(frameId);
  if (!frame) return 'unknown_frame';
  const tolerance = quirks.has('loose-goals') ? LOOSE : TIGHT;
  return yield* navigate(simulation, planner, poseFromFrame(frame, goal), tolerance);
}

/** For a running goal's feedback: no goal runs until the robot is localised. */
export const believedPose = ({ simulation, localiser, now }: Robot): Message => ({
  header: ros.header(now(), 'map'),
  pose: ros.pose(poseIntoFrame(localiser.believedMapFrame!, simulation.pose)),
});
