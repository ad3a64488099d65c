import { Refusal } from '../api/errors.ts';
import { digestOf, newSecret } from './secrets.ts';

const LIFE_MS = 5 * 60_000;
/** Wrong codes in a minute. */
const MISSES = { fromOne: 5, fromAll: 30 };
const MINUTE_MS = 60_000;

/** The one code that pairs a phone, once. */
export class Invitation {
  #open: { digest: string; expiresAt: number } | null = null;
  #misses: { from: string; at: number }[] = [];

  renew(): { code: string; expiresAt: number } {
    const code = newSecret();
    const expiresAt = Date.now() + LIFE_MS;
    this.#open = { digest: digestOf(code), expiresAt };
    return { code, expiresAt };
  }

  cancel(): void {
    this.#open = null;
  }

  /** Runs `pair` if the code is right, and uses the code up only if that works. */
  redeem<T>(code: string, from: string, pair: () => T): T {
    const now = Date.now();
    this.#misses = this.#misses.filter(({ at }) => now - at < MINUTE_MS);
    const own = this.#misses.filter((miss) => miss.from === from);
    if (own.length >= MISSES.fromOne || this.#misses.length >= MISSES.fromAll) {
      throw new Refusal(
        'too_many',
        'There have been too many tries. Wait a minute, then try again.',
      );
    }
    if (this.#open?.digest !== digestOf(code) || now >= this.#open.expiresAt) {
      this.#misses.push({ from, at: now });
      throw new Refusal(
        'forbidden',
        'This code has been used, or has run out. Choose "Pair a phone" at the console for a new one.',
      );
    }
    const paired = pair();
    this.cancel();
    return paired;
  }
}
