import type { Alignment } from '../../src-main/api/curation.ts';
import type { Robot } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';

const DISMISSED = 'evolife.dismissed-alignments';

/** A notice comes back when its alignment is rolled back. */
const noticeOf = ({ createdAt, status }: Alignment): string => `${createdAt}:${status}`;

/** Which alignment's dialog is open, and which notices this browser has put away. */
class Aligning {
  #shown = $state.raw<{ id: string | null } | null>(null);
  #dismissed = $state.raw(localStorage.getItem(DISMISSED)?.split(' ') ?? []);

  isOpen = $derived(this.#shown !== null);
  /** With none, the dialog lists them all. */
  subject = $derived(live.alignments.find(({ id }) => id === this.#shown?.id));

  open(id: string): void {
    this.#shown = { id };
  }

  list(): void {
    this.#shown = { id: null };
  }

  close(): void {
    this.#shown = null;
  }

  /** Unless the operator has turned to another alignment, or to the list. */
  closeIfOn(id: string): void {
    if (this.#shown?.id === id) this.close();
  }

  isDismissed(alignment: Alignment): boolean {
    return this.#dismissed.includes(noticeOf(alignment));
  }

  dismiss(alignment: Alignment): void {
    this.#dismissed = live.alignments
      .filter((other) => other.id === alignment.id || this.isDismissed(other))
      .map(noticeOf);
    localStorage.setItem(DISMISSED, this.#dismissed.join(' '));
  }
}

export const aligning = new Aligning();

/** The connected robots that go by an alignment, or wait for it. */
export const robotsOf = ({ id }: Alignment): Robot[] =>
  live.robots.filter(({ alignmentId }) => alignmentId === id);
