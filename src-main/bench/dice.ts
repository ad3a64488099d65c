import { hash } from 'node:crypto';

/** Random numbers that depend on nothing but the words that they were seeded with. */
export class Dice {
  readonly #seed: string;
  #rolls = 0;

  constructor(...seed: (string | number)[]) {
    this.#seed = JSON.stringify(seed);
  }

  /** From 0 up to 1. */
  share(): number {
    return hash('sha256', `${this.#seed} ${this.#rolls++}`, 'buffer').readUInt32BE() / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.share();
  }

  /** For something that has dice of its own. */
  seed(): number {
    return this.share() * 2 ** 32;
  }

  oneOf<T>(items: ArrayLike<T>): T | undefined {
    return items[Math.floor(this.share() * items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, order: this.share() }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
  }
}
