import type { Result } from '../../src-main/api/methods.ts';
import type { Place } from '../../src-main/api/records.ts';

/** The ticked places. They stay ticked through other searches, so unlike names can be merged. */
class Selection {
  #byId = $state.raw<ReadonlyMap<string, Place>>(new Map());
  /** Where a shift-click's range begins. */
  #lastId: string | null = null;

  places = $derived([...this.#byId.values()]);

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  set(places: readonly Place[], isTicked: boolean): void {
    const ids = new Set(places.map(({ id }) => id));
    const next = [...this.places.filter(({ id }) => !ids.has(id)), ...(isTicked ? places : [])];
    this.#byId = new Map(next.map((place) => [place.id, place]));
  }

  /** With `range`, so are all of that list between this place and the last that was toggled. */
  toggle(place: Place, range: readonly Place[] = []): void {
    const ends = [place.id, this.#lastId].map((end) => range.findIndex(({ id }) => id === end));
    const places = ends.includes(-1)
      ? [place]
      : range.slice(Math.min(...ends), Math.max(...ends) + 1);
    this.set(places, !this.has(place.id));
    this.#lastId = place.id;
  }

  /** Takes places as they are now, and lets go of those that are no longer listed. */
  refresh({ places, gone }: Result<'places.some'>): void {
    const fresh = new Map(places.map((place) => [place.id, place]));
    const lost = new Set(gone);
    const kept = this.places.filter(({ id }) => !lost.has(id));
    this.#byId = new Map(kept.map((place) => [place.id, fresh.get(place.id) ?? place]));
  }

  clear(): void {
    this.#byId = new Map();
    this.#lastId = null;
  }
}

export const selection = new Selection();
