import { EventEmitter, once } from 'node:events';
import { Refusal } from '../api/errors.ts';
import type { PhotoSpot } from '../api/help-methods.ts';
import type { ValidInput } from '../api/methods.ts';
import type { Answer, HelpRequest, Point } from '../api/records.ts';
import type { NewRequest } from '../memory/dialogue.ts';
import type { Memory } from '../memory/memory.ts';
import { floorAt } from '../perception/sight.ts';
import { answerInWords } from './replies.ts';
import { lifeOf, noteContradictions } from './settled.ts';

/** Requests with the same topic are one card, and get one answer. */
export const topicOf = ({ id, doorId, status }: HelpRequest): string =>
  (status === 'open' && doorId) || id;

/** Where robots' questions wait for people. A task is `waiting` exactly while its request is open. */
export class HelpQueue {
  readonly #memory: Memory;
  readonly #answers = new EventEmitter();
  readonly #waitingSince = new Map<string, number>();
  readonly #queuedBehind: (robotId: string) => string[];

  constructor(memory: Memory, queuedBehind: (robotId: string) => string[]) {
    this.#memory = memory;
    this.#queuedBehind = queuedBehind;
  }

  /** For each request that a robot is waiting on, when it was put or put again. */
  get waitingSince(): ReadonlyMap<string, number> {
    return this.#waitingSince;
  }

  /** The unanswered requests, oldest first, with one for all the robots that wait at a door. */
  cards(): HelpRequest[] {
    const groups = Map.groupBy(this.#memory.dialogue.unanswered(), topicOf);
    return [...groups.values()].map((requests) => {
      const first = requests[0]!;
      const askers = requests.map(({ robotId }) => robotId);
      const queued = first.doorId ? askers.flatMap(this.#queuedBehind) : [];
      return { ...first, alsoWaiting: [...first.alsoWaiting, ...askers.slice(1), ...queued] };
    });
  }

  open(): HelpRequest[] {
    return this.cards().filter(({ status }) => status === 'open');
  }

  async ask(question: NewRequest, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const { id } = this.#memory.together(() => {
      this.#memory.tasks.setStatus(question.taskId, 'waiting');
      return this.#memory.dialogue.add(question);
    });
    return this.#answerTo(id, signal);
  }

  /** Puts an interrupted request back in the queue, unless it was answered in the meantime. */
  async askAgain({ id, taskId, answer }: HelpRequest, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    if (answer) return answer;
    this.#memory.together(() => {
      this.#memory.tasks.setStatus(taskId, 'waiting');
      this.#memory.dialogue.markUnanswered(taskId, 'open');
    });
    return this.#answerTo(id, signal);
  }

  /** Takes back a task's open request, whose cause has passed. */
  withdraw(taskId: string): void {
    this.#memory.together(() => {
      this.#memory.dialogue.markUnanswered(taskId, 'withdrawn');
      this.#memory.tasks.setStatus(taskId, 'running');
    });
  }

  async locate(id: string, spot: PhotoSpot): Promise<Point> {
    const { dialogue, floors, maps } = this.#memory;
    const { floor, views } = this.#unanswered(id);
    const sight = dialogue.sights.find(id, spot.camera);
    if (!sight) {
      const names = views.map(({ camera }) => camera).join(', ') || 'none';
      throw new Refusal('not_found', `The question has no such view. It has: ${names}.`);
    }
    const map = async () => (await maps.load(floors.mapOf(floors.named(floor).id)))?.known;
    return floorAt(sight, spot, map);
  }

  answer(given: Omit<ValidInput<'help.answer'>, 'inPhoto'>): Answer {
    const { id, text, point, opened, author } = given;
    const { dialogue, tasks } = this.#memory;
    const request = this.#unanswered(id);
    const { status } = request;
    const answer = {
      id,
      text,
      point: point ?? null,
      opened: opened ?? null,
      answeredAt: Date.now(),
      author,
      ...lifeOf(request, given),
    };
    const settled = dialogue.unanswered().filter((other) => topicOf(other) === topicOf(request));
    this.#memory.together(() => {
      for (const { id, taskId } of settled) {
        dialogue.answer({ ...answer, id });
        if (status === 'open') tasks.setStatus(taskId, 'running');
      }
      noteContradictions(this.#memory, dialogue.get(id));
    });
    for (const { id } of settled) this.#answers.emit(id, { ...answer, id });
    return answer;
  }

  #unanswered(id: string): HelpRequest {
    const request = this.#memory.dialogue.get(id);
    const { status, answer, taskId } = request;
    if (answer) {
      throw new Refusal(
        'conflict',
        `That question has been answered. ${answer.author} was first: ${answerInWords(answer)}`,
      );
    }
    if (status === 'withdrawn') {
      const why = this.#memory.tasks.get(taskId).reason ?? '';
      throw new Refusal('conflict', `That question needs no answer any more. ${why}`.trim());
    }
    return request;
  }

  async #answerTo(id: string, signal: AbortSignal): Promise<Answer> {
    this.#waitingSince.set(id, Date.now());
    try {
      const [answer] = (await once(this.#answers, id, { signal })) as [Answer];
      return answer;
    } finally {
      this.#waitingSince.delete(id);
    }
  }
}
