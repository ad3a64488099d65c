import type { Call } from '../../api/methods.ts';
import type { AgentTurn, TaskStatus } from '../../api/records.ts';
import { validate } from '../../api/validate.ts';
import { readPhoto } from '../photo-file.ts';
import type { Address } from '../server/address.ts';
import { clientOf } from '../server/client.ts';
import type { Bookmarks } from './bookmarks.ts';
import { definitionOf, Observe, StartTask } from './catalogue.ts';

/** Between reports of progress. */
const GLANCE_SECONDS = 2;

export interface ToolRequest {
  name: string;
  input: unknown;
  reasoning?: string;
  /** In place of the last one delivered. */
  turn?: number;
  signal?: AbortSignal;
  /** How long, from the start of the request, to wait for a task in this state. */
  patience: (busy: AgentTurn) => number;
  onBusy: (busy: AgentTurn, seconds: number) => void;
}

export function progressOf(status: TaskStatus, seconds: number): string {
  const awaited = status === 'waiting' ? "the operator's answer" : 'the robot';
  return `Waiting for ${awaited} (${Math.round(seconds)} s)`;
}

/** An outside agent's side of a task, for the command line and MCP alike. */
export class Driver {
  readonly #address: Address;
  readonly #bookmarks: Bookmarks;
  #taskId: string | undefined;

  constructor(address: Address, bookmarks: Bookmarks, taskId?: string) {
    this.#address = address;
    this.#bookmarks = bookmarks;
    this.#taskId = taskId;
  }

  /** Makes a call and waits for its outcome. Until that is `delivered`, a repeat moves nothing. */
  async perform(request: ToolRequest): Promise<AgentTurn> {
    const began = performance.now();
    const { call } = clientOf(this.#address, request.signal);
    const first = await this.#begin(call, request);
    const { taskId } = first;
    this.#taskId = taskId;
    if (first.refused) return first;

    let latest = first;
    for (let glances = 0; latest.state === 'busy'; glances++) {
      const seconds = (performance.now() - began) / 1000;
      const waitSeconds = Math.min(GLANCE_SECONDS, request.patience(latest) - seconds);
      if (waitSeconds <= 0) break;
      if (glances > 0) request.onBusy(latest, seconds);
      latest = await call('agent.observe', { taskId, waitSeconds });
    }
    const wasCall = request.name !== 'observe';
    return { ...latest, refused: wasCall && latest.feedback?.outcome === 'refused' };
  }

  /** Notes that the agent has been shown this, so that its next call is a new one. */
  delivered({ taskId, state, turn }: AgentTurn): void {
    if (state === 'your_turn') this.#bookmarks.set(taskId, turn);
  }

  async #begin(call: Call, { name, input, reasoning, turn }: ToolRequest): Promise<AgentTurn> {
    const observe = (taskId = this.#taskId) => call('agent.observe', { taskId, waitSeconds: 0 });
    if (name === 'observe') return observe(validate(Observe.strict(), input).task);
    if (name === 'start_task') {
      const { photo, ...errand } = validate(StartTask.strict(), input);
      const picture = photo === undefined ? undefined : await readPhoto(photo);
      return call('agent.start', { ...errand, photo: picture, waitSeconds: 0 });
    }

    // Checked here too, so that a slip of the keyboard does not cost the task a decision.
    const valid = validate(definitionOf(name).input.strict(), input);
    const present = await observe();
    const { taskId } = present;
    this.#taskId = taskId;
    if (this.#bookmarks.get(taskId) === undefined) this.delivered(present);
    return call('agent.call', {
      taskId,
      tool: name,
      input: valid,
      reasoning,
      turn: turn ?? this.#bookmarks.get(taskId),
      waitSeconds: 0,
    });
  }
}
