import { untrack } from 'svelte';
import type { Contradiction, DoubtfulPlace } from '../../src-main/api/curation.ts';
import { live } from '../client/live.svelte.ts';
import { query } from '../client/query.svelte.ts';
import { view } from '../shared/view.svelte.ts';

const MOST = 1000;

/** What waits for review, and which of it is open. Make it while a component starts. */
export class ReviewQueue {
  readonly #review = query(
    'review.list',
    () => ({ limit: MOST }),
    () => [live.changes.review, live.changes.places, live.changes.dialogue],
  );
  #lastIndex = 0;

  places: DoubtfulPlace[] = $derived(this.#review.value?.places ?? []);
  contradictions: Contradiction[] = $derived(this.#review.value?.contradictions ?? []);
  count = $derived(this.places.length + this.contradictions.length);

  /** Once a place has been dealt with, the one that takes its rank is open. */
  index = $derived.by(() => {
    const index = this.places.findIndex(({ place }) => place.id === view.reviewedId);
    return index >= 0 ? index : Math.min(this.#lastIndex, this.places.length - 1);
  });
  open = $derived(view.memoryTab === 'Review' ? this.places[this.index] : undefined);

  constructor() {
    // The open place is held by its id, so that a new ranking does not swap it under the pointer.
    $effect(() => {
      if (!this.open) return;
      this.#lastIndex = untrack(() => this.index);
      view.reviewedId = this.open.place.id;
    });
  }

  get isLoaded(): boolean {
    return this.#review.value !== undefined;
  }

  get error(): string | null {
    return this.#review.error;
  }
}
