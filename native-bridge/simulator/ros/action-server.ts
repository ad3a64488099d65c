import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Behaviour, Interruption } from '../robot/pilot.ts';
import { ticksIn } from '../robot/time.ts';
import type { Message } from '../rosbridge/encoding.ts';
import { parseArguments, type GoalClient, type Graph } from '../rosbridge/graph.ts';
import type { RequestId } from '../rosbridge/topic.ts';
import { Seconds, struct } from './inputs.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';

const STATUS = { executing: 2, succeeded: 4, cancelled: 5, aborted: 6 };
const CANCEL_CODE = { none: 0, unknownGoal: 2, goalEnded: 3 };
export const FEEDBACK_TICKS = ticksIn(0.1);
export const GOALS_REMEMBERED = 20;
const UUID_BYTES = 16;
const SLOW_ACCEPTANCE_MS = 500;

const Uuid = z
  .union([
    z.base64().transform((text) => Buffer.from(text, 'base64')),
    z.array(z.int().min(0).max(255)).transform((bytes) => Buffer.from(bytes)),
  ])
  .prefault([]);

const CancelRequest = z.strictObject({
  goal_info: struct({ goal_id: struct({ uuid: Uuid }), stamp: Seconds }),
});

export interface ActionSpec<Goal extends z.ZodObject, Progress, Failure extends string> {
  name: string;
  type: string;
  goal: Goal;
  begin(goal: z.output<Goal>): Behaviour<Progress, Failure | 'done'>;
  feedback(progress: Progress, elapsed: number): Message;
  errors: Record<Failure, [code: number, message: string]>;
  /** The result's fields besides the error. */
  result?(elapsed: number): Message;
}

interface GoalRecord {
  requestId: RequestId;
  uuid: Uint8Array;
  acceptedAt: number;
  status: number;
}

const goalInfo = ({ uuid, acceptedAt }: GoalRecord) => ({
  goal_id: { uuid },
  stamp: ros.time(acceptedAt),
});

/** Until a goal is accepted nothing knows of it, so a cancel finds nothing to end. */
export function whenAccepted({ quirks }: Robot, begin: () => void): void {
  if (quirks.has('slow-acceptance')) setTimeout(begin, SLOW_ACCEPTANCE_MS).unref();
  else begin();
}

/** Serves a behaviour as a ROS 2 action, with its status topic and its cancel service. */
export function offerAction<Goal extends z.ZodObject, Progress, Failure extends string>(
  graph: Graph,
  robot: Robot,
  spec: ActionSpec<Goal, Progress, Failure>,
): void {
  const { simulation, pilot, model, quirks, now } = robot;
  const name = model.namespace + spec.name;
  let goals: GoalRecord[] = [];
  const running = () => goals.find(({ status }) => status === STATUS.executing);

  const statusTopic = graph.addTopic({
    name: `${name}/_action/status`,
    type: 'action_msgs/msg/GoalStatusArray',
    delivery: 'latched',
    read: () => ({
      status_list: goals.map((goal) => ({ goal_info: goalInfo(goal), status: goal.status })),
    }),
  });

  function outcomeOf(ending: Failure | Interruption | 'done'): [number, number, string] {
    if (ending === 'done') return [STATUS.succeeded, 0, ''];
    if (ending === 'cancelled') return [STATUS.cancelled, 0, ''];
    if (ending === 'replaced') return [STATUS.aborted, 0, ''];
    return [STATUS.aborted, ...spec.errors[ending]];
  }

  function run(behaviour: Behaviour<Progress, Failure | 'done'>, client: GoalClient): void {
    const goal: GoalRecord = {
      requestId: client.id,
      uuid: new Uint8Array(randomBytes(UUID_BYTES)),
      acceptedAt: now(),
      status: STATUS.executing,
    };
    const elapsed = () => now() - goal.acceptedAt;
    pilot.start(behaviour, {
      progress(progress) {
        if (simulation.ticks % FEEDBACK_TICKS !== 0) return;
        client.feedback(spec.feedback(progress, elapsed()));
      },
      end(ending) {
        const [status, error_code, error_msg] = outcomeOf(ending);
        const error = quirks.has('humble') ? {} : { error_code, error_msg };
        goal.status = status;
        statusTopic.publish();
        client.finish(status, { ...spec.result?.(elapsed()), ...error });
      },
    });
    goals = [...goals, goal].slice(-GOALS_REMEMBERED);
    statusTopic.publish();
  }

  graph.actions.set(name, {
    type: spec.type,
    start(input, client) {
      const behaviour = spec.begin(parseArguments(spec.goal, input));
      whenAccepted(robot, () => run(behaviour, client));
    },
    cancel(id) {
      const goal = running();
      if (goal && goal.requestId === id) pilot.cancel();
    },
  });

  // As in ROS 2: an id names one goal, a stamp all accepted by then, and neither means all.
  graph.addService(`${name}/_action/cancel_goal`, CancelRequest, ({ goal_info }) => {
    const { goal_id, stamp } = goal_info;
    const hasId = goal_id.uuid.some((byte) => byte !== 0);
    const named = goals.find(({ uuid }) => goal_id.uuid.equals(uuid));
    const goal = running();
    if (goal && (goal === named || (stamp > 0 ? goal.acceptedAt <= stamp : !hasId))) {
      pilot.cancel();
      return { return_code: CANCEL_CODE.none, goals_canceling: [goalInfo(goal)] };
    }
    const missed = named ? CANCEL_CODE.goalEnded : CANCEL_CODE.unknownGoal;
    return { return_code: hasId ? missed : CANCEL_CODE.none, goals_canceling: [] };
  });
}
