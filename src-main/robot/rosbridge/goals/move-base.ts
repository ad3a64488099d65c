import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Goal, GoalOutcome } from '../../robot.ts';
import type { Connection } from '../connection.ts';
import { source, stampOf } from '../messages/fields.ts';
import type { ActionClient } from './action-client.ts';

/** actionlib's final statuses. A result is published for each of them, not only for success. */
const ENDINGS: Partial<Record<number, GoalOutcome['status']>> = {
  2: 'cancelled',
  3: 'succeeded',
  4: 'failed',
  5: 'failed',
  8: 'cancelled',
  9: 'unknown',
};

const Status = z.object({
  goal_id: z.object({ id: z.string() }),
  status: z.int(),
  text: z.string().default(''),
});
const statuses = source(
  'actionlib_msgs/GoalStatusArray',
  'json',
  z.object({ status_list: z.array(Status) }),
);
const results = source('move_base_msgs/MoveBaseActionResult', 'json', z.object({ status: Status }));

const NO_TIME = stampOf(0, 1);

/** ROS 1's move_base, over actionlib's topics. */
export class MoveBase implements ActionClient {
  isBusy = false;
  readonly #connection: Connection;
  readonly #action: string;
  readonly #goals = new Map<string, Goal>();
  readonly #newId: () => string;

  constructor(connection: Connection, action: string, newId = () => `evolife-${randomUUID()}`) {
    this.#connection = connection;
    this.#action = action;
    this.#newId = newId;
    connection.advertise(`${action}/goal`, 'move_base_msgs/MoveBaseActionGoal');
    connection.advertise(`${action}/cancel`, 'actionlib_msgs/GoalID');
    connection.subscribe(results(`${action}/result`), ({ status }) => this.#note(status));
    // A result is said once, and may be missed. The status goes on saying it.
    connection.subscribe(statuses(`${action}/status`), ({ status_list }) => {
      this.isBusy = status_list.some(({ status }) => !ENDINGS[status]);
      status_list.forEach((status) => this.#note(status));
    });
  }

  prepare(): Promise<(poseStamped: object) => Goal> {
    return Promise.resolve((target_pose) => {
      const id = this.#newId();
      const goal: Goal = { isAccepted: false, outcome: null };
      this.#goals.set(id, goal);
      this.#connection.publish(`${this.#action}/goal`, {
        goal_id: { stamp: NO_TIME, id },
        goal: { target_pose },
      });
      return goal;
    });
  }

  cancelOurs(): void {
    for (const [id, { outcome }] of this.#goals) {
      this.#cancel(id);
      if (outcome) this.#goals.delete(id);
    }
  }

  cancelAll(): void {
    this.#cancel('');
  }

  #cancel(id: string): void {
    this.#connection.publish(`${this.#action}/cancel`, { stamp: NO_TIME, id });
  }

  #note({ goal_id: { id }, status, text }: z.infer<typeof Status>): void {
    const goal = this.#goals.get(id);
    if (!goal) return;
    goal.isAccepted = true;
    const ending = ENDINGS[status];
    if (!ending) return;
    goal.outcome = { status: ending, reason: text.slice(0, 300) };
    this.#goals.delete(id);
  }
}
