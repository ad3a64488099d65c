import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../api/errors.ts';
import type { ValidInput } from '../../api/methods.ts';
import { hasEnded, type AgentTurn, type Decision, type Task } from '../../api/records.ts';
import type { Navigator, Pilot } from '../../harness/navigator.ts';
import type { Memory } from '../../memory/memory.ts';
import { describeFeedback } from '../briefing.ts';
import { Seat } from './seat.ts';

const POLL_MS = 20;

/** The Navigator whose choices come through the API. Each call waits a bounded time, and may be asked again. */
export class Agents implements Navigator {
  readonly name = 'Outside agent';
  readonly kind = 'agent';
  readonly #memory: Memory;
  readonly #closing: AbortSignal;
  readonly #seats = new Map<string, Seat>();
  /** For each task, the last decision whose feedback the agent has been given. */
  readonly #reported = new Map<string, number>();

  constructor(memory: Memory, closing: AbortSignal) {
    this.#memory = memory;
    this.#closing = closing;
  }

  takeOver(taskId: string): Pilot {
    return {
      decide: async (observation, signal) => {
        const seat = new Seat(observation, await observation.pictures());
        this.#seats.set(taskId, seat);
        try {
          return await seat.waitForChoice(signal);
        } finally {
          this.#seats.delete(taskId);
        }
      },
    };
  }

  /** The unfinished task that an agent is driving on a robot, if there is one. */
  taskOn(robotId: string): Task | undefined {
    return this.#memory.tasks
      .unfinished()
      .find((task) => task.navigatorKind === 'agent' && task.robotId === robotId);
  }

  async observe(
    { taskId, waitSeconds }: ValidInput<'agent.observe'>,
    preface?: string,
  ): Promise<AgentTurn> {
    const { id } = this.#task(taskId);
    const deadline = performance.now() + waitSeconds * 1000;
    while (this.#stateOf(id) === 'busy' && performance.now() < deadline) {
      await sleep(POLL_MS);
      if (this.#closing.aborted) throw new Refusal('unavailable', 'The console is closing.');
    }
    return this.#report(id, preface);
  }

  async call({
    tool,
    input,
    reasoning,
    turn,
    ...watching
  }: ValidInput<'agent.call'>): Promise<AgentTurn> {
    const { id } = this.#task(watching.taskId);
    const observe = (preface?: string) => this.observe({ ...watching, taskId: id }, preface);
    const history = this.#memory.decisions.list(id);
    const last = history.at(-1);
    const isSame = (decision: Decision | undefined): boolean =>
      decision?.tool === tool && isDeepStrictEqual(decision.input, input);

    // An agent that has not had the last call's feedback is still choosing for that turn.
    const isBehind = last !== undefined && (this.#reported.get(id) ?? 0) < last.number;
    const meant = turn ?? history.length + (isBehind ? 0 : 1);
    if (isSame(history[meant - 1]))
      return observe('That call was made already, and has not been made again.');

    const seat = this.#seats.get(id);
    if (seat?.turn !== meant || this.#stateOf(id) !== 'your_turn') {
      const why = {
        your_turn: `it was chosen for turn ${meant}, and this is turn ${history.length + 1}`,
        busy: 'the last call has not finished',
        paused: 'the task is paused',
        ended: 'the task has ended',
      }[this.#stateOf(id)];
      return { ...this.#report(id, `${tool} was not carried out: ${why}.`), refused: true };
    }
    this.#seats.delete(id);
    seat.choose({ tool, input, reasoning });
    return observe();
  }

  /** The task with this id, or else the only one that an agent is driving, or else the last one. */
  #task(id: string | undefined): Task {
    const { tasks } = this.#memory;
    const driven = (id ? [tasks.get(id)] : tasks.list(1)).filter(
      ({ navigatorKind }) => navigatorKind === 'agent',
    );
    const unfinished = driven.filter(({ status }) => !hasEnded(status));
    if (unfinished.length > 1) {
      throw new Refusal(
        'conflict',
        `Say which task: ${unfinished.map((task) => task.id).join(', ')}.`,
      );
    }
    const task = unfinished[0] ?? driven[0];
    if (!task)
      throw new Refusal(
        'not_found',
        `No outside agent is driving ${id ?? 'a task'}. Start a task first.`,
      );
    return task;
  }

  #stateOf(id: string): AgentTurn['state'] {
    const { status } = this.#memory.tasks.get(id);
    if (hasEnded(status)) return 'ended';
    if (status === 'paused' || status === 'interrupted') return 'paused';
    return this.#seats.has(id) ? 'your_turn' : 'busy';
  }

  #report(taskId: string, preface?: string): AgentTurn {
    const { status, reason, decisions } = this.#memory.tasks.get(taskId);
    const state = this.#stateOf(taskId);
    const last = this.#memory.decisions.list(taskId).at(-1);
    const feedback = state === 'busy' ? null : (last?.feedback ?? null);
    const seat = state === 'your_turn' ? this.#seats.get(taskId) : undefined;
    if (feedback) this.#reported.set(taskId, decisions);

    const doing =
      status === 'queued'
        ? 'waiting for the robot'
        : status === 'waiting'
          ? 'waiting for the operator to answer'
          : 'still running';
    const situation = {
      your_turn: seat?.text,
      busy: `Task ${taskId} is ${doing}${last && !last.feedback ? ` (${last.summary})` : ''}. Do not repeat the call: observe, to go on waiting.`,
      paused: `Task ${taskId} is ${status}: ${reason ?? ''} Only the operator can resume it. Observe again later.`,
      ended: `Task ${taskId} has ended (${status}): ${reason ?? ''}`,
    }[state];
    const result = last && feedback && `Result of ${last.tool}: ${describeFeedback(feedback)}`;
    return {
      taskId,
      state,
      status,
      turn: decisions + 1,
      refused: false,
      feedback,
      text: [preface, result, situation].filter(Boolean).join('\n\n'),
      images:
        seat?.images.map(({ label, jpeg }) => ({ label, jpeg: jpeg.toString('base64') })) ?? [],
    };
  }
}
