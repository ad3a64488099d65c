import { z } from 'zod';
import { poseIntoFrame } from '../../../src-main/geometry/pose.ts';
import type { Message } from '../rosbridge/encoding.ts';
import { parse, type Graph } from '../rosbridge/graph.ts';
import { FloorPose, STAMPS, struct } from './inputs.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';

/** AMCL post-dates its transform by its `transform_tolerance`. */
const AMCL_LEAD = 0.5;

/** The transform from `map` to `odom`, if the robot is localised. */
export function mapToOdom({ localiser, now }: Robot): Message[] {
  const { mode, believedMapFrame, odomFrame } = localiser;
  if (!believedMapFrame) return [];
  const header = ros.header(now() + (mode === 'amcl' ? AMCL_LEAD : 0), 'map');
  return [ros.floorTransform(header, 'odom', poseIntoFrame(believedMapFrame, odomFrame))];
}

export function offerInitialPose(graph: Graph, { localiser, model }: Robot): void {
  const Guess = struct({
    header: STAMPS[model.ros].Header,
    pose: struct({ pose: FloorPose, covariance: z.array(z.number()).length(36).optional() }),
  });
  graph.addTopic({
    name: `${model.namespace}/initialpose`,
    type: 'geometry_msgs/msg/PoseWithCovarianceStamped',
    receive(message) {
      const { header, pose } = parse(Guess, message);
      if (header.frame_id === 'map') localiser.setPose(pose.pose);
    },
  });
}
