import { EventEmitter, once } from 'node:events';
import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import type { Answer, HelpRequest } from '../api/records.ts';
import type { NewRequest } from '../memory/dialogue.ts';
import type { Memory } from '../memory/memory.ts';

/** Where robots' questions wait for people. A task is `waiting` exactly while its request is open. */
export class HelpQueue {
  readonly #memory: Memory;
  readonly #answers = new EventEmitter();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  open(): HelpRequest[] {
    return this.#memory.dialogue.unanswered().filter(({ status }) => status === 'open');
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

  answer({ id, text, point, opened }: ValidInput<'help.answer'>): Answer {
    const { dialogue, tasks } = this.#memory;
    const { status, taskId } = dialogue.get(id);
    if (status === 'answered') throw new Refusal('conflict', 'That question has been answered.');
    if (status === 'withdrawn') throw new Refusal('conflict', "That question's task has ended.");
    const answer = {
      id,
      text,
      point: point ?? null,
      opened: opened ?? null,
      answeredAt: Date.now(),
    };
    this.#memory.together(() => {
      dialogue.answer(answer);
      if (status === 'open') tasks.setStatus(taskId, 'running');
    });
    this.#answers.emit(id, answer);
    return answer;
  }

  async #answerTo(id: string, signal: AbortSignal): Promise<Answer> {
    const [answer] = (await once(this.#answers, id, { signal })) as [Answer];
    return answer;
  }
}
