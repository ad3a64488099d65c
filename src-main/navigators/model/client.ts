import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Model } from '../../api/models.ts';
import { addressOf } from './address.ts';
import { exchange, type Reply, type Request, type Words } from './exchange.ts';
import { failureOf, ModelFailure } from './failures.ts';
import { findKey, isWellFormed, KEY_VARIABLES, type Key } from './keys.ts';
import type { Meter, Tokens } from './meter.ts';
import { DIALECTS } from './providers.ts';

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 120_000;
/** No attempt starts later than this after the first. */
const PATIENCE_MS = 240_000;
/** Anything shorter is a stand-in such as "none", and may well be a word of an honest reply. */
const SHORTEST_KEY = 8;
const NO_TOKENS: Tokens = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, surcharge: 0 };

/** Calls a model within its caps. Nothing that comes out of here holds the key. */
export class ModelClient {
  readonly #model: Model;
  readonly #meter: Meter;
  #key: Promise<Key | null> | undefined;

  constructor(model: Model, meter: Meter) {
    this.#model = model;
    this.#meter = meter;
  }

  /** Null for a server that may need none. */
  async key(): Promise<Key | null> {
    const { provider } = this.#model;
    const key = await (this.#key ??= findKey(provider));
    if (!key && provider !== 'openai-compatible') {
      throw new ModelFailure(
        `There is no key for ${provider}. Run "evolife key set ${provider}", or start the console with ${KEY_VARIABLES[provider][0]} set.`,
      );
    }
    if (key && !isWellFormed(key.secret)) {
      throw new ModelFailure(
        `The key in ${key.variable ?? 'the keychain'} has a space or a character that no key has.`,
      );
    }
    return key;
  }

  /** Tries again after a passing failure, as soon as the server allows. */
  async ask(request: Request, signal: AbortSignal): Promise<Reply> {
    const deadline = performance.now() + PATIENCE_MS;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.askOnce(request, signal);
      } catch (error) {
        if (!(error instanceof ModelFailure) || error.kind !== 'passing') throw error;
        const wait = error.waitMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1);
        if (wait > LONGEST_WAIT_MS) {
          throw new ModelFailure(
            `${error.why} It asks for a wait of ${Math.ceil(wait / 60_000)} minutes.`,
          );
        }
        if (attempt === ATTEMPTS || performance.now() + wait > deadline) {
          throw new ModelFailure(
            attempt > 1 ? `${error.why} It was tried ${attempt} times.` : error.why,
          );
        }
        await sleep(wait, undefined, { signal });
      }
    }
  }

  async askOnce(request: Request, signal: AbortSignal): Promise<Reply> {
    const secret = (await unlessAborted(this.key(), signal))?.secret;
    signal.throwIfAborted();
    this.#meter.checkCaps();
    const { host } = addressOf(this.#model);
    const { callSeconds } = DIALECTS[this.#model.provider];
    const limit = AbortSignal.timeout(callSeconds * 1000);
    const started = performance.now();
    let reply: Reply | undefined;
    try {
      reply = await exchange(this.#model, secret, request, AbortSignal.any([signal, limit]));
      return secret && secret.length >= SHORTEST_KEY
        ? { ...reply, ...withoutKey(reply, secret) }
        : reply;
    } catch (error) {
      signal.throwIfAborted();
      throw limit.aborted
        ? new ModelFailure(`${host} did not answer within ${callSeconds} s.`, 'passing')
        : failureOf(error, host, (text) => hideKey(text, secret));
    } finally {
      this.#meter.record(reply?.tokens ?? NO_TOKENS, (performance.now() - started) / 1000);
    }
  }
}

/** A locked keychain waits for a person, and Stop must not wait with it. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason as Error));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** Servers quote a key that they refuse: whole, escaped, or with stars for its middle. */
function hideKey(text: string, secret: string | undefined): string {
  if (!secret) return text;
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(secret)]
    .reduce((hidden, form) => hidden.replaceAll(form, '***'), text)
    .replace(/[\w-]{0,20}\*{3,}[\w-]{0,8}/g, '[key]');
}

function withoutKey({ text, reasoning, calls }: Words, secret: string): Words {
  const json = JSON.stringify({ text, reasoning, calls });
  return JSON.parse(json.replaceAll(JSON.stringify(secret).slice(1, -1), '[key]')) as Words;
}
