import type { Input } from '../../src-main/api/methods.ts';
import type { Place } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { counted } from '../shared/format.ts';
import { offerUndo } from '../shared/undo.svelte.ts';

export type Edit = Omit<Input<'places.edit'>['edits'][number], 'id'>;

/** One place by its name, and more by their number. */
export const titleOf = (places: readonly Place[]): string =>
  places.length === 1 ? `“${places[0]!.name}”` : counted(places.length, 'place');

/** Edits places as one change, and offers Undo. `verb` says what was done, such as "Moved". */
export async function edit(
  verb: string,
  places: readonly Place[],
  editOf: (place: Place) => Edit,
): Promise<void> {
  const edits = places.map((place) => ({ id: place.id, ...editOf(place) }));
  const { changeId } = await call('places.edit', { edits });
  offerUndo(`${verb} ${titleOf(places)}`, changeId);
}

export const restore = (places: readonly Place[]): Promise<void> =>
  edit('Restored', places, () => ({ status: 'active' }));

export async function merge(places: readonly Place[], into: string): Promise<void> {
  const others = places.filter(({ id }) => id !== into);
  const kept = await call('places.merge', { into, ids: others.map(({ id }) => id) });
  offerUndo(`Merged ${titleOf(others)} into ${titleOf([kept])}`, kept.changeId);
}
