import type { Point } from '../../geometry/pose.ts';
import type { Database } from '../database.ts';
import { keySpellingsOf } from '../words.ts';
import { LENGTH_STEP, writeEntries, type PlaceWords } from './entries.ts';
import { Spellings } from './spellings.ts';
import { anyOf, quoted, symbolTiers, typoTiers, wholeNameTiers, wordTiers } from './tiers.ts';
import { floorTagOf, RETIRED_TAG, tileTagsWithin } from './tokens.ts';

export interface SearchOptions {
  /** `any` is active or retired. */
  status?: 'active' | 'retired' | 'any';
  floorId?: string;
  near?: Point & { within: number };
  /** Whether a place needs every word of the text, or any. */
  needs?: 'every' | 'any';
  limit?: number;
}

const MAX_SEARCH_WORDS = 32;
/** A word that more places have than this says little about any of them. */
const COMMON = 200;
const FILTERS = `(status = :status OR (:status = 'any' AND status IN ('active', 'retired')))
  AND (:floorId IS NULL OR floor_id = :floorId)
  AND (:within IS NULL OR (x - :x) * (x - :x) + (y - :y) * (y - :y) <= :within * :within)`;

/** Finds places by their words. */
export class PlaceSearch {
  readonly #database: Database;
  readonly #spellings: Spellings;

  constructor(database: Database) {
    this.#database = database;
    this.#spellings = new Spellings(database);
  }

  /** Part of the transaction that changes the places, or their dialogue. */
  index(...places: PlaceWords[]): void {
    writeEntries(this.#database, this.#spellings, places);
  }

  /** The ids of the places, best match first; with no words to go by, newest first. */
  find(text: string, options: SearchOptions): string[] {
    if (text.trim() === '')
      return this.#ids(`FROM places WHERE ${FILTERS} ORDER BY number DESC`, options);
    const words = [...new Set(keySpellingsOf(text))].slice(0, MAX_SEARCH_WORDS);
    return options.needs === 'any' && words.length > 1
      ? this.#withAny(words, options)
      : this.#withEvery(text, words, options);
  }

  #withEvery(text: string, words: readonly string[], options: SearchOptions): string[] {
    const { limit = Infinity, needs } = options;
    const found = new Set<string>();
    const tried = new Set<string>();
    const search = (tiers: readonly string[]): void => {
      for (const tier of tiers) {
        if (found.size >= limit || tried.has(tier)) continue;
        tried.add(tier);
        for (const id of this.#matching(tier, options)) found.add(id);
      }
    };

    search(wholeNameTiers(text));
    search(words.length > 0 ? wordTiers(text, words) : symbolTiers(text));
    if (found.size < limit) {
      const { likely, lastResort } = typoTiers(
        words,
        (word) => this.#spellings.guesses(word),
        (query) => this.#matching(query, { ...options, limit: 1 }).length > 0,
      );
      search(likely);
      if (found.size === 0 && needs !== 'any') search(lastResort);
    }
    return [...found].slice(0, limit);
  }

  /** A word counts for more the fewer places have it, and the better it fits the place. */
  #withAny(words: readonly string[], options: SearchOptions): string[] {
    const limit = options.limit && Math.max(options.limit, COMMON);
    const scores = new Map<string, number>();
    for (const word of words) {
      const ids = this.#withEvery(word, [word], { ...options, limit });
      ids.forEach((id, rank) => {
        const score = 1 / Math.log(2 + ids.length + rank);
        scores.set(id, (scores.get(id) ?? 0) + score);
      });
    }
    return [...scores.keys()]
      .sort((a, b) => scores.get(b)! - scores.get(a)!)
      .slice(0, options.limit);
  }

  /** The tags spare the filters from reading every place that has a common word. */
  #matching(tier: string, options: SearchOptions): string[] {
    const { status = 'active', floorId, near } = options;
    const tags = [
      floorId === undefined ? [] : [floorTagOf(floorId)],
      near ? tileTagsWithin(near) : [],
      status === 'retired' ? [RETIRED_TAG] : [],
    ].flatMap((either) => (either.length > 0 ? anyOf(either.map(quoted)) : []));
    return this.#ids(
      `FROM place_words CROSS JOIN places ON number = place_words.rowid % ${LENGTH_STEP}
       WHERE place_words MATCH :query AND ${FILTERS} ORDER BY place_words.rowid`,
      options,
      [tier, ...tags].join(' AND '),
    );
  }

  #ids(
    clauses: string,
    { status = 'active', floorId, near, limit = -1 }: SearchOptions,
    query?: string,
  ): string[] {
    const values = { query, status, floorId, x: near?.x, y: near?.y, within: near?.within, limit };
    return this.#database
      .all<{ id: string }>(`SELECT id ${clauses} LIMIT :limit`, values)
      .map(({ id }) => id);
  }
}
