import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { RobotModel } from '../models.ts';
import type { Behaviour, Interruption, Pilot } from '../robot/pilot.ts';
import type { Simulation } from '../robot/simulation.ts';
import { ticksIn } from '../robot/time.ts';
import type { Message } from '../rosbridge/encoding.ts';
import { parseArguments, type Graph } from '../rosbridge/graph.ts';
import type { RequestId } from '../rosbridge/topic.ts';
import { Seconds, struct } from './inputs.ts';
import * as ros from './messages.ts';

const STATUS = { executing: 2, succeeded: 4, cancelled: 5, aborted: 6 };
const CANCEL_CODE = { none: 0, unknownGoal: 2, goalEnded: 3 };
export const FEEDBACK_TICKS = ticksIn(0.1);
export const GOALS_REMEMBERED = 20;
const UUID_BYTES = 16;

const Uuid = z
  .union([
    z.base64().transform((text) => Buffer.from(text, 'base64')),
    z.array(z.int().min(0).max(255)).transform((bytes) => Buffer.from(bytes)),
  ])
  .prefault([]);

const CancelRequest = z.strictObject({
  goal_info: struct({ goal_id: struct({ uuid: Uuid }), stamp: Seconds }),
});

export interface Robot {
  simulation: Simulation;
  pilot: Pilot;
  model: RobotModel;
}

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

/** Serves a behaviour as a ROS 2 action, with its status topic and its cancel service. */
export function offerAction<Goal extends z.ZodObject, Progress, Failure extends string>(
  graph: Graph,
  { simulation, pilot, model }: Robot,
  spec: ActionSpec<Goal, Progress, Failure>,
): void {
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

  graph.actions.set(name, {
    type: spec.type,
    start(input, client) {
      const behaviour = spec.begin(parseArguments(spec.goal, input));
      const goal: GoalRecord = {
        requestId: client.id,
        uuid: new Uint8Array(randomBytes(UUID_BYTES)),
        acceptedAt: simulation.time,
        status: STATUS.executing,
      };
      const elapsed = () => simulation.time - goal.acceptedAt;
      pilot.start(behaviour, {
        progress(progress) {
          if (simulation.ticks % FEEDBACK_TICKS !== 0) return;
          client.feedback(spec.feedback(progress, elapsed()));
        },
        end(ending) {
          const [status, error_code, error_msg] = outcomeOf(ending);
          goal.status = status;
          statusTopic.publish();
          client.finish(status, { ...spec.result?.(elapsed()), error_code, error_msg });
        },
      });
      goals = [...goals, goal].slice(-GOALS_REMEMBERED);
      statusTopic.publish();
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
