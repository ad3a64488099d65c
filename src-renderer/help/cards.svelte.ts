import { untrack } from 'svelte';
import type { HelpRequest } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';
import { drafts } from '../shared/drafts.svelte.ts';

/** A question that went without this page's answer. */
export interface Settled {
  request: HelpRequest;
  /** Whether this page answered too, but second. */
  wasLate: boolean;
  /** Whether cards lay below it, which are to stay where they are. */
  holdsPlace: boolean;
}

export const mustBeRead = ({ request, wasLate }: Settled): boolean =>
  wasLate || Boolean(drafts.answers[request.id]?.trim());

const byAge = new Intl.Collator('en', { numeric: true }).compare;
const liesAbove = (request: HelpRequest, others: HelpRequest[]): boolean =>
  others.some(({ id }) => byAge(id, request.id) > 0);

/**
 * The queue as it is shown. A question that somebody else settles leaves a note in its place, so
 * that the next card does not slide under a click that was meant for it.
 */
class Cards {
  readonly answeredHere = new Set<string>();
  #settled = $state.raw<Settled[]>([]);
  #before: HelpRequest[] = [];

  /** Oldest first. */
  get all(): { request: HelpRequest; settled?: Settled }[] {
    const notes = this.#settled.map((settled) => ({ request: settled.request, settled }));
    const open = live.help.filter(({ id }) => !notes.some(({ request }) => request.id === id));
    return [...open.map((request) => ({ request })), ...notes].sort((a, b) =>
      byAge(a.request.id, b.request.id),
    );
  }

  /** For an effect. */
  follow(): void {
    const now = live.help;
    const isOpen = (id: string) => now.some((request) => request.id === id);
    untrack(() => {
      for (const request of this.#before.filter(({ id }) => !isOpen(id))) {
        const hasNote = this.#settled.some((settled) => settled.request.id === request.id);
        if (!this.answeredHere.delete(request.id) && !hasNote)
          this.settle(request, { wasLate: false });
      }
      const fresh = now.filter(({ id }) => !this.#before.some((old) => old.id === id));
      // One that stood behind another at a door may come back as a card of its own.
      for (const { id } of fresh) this.dismiss(id);
      // A note that went later would move the new card.
      if (fresh.length === 0) return;
      const older = now.filter((request) => !fresh.includes(request));
      this.#settled = this.#settled
        .map((note) => ({ ...note, holdsPlace: note.holdsPlace && liesAbove(note.request, older) }))
        .filter((note) => note.holdsPlace || mustBeRead(note));
    });
    this.#before = now;
  }

  settle(request: HelpRequest, { wasLate }: { wasLate: boolean }): void {
    this.dismiss(request.id);
    const holdsPlace = liesAbove(request, live.help);
    this.#settled = [...this.#settled, { request, wasLate, holdsPlace }];
  }

  shrink(settled: Settled): void {
    this.#settled = this.#settled.map((note) =>
      note === settled ? { ...note, holdsPlace: false } : note,
    );
  }

  dismiss(id: string): void {
    this.#settled = this.#settled.filter(({ request }) => request.id !== id);
  }
}

export const cards = new Cards();
