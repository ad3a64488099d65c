import { z } from 'zod';
import type { Grid } from '../../../src-main/geometry/grid.ts';
import { BODY } from '../body.ts';
import { driveStraight, spin } from '../robot/manoeuvres.ts';
import { RoutePlanner } from '../robot/route-planner.ts';
import type { Graph } from '../rosbridge/graph.ts';
import { offerAction } from './action-server.ts';
import { float, PoseStamped, Seconds, string, Vector } from './inputs.ts';
import * as ros from './messages.ts';
import { believedPose, navigateTo } from './navigation.ts';
import type { Robot } from './robot.ts';

// Goals, feedback and error codes are those of Nav2 in Jazzy.

/** No allowance means no limit. */
const time_allowance = Seconds.transform((seconds) => seconds || Infinity);
const StraightGoal = z.strictObject({ target: Vector, speed: float, time_allowance });

const TIMED_OUT = 'The time allowance ran out.';
const IN_THE_WAY = 'Something is in the way.';

const result = (elapsed: number) => ({ total_elapsed_time: ros.time(elapsed) });

/** `/drive_on_heading`, `/backup` and `/spin`. */
export function offerManoeuvres(graph: Graph, robot: Robot): void {
  const { simulation } = robot;
  const straight = {
    goal: StraightGoal,
    feedback: (distance_traveled: number) => ({ distance_traveled }),
    result,
  };
  function* drive({ target, speed, time_allowance }: z.output<typeof StraightGoal>) {
    if (target.y !== 0 || target.z !== 0) return 'invalid';
    return yield* driveStraight(simulation, target.x, speed, time_allowance);
  }

  offerAction(graph, robot, {
    ...straight,
    name: '/drive_on_heading',
    type: 'nav2_msgs/action/DriveOnHeading',
    begin: drive,
    errors: {
      timeout: [721, TIMED_OUT],
      collision: [723, IN_THE_WAY],
      invalid: [724, 'The target must lie along x, and the speed must have the same sign.'],
    },
  });
  offerAction(graph, robot, {
    ...straight,
    name: '/backup',
    type: 'nav2_msgs/action/BackUp',
    begin: ({ target, speed, time_allowance }) =>
      drive({
        target: { ...target, x: -Math.abs(target.x) },
        speed: -Math.abs(speed),
        time_allowance,
      }),
    errors: {
      timeout: [711, TIMED_OUT],
      invalid: [713, 'The target must lie along x, and the speed must not be zero.'],
      collision: [714, IN_THE_WAY],
    },
  });
  offerAction(graph, robot, {
    name: '/spin',
    type: 'nav2_msgs/action/Spin',
    goal: z.strictObject({ target_yaw: float, time_allowance }),
    begin: (goal) => spin(simulation, goal.target_yaw, goal.time_allowance),
    feedback: (angular_distance_traveled) => ({ angular_distance_traveled }),
    errors: { timeout: [701, TIMED_OUT] },
    result,
  });
}

/** `/navigate_to_pose`. */
export function offerNavigation(graph: Graph, robot: Robot, map: Grid): void {
  const planner = new RoutePlanner(robot.simulation, map);
  offerAction(graph, robot, {
    name: '/navigate_to_pose',
    type: 'nav2_msgs/action/NavigateToPose',
    goal: z.strictObject({ pose: PoseStamped, behavior_tree: string }),
    begin: ({ pose: { header, pose } }) => navigateTo(robot, planner, header.frame_id, pose),
    feedback: ({ metresLeft, recoveries }, elapsed) => ({
      current_pose: believedPose(robot),
      navigation_time: ros.time(elapsed),
      estimated_time_remaining: ros.time(metresLeft / BODY.maxSpeed),
      number_of_recoveries: recoveries,
      distance_remaining: metresLeft,
    }),
    errors: {
      no_progress: [105, 'The robot cannot get any further along its path.'],
      not_localised: [202, 'The robot is not localised: there is no transform from map to odom.'],
      unknown_frame: [202, `The goal's frame must be map, odom or ${robot.model.baseFrame}.`],
      off_map: [204, 'The goal is outside the map.'],
      occupied: [206, 'There is no room for the robot at the goal.'],
      no_path: [208, 'There is no way to the goal.'],
    },
  });
}
