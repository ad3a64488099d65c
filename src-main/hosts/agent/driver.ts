import type { Call } from '../../api/methods.ts';
import type { AgentTurn, TaskStatus } from '../../api/records.ts';
import { validate } from '../../api/validate.ts';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { requireConsole, runningConsole } from '../console/running.ts';
import { goalsWithPhoto } from '../goals.ts';
import { clientOf } from '../server/client.ts';
import type { Bookmarks } from './bookmarks.ts';
import { catalogueFor, definitionOf, Observe, StartTask, type Catalogue } from './catalogue.ts';

/** Between reports of progress. */
const GLANCE_SECONDS = 2;
/** A console that takes this long over a glance is stuck. */
const STUCK_MS = 10_000;

export interface ToolRequest {
  name: string;
  input: unknown;
  reasoning?: string;
  /** In place of the last one delivered. */
  turn?: number;
  /** Ends the wait, but not a move that has begun. */
  signal?: AbortSignal;
  /** The seconds, from the start of the request, to wait for a busy task with this status. */
  patience: (status: TaskStatus) => number;
  onBusy: (status: TaskStatus, seconds: number) => void;
}

export function progressOf(status: TaskStatus, seconds: number): string {
  const awaited = status === 'waiting' ? "the operator's answer" : 'the robot';
  return `Waiting for ${awaited} (${Math.round(seconds)} s)`;
}

/** An outside agent's side of its tasks, for the command line and MCP alike. */
export class Driver {
  readonly catalogue: Catalogue;
  readonly #data: DataOptions;
  readonly #bookmarks: Bookmarks;
  readonly #driven = new Set<string>();
  #taskId: string | undefined;
  /** Settles once every call so far has reached the console, or failed to. */
  #sent: Promise<unknown> = Promise.resolve();

  constructor(data: DataOptions, bookmarks: Bookmarks, taskId?: string) {
    this.catalogue = catalogueFor(dataDirectory(data));
    this.#data = data;
    this.#bookmarks = bookmarks;
    this.#taskId = taskId;
  }

  /**
   * Makes a call and waits for its outcome, which is `refused` if the console or the tool refused.
   * Until that has been `delivered`, the same call again moves nothing.
   */
  async perform(request: ToolRequest): Promise<AgentTurn> {
    const began = performance.now();
    const { name, signal, patience, onBusy } = request;
    const sending = this.#send(request);
    this.#sent = Promise.allSettled([this.#sent, sending]).then(() => undefined);
    let latest = await sending;
    if (latest.refused) return latest;

    const { taskId } = latest;
    for (let glances = 0; latest.state === 'busy'; glances++) {
      const seconds = (performance.now() - began) / 1000;
      const waitSeconds = Math.min(GLANCE_SECONDS, patience(latest.status) - seconds);
      if (waitSeconds <= 0) break;
      signal?.throwIfAborted();
      if (glances > 0) onBusy(latest.status, seconds);
      latest = await (await this.#connect())('agent.observe', { taskId, waitSeconds });
    }
    if (name === 'start_task') return { ...latest, text: `Started ${taskId}.\n\n${latest.text}` };
    return { ...latest, refused: name !== 'observe' && latest.feedback?.outcome === 'refused' };
  }

  /** Notes that the agent has been shown this, so that its next call is a new one. Returns the undoing. */
  delivered({ taskId, state, turn }: AgentTurn): () => void {
    const before = this.#bookmarks.get(taskId);
    if (state === 'your_turn') this.#bookmarks.set(taskId, turn);
    return () => before !== undefined && this.#bookmarks.set(taskId, before);
  }

  /** Pauses those of the agent's tasks that are in the middle of a call, and returns their ids. */
  async leave(): Promise<string[]> {
    await this.#sent;
    if (!(await runningConsole(dataDirectory(this.#data)))) return [];
    const paused = [];
    for (const taskId of this.#driven) {
      const call = await this.#connect();
      const { state, status } = await call('agent.observe', { taskId, waitSeconds: 0 });
      if (state !== 'busy' || status !== 'running') continue;
      await call('tasks.pause', { id: taskId, why: 'The outside agent has gone.' });
      paused.push(taskId);
    }
    return paused;
  }

  /** Looks for the console each time, because one that restarts may change its port. */
  async #connect(): Promise<Call> {
    return clientOf(await requireConsole(this.#data), AbortSignal.timeout(STUCK_MS)).call;
  }

  async #send({ name, input, reasoning, turn, signal }: ToolRequest): Promise<AgentTurn> {
    // Checked here too, so that a slip of the keyboard does not cost the task a decision.
    const valid = validate(definitionOf(name, this.catalogue).input.strict(), input);
    const call = await this.#connect();
    const observe = async (taskId = this.#taskId) =>
      this.#follow(await call('agent.observe', { taskId, waitSeconds: 0 }));

    if (name === 'observe') return observe(Observe.parse(valid).task);
    if (name === 'start_task') {
      const { goal: goals, photo, ...errand } = StartTask.parse(valid);
      const goal = await goalsWithPhoto([goals].flat(), photo);
      return this.#follow(await call('agent.start', { ...errand, goal, waitSeconds: 0 }));
    }

    const present = await observe();
    const { taskId } = present;
    if (this.#bookmarks.get(taskId) === undefined) this.delivered(present);
    signal?.throwIfAborted();
    return call('agent.call', {
      taskId,
      tool: name,
      input: valid,
      reasoning,
      turn: turn ?? this.#bookmarks.get(taskId),
      waitSeconds: 0,
    });
  }

  #follow(report: AgentTurn): AgentTurn {
    this.#taskId = report.taskId;
    this.#driven.add(report.taskId);
    return report;
  }
}
