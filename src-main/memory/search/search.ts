import type { Point } from '../../geometry/pose.ts';
import type { Database } from '../database.ts';
import { keySpellingsOf } from '../words.ts';
import { LENGTH_STEP, writeEntries, type PlaceWords } from './entries.ts';
import { Spellings } from './spellings.ts';
import {
  anyOf,
  isHopeless,
  quoted,
  runTogetherTier,
  symbolTiers,
  typoTiers,
  wholeNameTiers,
  wordTiers,
} from './tiers.ts';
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
const NUMBER = `place_words.rowid % ${LENGTH_STEP}`;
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

  /** The numbers of the places, best match first; with no words to go by, newest first. */
  find(text: string, options: SearchOptions): number[] {
    if (text.trim() === '')
      return this.#numbers(`FROM places WHERE ${FILTERS} ORDER BY number DESC`, options);
    const words = [...new Set(keySpellingsOf(text))].slice(0, MAX_SEARCH_WORDS);
    return options.needs === 'any' && words.length > 1
      ? this.#withAny(words, options)
      : this.#withEvery(text, words, options);
  }

  #withEvery(text: string, words: readonly string[], options: SearchOptions): number[] {
    const { limit = Infinity, needs } = options;
    const found = new Set<number>();
    const tried = new Set<string>();
    const search = (tiers: readonly string[]): void => {
      for (const tier of tiers) {
        if (found.size >= limit || tried.has(tier)) continue;
        tried.add(tier);
        for (const number of this.#matching(tier, options, found)) found.add(number);
      }
    };

    const guessesAt = (word: string) => this.#spellings.guesses(word);
    const isIndexed = (query: string) =>
      this.#database.get('SELECT 1 FROM place_words(?)', query) !== undefined;
    const isKnown = (query: string) => this.#matching(query, { ...options, limit: 1 }).length > 0;

    search(wholeNameTiers(text));
    // Most sentences have a word that no place has, and each tier would read all their other words.
    if (words.some((word) => isHopeless(word, guessesAt, isIndexed))) {
      search([runTogetherTier(text)]);
      return [...found].slice(0, limit);
    }
    search(words.length > 0 ? wordTiers(text, words) : symbolTiers(text));
    if (found.size < limit) {
      const { likely, lastResort } = typoTiers(words, guessesAt, isKnown);
      search(likely);
      if (found.size === 0 && needs !== 'any') search(lastResort);
    }
    return [...found].slice(0, limit);
  }

  /** A word counts for more the fewer places have it, and the better it fits the place. */
  #withAny(words: readonly string[], options: SearchOptions): number[] {
    const limit = options.limit && Math.max(options.limit, COMMON);
    const scores = new Map<number, number>();
    for (const word of words) {
      const numbers = this.#withEvery(word, [word], { ...options, limit });
      numbers.forEach((number, rank) => {
        const score = 1 / Math.log(2 + numbers.length + rank);
        scores.set(number, (scores.get(number) ?? 0) + score);
      });
    }
    return [...scores.keys()]
      .sort((a, b) => scores.get(b)! - scores.get(a)!)
      .slice(0, options.limit);
  }

  /** The tags spare the filters from reading every place that has a common word. */
  #matching(tier: string, options: SearchOptions, found?: ReadonlySet<number>): number[] {
    const { status = 'active', floorId, near } = options;
    const tags = [
      floorId === undefined ? [] : [floorTagOf(floorId)],
      near ? tileTagsWithin(near) : [],
      status === 'retired' ? [RETIRED_TAG] : [],
    ].flatMap((either) => (either.length > 0 ? anyOf(either.map(quoted)) : []));
    const query = [tier, ...tags].join(' AND ');
    if (options.limit !== undefined) {
      return this.#numbers(
        `FROM place_words(:source) CROSS JOIN places ON number = ${NUMBER}
         WHERE ${FILTERS} ORDER BY place_words.rowid`,
        options,
        query,
      );
    }
    // With no limit to stop at, each tier finds again all that the last did. Reading a place costs
    // twenty times as much as finding it, so only the new ones are read.
    const fresh = this.#database
      .integers(`SELECT ${NUMBER} FROM place_words(?) ORDER BY rowid`, query)
      .filter((number) => !found?.has(number));
    return this.#numbers(
      `FROM json_each(:source) CROSS JOIN places ON number = value WHERE ${FILTERS}`,
      options,
      JSON.stringify(fresh),
    );
  }

  #numbers(
    clauses: string,
    { status = 'active', floorId, near, limit = -1 }: SearchOptions,
    source?: string,
  ): number[] {
    const values = { source, status, floorId, x: near?.x, y: near?.y, within: near?.within, limit };
    return this.#database.integers(`SELECT number ${clauses} LIMIT :limit`, values);
  }
}
