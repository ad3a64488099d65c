import type { Duplicates } from '../../src-main/api/curation.ts';

const STORED = 'evolife.not-duplicates';

/** The time tells apart two memories that are served at one address, whose ids are alike. */
const keyOf = ({ places }: Duplicates): string =>
  places
    .map(({ id, createdAt }) => `${id}@${createdAt}`)
    .sort()
    .join();

/** Suggested duplicates that the operator has turned down. One comes back if its members change. */
class Dismissals {
  #keys = $state.raw(localStorage.getItem(STORED)?.split(' ') ?? []);

  has(group: Duplicates): boolean {
    return this.#keys.includes(keyOf(group));
  }

  add(group: Duplicates): void {
    this.#keys = [...this.#keys, keyOf(group)];
    localStorage.setItem(STORED, this.#keys.join(' '));
  }

  clear(): void {
    this.#keys = [];
    localStorage.removeItem(STORED);
  }
}

export const dismissals = new Dismissals();
