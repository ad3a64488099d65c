import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Refusal } from '../api/errors.ts';
import { Webhook, type EscalationStatus } from '../api/help-methods.ts';
import { log } from '../log/log.ts';
import { keepAddressSecret } from '../log/redaction.ts';
import { PrivateFile } from '../storage/private-file.ts';
import { post, type Bulletin } from './webhook.ts';

/** Before each try. */
const WAITS_MS = [0, 2000, 15_000, 60_000];

interface Surroundings {
  link: () => string | null;
  onChange: () => void;
  closing: AbortSignal;
}

/** Keeps the lab's webhook, and gets messages through to it. */
export class Messenger {
  readonly #file: PrivateFile<ReturnType<typeof Webhook.nullable>>;
  readonly #surroundings: Surroundings;
  #problem: string | null = null;

  constructor(dataDirectory: string, surroundings: Surroundings) {
    this.#file = new PrivateFile(join(dataDirectory, 'webhook.json'), Webhook.nullable());
    this.#surroundings = surroundings;
  }

  status(): Pick<EscalationStatus, 'webhook' | 'problem'> {
    const stored = this.#stored();
    const webhook = stored && { host: new URL(stored.url).host, format: stored.format };
    return { webhook, problem: this.#problem };
  }

  use(webhook: Webhook | null): void {
    if (webhook) keepAddressSecret(webhook.url);
    this.#file.write(webhook);
    this.#report(null);
  }

  async test(given?: Webhook): Promise<void> {
    const webhook = given ?? this.#file.read();
    if (!webhook) throw new Refusal('conflict', 'There is no webhook to test.');
    const { link, closing } = this.#surroundings;
    const body = 'This is a test. Questions that nobody answers will come here.';
    await post(webhook, { title: 'EvoLife Console', body, isUrgent: false, link: link() }, closing);
    if (!given) this.#report(null);
  }

  /** Tries again after a failure, for as long as the message holds. Resolves to whether it got through. */
  async send(bulletin: Omit<Bulletin, 'link'>, holds = () => true): Promise<boolean> {
    const { link, closing } = this.#surroundings;
    for (const wait of WAITS_MS) {
      await sleep(wait, null, { signal: closing }).catch(() => null);
      const webhook = closing.aborted || !holds() ? null : this.#stored();
      if (!webhook) break;
      try {
        await post(webhook, { ...bulletin, link: link() }, closing);
        this.#report(null);
        return true;
      } catch (error) {
        this.#report(messageOf(error));
      }
    }
    return false;
  }

  #stored(): Webhook | null {
    try {
      const webhook = this.#file.read() ?? null;
      if (webhook) keepAddressSecret(webhook.url);
      return webhook;
    } catch (error) {
      this.#report(messageOf(error));
      return null;
    }
  }

  #report(problem: string | null): void {
    if (problem === this.#problem || this.#surroundings.closing.aborted) return;
    this.#problem = problem;
    if (problem) log.warning(problem);
    this.#surroundings.onChange();
  }
}
