import { messageOf, Refusal } from '../api/errors.ts';
import { Patience, type EscalationStatus } from '../api/help-methods.ts';
import type { ValidInput } from '../api/methods.ts';
import type { HelpRequest } from '../api/records.ts';
import type { Fleet } from '../harness/fleet/fleet.ts';
import type { Tasks } from '../harness/tasks.ts';
import { counted } from '../harness/wording.ts';
import { log } from '../log/log.ts';
import type { Memory } from '../memory/memory.ts';
import { clip } from '../navigators/model/clip.ts';
import type { Messenger } from './messenger.ts';
import { topicOf, type HelpQueue } from './queue.ts';
import { answerInWords } from './replies.ts';

const USUAL: Patience = { notifyAfterSeconds: 60, giveUpAfterSeconds: 1800 };
const CHECK_MS = 250;

const spanOf = (seconds: number): string =>
  seconds % 60 === 0 ? counted(seconds / 60, 'minute') : counted(seconds, 'second');

interface Parts {
  memory: Memory;
  help: HelpQueue;
  tasks: Tasks;
  fleet: Fleet;
  messenger: Messenger;
}

/** What becomes of a question that nobody answers: the webhook is told, and in the end the robot gives up. */
export class Escalation {
  readonly #parts: Parts;
  #patience: Patience;
  /** The open requests that the webhook is being told of, each with whether that got through. */
  readonly #raised = new Map<string, Promise<boolean>>();

  constructor(parts: Parts, closing: AbortSignal) {
    this.#parts = parts;
    this.#patience = parts.memory.settings.get('patience', Patience) ?? USUAL;
    const timer = setInterval(() => this.#check(), CHECK_MS).unref();
    closing.addEventListener('abort', () => clearInterval(timer));
  }

  status(): EscalationStatus {
    return { ...this.#patience, ...this.#parts.messenger.status() };
  }

  save({ webhook, ...changes }: ValidInput<'escalation.save'>): EscalationStatus {
    const { memory, messenger } = this.#parts;
    const patience = { ...this.#patience, ...changes };
    const hasWebhook = (webhook === undefined ? messenger.status().webhook : webhook) !== null;
    if (hasWebhook && patience.notifyAfterSeconds >= (patience.giveUpAfterSeconds ?? Infinity)) {
      throw new Refusal('invalid_input', 'The webhook must be told before the robot gives up.');
    }
    memory.settings.set('patience', patience, ['help']);
    this.#patience = patience;
    if (webhook !== undefined) {
      messenger.use(webhook);
      // It has yet to hear of what is waiting.
      this.#raised.clear();
    }
    return this.status();
  }

  withDeadline(request: HelpRequest): HelpRequest {
    const since = this.#parts.help.waitingSince.get(request.id);
    const seconds = this.#patience.giveUpAfterSeconds;
    const isDue = since !== undefined && seconds !== null;
    return { ...request, givesUpAt: isDue ? since + 1000 * seconds : null };
  }

  #check(): void {
    const { waitingSince } = this.#parts.help;
    const { notifyAfterSeconds, giveUpAfterSeconds } = this.#patience;
    try {
      for (const id of this.#raised.keys()) if (!waitingSince.has(id)) this.#standDown(id);
      for (const [id, since] of waitingSince) {
        const waited = (Date.now() - since) / 1000;
        if (giveUpAfterSeconds !== null && waited >= giveUpAfterSeconds)
          this.#giveUp(id, giveUpAfterSeconds);
        else if (waited >= notifyAfterSeconds && !this.#raised.has(id)) this.#raise(id);
      }
    } catch (error) {
      log.warning(`An unanswered question could not be dealt with: ${messageOf(error)}`);
    }
  }

  #raise(id: string): void {
    const { memory, help, messenger } = this.#parts;
    const request = memory.dialogue.get(id);
    const card = help.open().find((first) => topicOf(first) === topicOf(request));
    const { question, goal, floor } = request;
    const title = `${this.#nameOf(request)} needs help`;
    const body = `${question}\nOn ${floor}, with the task: ${clip(goal, 200)}`;
    // Robots at one door share a card, and a message.
    const sent =
      card?.id === id
        ? messenger.send({ title, body, isUrgent: true }, () => help.waitingSince.has(id))
        : Promise.resolve(false);
    this.#raised.set(id, sent);
  }

  /** Whoever was called may be on their way. */
  #standDown(id: string): void {
    const { memory, messenger } = this.#parts;
    const raised = this.#raised.get(id)!;
    this.#raised.delete(id);
    const request = memory.dialogue.get(id);
    const { answer, question, taskId } = request;
    const outcome = answer
      ? `${answer.author} answered: ${clip(answerInWords(answer), 200)}`
      : (memory.tasks.get(taskId).reason ?? 'It needs no answer any more.');
    const title = `${this.#nameOf(request)} is no longer waiting`;
    const body = outcome.includes(question) ? outcome : `${question}\n${outcome}`;
    void raised.then((wasTold) => wasTold && messenger.send({ title, body, isUrgent: false }));
  }

  #giveUp(id: string, seconds: number): void {
    const { taskId, question } = this.#parts.memory.dialogue.get(id);
    const reason = `It gave up, because nobody answered within ${spanOf(seconds)}: ${question}`;
    this.#parts.tasks.abandon(taskId, reason);
  }

  #nameOf({ robotId }: HelpRequest): string {
    return this.#parts.fleet.find(robotId)?.name ?? 'A robot';
  }
}
