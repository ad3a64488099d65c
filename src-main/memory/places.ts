import type { PackedGrid, Place } from '../api/records.ts';
import { distance, type Point, type Pose } from '../geometry/pose.ts';
import { found, type Database } from './database.ts';
import type { NewPhoto, Photos } from './photos.ts';
import { keywordsOf, synonymsOf, wordsOf } from './words.ts';

/** What a robot saw of a place. */
export interface Evidence {
  objects: readonly string[];
  photos: readonly NewPhoto[];
  crop: PackedGrid | null;
  /** The answers that led there. */
  requestIds: readonly string[];
}

export interface NewPlace {
  floorId: string;
  pose: Pose;
  name: string;
  description: string;
  origin: Place['origin'];
}

export interface SearchOptions {
  status?: Place['status'];
  /** Whether a place needs every word of the text, or any. */
  needs?: 'every' | 'any';
  limit?: number;
}

type Row = Omit<Place, 'objects' | 'photos'> & { objects: string };

const SELECT = `SELECT places.id, places.name, places.description, floors.name AS floor, x, y, yaw, status,
                  origin, places.objects, created_at AS createdAt, seen_at AS seenAt, visited_at AS visitedAt
                FROM places JOIN floors ON floors.id = floor_id`;
const MAX_SEARCH_WORDS = 32;

export class Places {
  readonly #database: Database;
  readonly #photos: Photos;

  constructor(database: Database, photos: Photos) {
    this.#database = database;
    this.#photos = photos;
  }

  get(id: string): Place {
    return found(this.#select('WHERE places.id = ?', id)[0], `place ${id}`);
  }

  mapContext(id: string): { floorId: string; mapVersion: number; crop: PackedGrid | null } {
    const row = this.#database.get<{ floorId: string; mapVersion: number; crop: string | null }>(
      'SELECT floor_id AS floorId, map_version AS mapVersion, crop FROM places WHERE id = ?',
      id,
    );
    const { crop, ...context } = found(row, `place ${id}`);
    return { ...context, crop: crop === null ? null : (JSON.parse(crop) as PackedGrid) };
  }

  /** Best match first; with no words to go by, newest first. */
  search(text: string, { status = 'active', needs = 'every', limit = -1 }: SearchOptions): Place[] {
    if (text.trim() === '') {
      return this.#select('WHERE status = ? ORDER BY places.number DESC LIMIT ?', status, limit);
    }
    const terms = keywordsOf(text).slice(0, MAX_SEARCH_WORDS).map(searchTerm);
    if (terms.length === 0) return [];
    return this.#select(
      `JOIN place_words ON place_words.rowid = places.number
       WHERE place_words MATCH ? AND status = ? ORDER BY bm25(place_words, 20, 3, 1) LIMIT ?`,
      ...[terms.join(needs === 'every' ? ' AND ' : ' OR '), status, limit],
    );
  }

  /** Places of either status within `radius` of a spot, nearest first. */
  near(floorId: string, spot: Point, radius: number): Place[] {
    return this.#select(
      'WHERE floor_id = ? AND x BETWEEN ? AND ? AND y BETWEEN ? AND ?',
      ...[floorId, spot.x - radius, spot.x + radius, spot.y - radius, spot.y + radius],
    )
      .filter((place) => distance(place, spot) <= radius)
      .sort((a, b) => distance(a, spot) - distance(b, spot));
  }

  /** The places on a floor, of either status, whose names have exactly these words. */
  named(floorId: string, name: string): Place[] {
    const words = wordsOf(name).join(' ');
    return this.#select(
      'JOIN place_words ON place_words.rowid = places.number WHERE place_words MATCH ? AND floor_id = ?',
      ...[`name : ${quoted(words)}`, floorId],
    ).filter((place) => wordsOf(place.name).join(' ') === words);
  }

  create({ floorId, pose, name, description, origin }: NewPlace, evidence?: Evidence): Place {
    return this.#database.write(['places'], () => {
      const id = this.#database.insert(
        `INSERT INTO places (floor_id, map_version, x, y, yaw, name, description, objects, origin, created_at)
         SELECT id, map_version, ?, ?, ?, ?, ?, '[]', ?, ? FROM floors WHERE id = ?`,
        ...[pose.x, pose.y, pose.yaw, name, description, origin, Date.now(), floorId],
      );
      if (origin === 'visit') this.markVisited(id);
      return evidence ? this.update(id, { name, description }, evidence) : this.#index(id);
    });
  }

  update(id: string, words: Pick<Place, 'name' | 'description'>, evidence: Evidence): Place {
    const { objects, photos, crop, requestIds } = evidence;
    return this.#database.write(['places', 'dialogue'], () => {
      this.#database.run(
        'UPDATE places SET name = ?, description = ?, objects = ?, crop = ?, seen_at = ? WHERE id = ?',
        ...[words.name, words.description, JSON.stringify(objects), crop && JSON.stringify(crop)],
        ...[Date.now(), id],
      );
      if (photos.length > 0) this.#photos.attach('place', id, photos);
      for (const requestId of requestIds) {
        this.#database.run('INSERT OR IGNORE INTO place_requests VALUES (?, ?)', id, requestId);
      }
      return this.#index(id);
    });
  }

  markVisited(id: string): void {
    this.#database.write(['places'], () =>
      this.#database.run('UPDATE places SET seen_at = :now, visited_at = :now WHERE id = :id', {
        now: Date.now(),
        id,
      }),
    );
  }

  setStatus(id: string, status: Place['status']): Place {
    return this.#database.write(['places', 'dialogue'], () => {
      this.#database.run('UPDATE places SET status = ? WHERE id = ?', status, id);
      return this.get(id);
    });
  }

  #index(id: string): Place {
    const place = this.get(id);
    const texts = [place.name, place.description, place.objects.join(' ')];
    this.#database.run(
      `INSERT OR REPLACE INTO place_words (rowid, name, description, objects)
       SELECT number, ?, ?, ? FROM places WHERE id = ?`,
      ...texts.map((text) => wordsOf(text).join(' ')),
      id,
    );
    return place;
  }

  #select(clauses: string, ...values: unknown[]): Place[] {
    return this.#database.all<Row>(`${SELECT} ${clauses}`, ...values).map((row) => ({
      ...row,
      objects: JSON.parse(row.objects) as string[],
      photos: this.#photos.of('place', row.id),
    }));
  }
}

/** Quoted, so that nothing typed is ever FTS5 syntax. */
const quoted = (words: string): string => `"${words.replaceAll('"', '""')}"`;

/** A whole word scores twice, as itself and as a prefix, and so ranks above longer words. */
const searchTerm = (word: string): string =>
  `(${[...synonymsOf(word).map(quoted), `${quoted(word)}*`].join(' OR ')})`;
