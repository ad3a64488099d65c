import type { Place } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { view } from '../shared/view.svelte.ts';

/** Retiring and restoring, and the last retirement for as long as its notice offers Undo. */
class Curation {
  justRetired = $state.raw<Place | null>(null);

  async retire(id: string): Promise<void> {
    this.justRetired = await call('places.retire', { id });
    view.placeId = null;
  }

  async restore(id: string): Promise<void> {
    await call('places.restore', { id });
    if (this.justRetired?.id === id) this.justRetired = null;
  }
}

export const curation = new Curation();
