import { live } from '../client/live.svelte.ts';
import { query } from '../client/query.svelte.ts';

/** As many as the console gives, since dismissed ones take up some of them. */
const MOST = 1000;

export const queryDuplicates = () =>
  query(
    'places.duplicates',
    () => ({ limit: MOST }),
    () => live.changes.places,
  );
