import type { Place } from '../../api/records.ts';
import type { Point } from '../../geometry/pose.ts';
import type { Database } from '../database.ts';
import { keywordsOf, synonymsOf, wordsOf } from '../words.ts';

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
const FILTERS = `(status = :status OR (:status = 'any' AND status = 'retired')) AND (:floorId IS NULL OR floor_id = :floorId)
  AND (:within IS NULL OR (x - :x) * (x - :x) + (y - :y) * (y - :y) <= :within * :within)`;

/** Finds places by their words. */
export class PlaceSearch {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Part of the transaction that changes the place, or its dialogue. */
  index({
    id,
    name,
    aliases,
    description,
    objects,
  }: Pick<Place, 'id' | 'name' | 'aliases' | 'description' | 'objects'>): void {
    const texts = [[name, ...aliases].join(' '), description, objects.join(' ')];
    this.#database.run(
      `INSERT OR REPLACE INTO place_words (rowid, name, description, objects)
       SELECT number, ?, ?, ? FROM places WHERE id = ?`,
      ...[...texts.map((text) => wordsOf(text).join(' ')), id],
    );
  }

  /** The ids of the places, best match first; with no words to go by, newest first. */
  find(
    text: string,
    { status = 'active', floorId, near, needs = 'every', limit = -1 }: SearchOptions,
  ): string[] {
    const values = { status, floorId, x: near?.x, y: near?.y, within: near?.within, limit };
    const ids = (sql: string, more = {}): string[] =>
      this.#database.all<{ id: string }>(sql, { ...values, ...more }).map(({ id }) => id);
    if (text.trim() === '')
      return ids(`SELECT id FROM places WHERE ${FILTERS} ORDER BY number DESC LIMIT :limit`);
    const terms = keywordsOf(text).slice(0, MAX_SEARCH_WORDS).map(searchTerm);
    if (terms.length === 0) return [];
    return ids(
      `SELECT id FROM places JOIN place_words ON place_words.rowid = places.number
       WHERE place_words MATCH :query AND ${FILTERS} ORDER BY bm25(place_words, 20, 3, 1) LIMIT :limit`,
      { query: terms.join(needs === 'every' ? ' AND ' : ' OR ') },
    );
  }
}

/** Quoted, so that nothing typed is ever FTS5 syntax. */
const quoted = (words: string): string => `"${words.replaceAll('"', '""')}"`;

/** A whole word scores twice, as itself and as a prefix, and so ranks above longer words. */
const searchTerm = (word: string): string =>
  `(${[...synonymsOf(word).map(quoted), `${quoted(word)}*`].join(' OR ')})`;
