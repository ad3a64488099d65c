import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../api/errors.ts';
import { Phone } from '../api/phone-methods.ts';
import { log } from '../log/log.ts';
import { PrivateFile } from '../storage/private-file.ts';
import { digestOf, newSecret } from './secrets.ts';

const MOST_PHONES = 100;
/** A phone connects whenever it is woken, which is not worth a write each time. */
const SEEN_WITHIN_MS = 60_000;

const Entry = Phone.omit({ isConnected: true }).extend({ tokenDigest: z.string() });
type Entry = z.infer<typeof Entry>;

/** The phones that have a token of their own. */
export class PairedPhones {
  readonly #file: PrivateFile<z.ZodArray<typeof Entry>>;
  readonly #onChange: () => void;
  #loaded: Entry[] | undefined;
  readonly #streams = new Set<{ id: string; ending: AbortController }>();

  constructor(path: string, onChange: () => void) {
    this.#file = new PrivateFile(path, z.array(Entry));
    this.#onChange = onChange;
  }

  list(): Phone[] {
    return this.#entries.map((entry) => this.#describe(entry));
  }

  add(name: string): { token: string } {
    if (this.#entries.length >= MOST_PHONES) {
      throw new Refusal('too_large', `${MOST_PHONES} phones are paired already. Revoke one first.`);
    }
    const [token, now] = [newSecret(), Date.now()];
    const entry = { id: randomUUID(), name, pairedAt: now, seenAt: now };
    this.#store([...this.#entries, { ...entry, tokenDigest: digestOf(token) }]);
    log.event('phone.paired', { id: entry.id, name });
    return { token };
  }

  holderOf(token: string): Phone | undefined {
    const digest = digestOf(token);
    const entry = this.#entries.find(({ tokenDigest }) => tokenDigest === digest);
    return entry && this.#describe(entry);
  }

  revoke(id: string): void {
    const others = this.#entries.filter((entry) => entry.id !== id);
    if (others.length === this.#entries.length)
      throw new Refusal('not_found', 'There is no such phone.');
    // First, so that a full disk cannot leave it with access.
    this.#loaded = others;
    for (const stream of this.#streams) if (stream.id === id) stream.ending.abort();
    this.#store(others);
  }

  /** Counts a phone as connected until it hangs up. The signal returned also aborts if it is revoked. */
  watching(id: string, hungUp: AbortSignal): AbortSignal {
    const stream = { id, ending: new AbortController() };
    const signal = AbortSignal.any([hungUp, stream.ending.signal]);
    if (signal.aborted) return signal;
    this.#streams.add(stream);
    this.#noteSeen(id);
    signal.addEventListener('abort', () => {
      this.#streams.delete(stream);
      this.#noteSeen(id);
    });
    return signal;
  }

  get #entries(): Entry[] {
    return (this.#loaded ??= this.#file.read() ?? []);
  }

  #describe({ id, name, pairedAt, seenAt }: Entry): Phone {
    const isConnected = this.#streams.values().some((stream) => stream.id === id);
    return { id, name, pairedAt, seenAt, isConnected };
  }

  #noteSeen(id: string): void {
    const entry = this.#entries.find((candidate) => candidate.id === id);
    this.#onChange();
    if (!entry || Date.now() - entry.seenAt < SEEN_WITHIN_MS) return;
    entry.seenAt = Date.now();
    try {
      this.#file.write(this.#entries);
    } catch {
      // A full disk must not keep a phone from Stop.
    }
  }

  #store(entries: Entry[]): void {
    this.#file.write(entries);
    this.#loaded = entries;
    this.#onChange();
  }
}
