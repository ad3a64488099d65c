import type { z } from 'zod';
import type { Grid } from '../../../src-main/geometry/grid.ts';
import { RoutePlanner } from '../robot/route-planner.ts';
import { ticksIn } from '../robot/time.ts';
import type { Message } from '../rosbridge/encoding.ts';
import { parse, type Graph } from '../rosbridge/graph.ts';
import { FEEDBACK_TICKS, GOALS_REMEMBERED, whenAccepted } from './action-server.ts';
import { float, headingOf, STAMPS, string, struct, Vector } from './inputs.ts';
import * as ros from './messages.ts';
import { believedPose, navigateTo } from './navigation.ts';
import type { Robot } from './robot.ts';
import { every, type Scheduled } from './schedule.ts';

const STATUS = { active: 1, preempted: 2, succeeded: 3, aborted: 4, preempting: 6 };
const STATUS_TICKS = ticksIn(0.2);

// The texts are move_base's and actionlib's, which say much less about a failure than Nav2 does.
const ACCEPTED = 'This goal has been accepted by the simple action server';
const NO_PLAN = 'Failed to find a valid plan. Even after executing recovery behaviors.';
const NO_CONTROL = 'Failed to find a valid control. Even after executing recovery behaviors.';
const OUTCOMES = {
  done: [STATUS.succeeded, 'Goal reached.'],
  cancelled: [STATUS.preempted, ''],
  replaced: [STATUS.preempted, 'This goal was canceled because another goal was received'],
  no_rotation: [STATUS.aborted, 'Aborting on goal because it was sent with an invalid quaternion'],
  no_progress: [STATUS.aborted, NO_CONTROL],
  not_localised: [STATUS.aborted, NO_PLAN],
  unknown_frame: [STATUS.aborted, NO_PLAN],
  off_map: [STATUS.aborted, NO_PLAN],
  occupied: [STATUS.aborted, NO_PLAN],
  no_path: [STATUS.aborted, NO_PLAN],
} as const;

const { Time, Header } = STAMPS[1];
const GoalId = struct({ stamp: Time, id: string });
// Unlike ROS 2's, a quaternion that is left out is all zeros.
const Quaternion = struct({ x: float, y: float, z: float, w: float });
const Target = struct({
  header: Header,
  pose: struct({ position: Vector, orientation: Quaternion }),
});
const ActionGoal = struct({
  header: Header,
  goal_id: GoalId,
  goal: struct({ target_pose: Target }),
});

interface GoalRecord {
  id: string;
  stamp: number;
  status: number;
  text: string;
}

const goalStatus = ({ id, stamp, status, text }: GoalRecord) => ({
  goal_id: { stamp: ros.time(stamp), id },
  status,
  text,
});

/** ROS 1's `/move_base`, over actionlib's five topics. */
export function offerMoveBase(graph: Graph, robot: Robot, map: Grid): Scheduled {
  const { simulation, pilot, model, now } = robot;
  const action = `${model.namespace}/move_base`;
  const planner = new RoutePlanner(simulation, map);
  const header = () => ros.header(now(), '');
  let goals: GoalRecord[] = [];
  let received = 0;

  const statusTopic = graph.addTopic({
    name: `${action}/status`,
    type: 'actionlib_msgs/GoalStatusArray',
    read: () => ({ header: header(), status_list: goals.map(goalStatus) }),
  });

  /** These are not kept: whoever is not subscribed at the time never hears them. */
  function reporter(field: string, type: string) {
    const topic = graph.addTopic({ name: `${action}/${field}`, type, read: () => [] });
    return (goal: GoalRecord, values: Message) =>
      topic.announce({ header: header(), status: goalStatus(goal), [field]: values });
  }
  const sendFeedback = reporter('feedback', 'move_base_msgs/MoveBaseActionFeedback');
  const sendResult = reporter('result', 'move_base_msgs/MoveBaseActionResult');

  async function* goTo({ header, pose: { position, orientation } }: z.output<typeof Target>) {
    const yaw = headingOf(orientation);
    if (Number.isNaN(yaw) || Object.values(orientation).every((part) => part === 0)) {
      return 'no_rotation';
    }
    const goal = { x: position.x, y: position.y, yaw };
    return yield* navigateTo(robot, planner, header.frame_id, goal);
  }

  function run({ goal_id, goal: asked }: z.output<typeof ActionGoal>): void {
    // actionlib takes an id that it has seen for a repeat.
    if (goals.some(({ id }) => id === goal_id.id)) return;
    const goal: GoalRecord = {
      id: goal_id.id || `${action}-${++received}-${now().toFixed(3)}`,
      stamp: goal_id.stamp || now(),
      status: STATUS.active,
      text: ACCEPTED,
    };
    pilot.start(goTo(asked.target_pose), {
      progress() {
        if (simulation.ticks % FEEDBACK_TICKS !== 0) return;
        sendFeedback(goal, { base_position: believedPose(robot) });
      },
      end(ending) {
        [goal.status, goal.text] = OUTCOMES[ending];
        sendResult(goal, {});
        statusTopic.publish();
      },
    });
    goals = [...goals, goal].slice(-GOALS_REMEMBERED);
    statusTopic.publish();
  }

  graph.addTopic({
    name: `${action}/goal`,
    type: 'move_base_msgs/MoveBaseActionGoal',
    receive(message) {
      const goal = parse(ActionGoal, message);
      whenAccepted(robot, () => run(goal));
    },
  });

  // An id names one goal, a stamp all sent by then, and neither means all.
  graph.addTopic({
    name: `${action}/cancel`,
    type: 'actionlib_msgs/GoalID',
    receive(message) {
      const { id, stamp } = parse(GoalId, message);
      const goal = goals.find(({ status }) => status === STATUS.active);
      if (goal && (goal.id === id || (stamp > 0 ? goal.stamp <= stamp : id === ''))) {
        goal.status = STATUS.preempting;
        statusTopic.publish();
        pilot.cancel();
      }
    },
  });

  return every(STATUS_TICKS, statusTopic);
}
