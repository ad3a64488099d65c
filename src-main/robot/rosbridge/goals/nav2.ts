import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Goal } from '../../robot.ts';
import type { Connection } from '../connection.ts';
import { source } from '../messages/fields.ts';
import type { ActionClient } from './action-client.ts';
import { ActionResult, hasEnded, outcomeOf } from './nav2-results.ts';

/** How long a result may lag behind the status before it is taken to be lost. */
const RESULT_DELAY_MS = 1000;

const statuses = source(
  'action_msgs/GoalStatusArray',
  'json',
  z.object({ status_list: z.array(z.object({ status: z.int() })) }),
);

/** A socket, and the last goal that was sent on it. */
interface Line {
  socket: Connection;
  id: string;
  goal: Goal | null;
  isFree: boolean;
}

export interface Nav2Actions {
  navigate: string;
  /** Every action that moves the robot. */
  all: string[];
}

/**
 * Nav2's NavigateToPose. Before 2.2, rosbridge reads nothing more from a socket while a goal runs on
 * it. So each goal has a socket to itself, and is cancelled through a service on the control socket.
 */
export class Nav2 implements ActionClient {
  isBusy = false;
  readonly #control: Connection;
  readonly #actions: Nav2Actions;
  readonly #openSocket: () => Promise<Connection>;
  readonly #cancelling = new Set<string>();
  #lines: Line[] = [];
  #resultTimer: NodeJS.Timeout | undefined;

  constructor(control: Connection, actions: Nav2Actions, openSocket: () => Promise<Connection>) {
    this.#control = control;
    this.#actions = actions;
    this.#openSocket = openSocket;
    control.subscribe(statuses(`${actions.navigate}/_action/status`), ({ status_list }) => {
      const wasBusy = this.isBusy;
      this.isBusy = status_list.some(({ status }) => !hasEnded(status));
      clearTimeout(this.#resultTimer);
      // The bridge does not tell us our goal's id, so the status can only say that all have ended.
      const running = this.#running();
      if (this.isBusy) running.forEach((goal) => (goal.isAccepted = true));
      else if (wasBusy) this.#awaitResults(running.filter(({ isAccepted }) => isAccepted));
    });
  }

  async prepare(): Promise<(poseStamped: object) => Goal> {
    // A goal that was given up with no result may be blocking its socket for good.
    for (const { socket, goal, isFree } of this.#lines)
      if (goal?.outcome && !isFree) socket.close();
    this.#lines = this.#lines.filter(
      ({ socket, goal, isFree }) => !goal?.outcome || (isFree && !socket.lost.aborted),
    );
    const line = this.#lines.find(({ isFree }) => isFree) ?? (await this.#openLine());
    return (pose) => {
      const goal: Goal = { isAccepted: false, outcome: null };
      Object.assign(line, { id: `evolife-${randomUUID()}`, goal, isFree: false });
      const { id } = line;
      const action = this.#actions.navigate;
      const action_type = 'nav2_msgs/action/NavigateToPose';
      // No feedback: Nav2 sends it a hundred times a second, and TF says the same.
      const request = { id, action, action_type, args: { pose }, feedback: false };
      line.socket.converse({ op: 'send_action_goal', ...request }, (reply) => {
        const result = ActionResult.safeParse(reply).data;
        if (!result) return;
        goal.outcome = outcomeOf(result);
        if (line.goal === goal) line.isFree = true;
      });
      return goal;
    };
  }

  cancelOurs(): void {
    this.#cancel(this.#actions.navigate);
    for (const { socket, id, isFree } of this.#lines) {
      if (!isFree)
        socket.converse({ op: 'cancel_action_goal', id, action: this.#actions.navigate });
    }
  }

  cancelAll(): void {
    this.#actions.all.forEach((action) => this.#cancel(action));
  }

  async #openLine(): Promise<Line> {
    const line = { socket: await this.#openSocket(), id: '', goal: null, isFree: true };
    this.#lines.push(line);
    return line;
  }

  #running(): Goal[] {
    return this.#lines.flatMap(({ goal }) => (goal && !goal.outcome ? goal : []));
  }

  #awaitResults(goals: Goal[]): void {
    const giveUp = (): void =>
      goals.forEach((goal) => (goal.outcome ??= { status: 'unknown', reason: '' }));
    this.#resultTimer = setTimeout(giveUp, RESULT_DELAY_MS).unref();
  }

  /** An empty request cancels all. One at a time, since a service call holds up its socket. */
  #cancel(action: string): void {
    if (this.#cancelling.has(action)) return;
    this.#cancelling.add(action);
    const done = (): boolean => this.#cancelling.delete(action);
    // A cancel that fails is sent again for as long as the goal lasts.
    this.#control.call(`${action}/_action/cancel_goal`, {}, z.unknown()).then(done, done);
  }
}
