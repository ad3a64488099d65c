import type { Place, Robot } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';
import { query } from '../client/query.svelte.ts';

/** The active places on a robot's floor. Undefined until they have been fetched. */
export function placesFor(robot: () => Robot): { readonly value: Place[] | undefined } {
  const places = query(
    'places.list',
    () => ({}),
    () => live.changes.places,
  );
  return {
    get value() {
      return places.value?.filter(({ floor }) => floor === robot().floor);
    },
  };
}
