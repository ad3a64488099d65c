import { Refusal } from '../api/errors.ts';
import type { PackedGrid, Photo, Place } from '../api/records.ts';
import type { Point, Pose } from '../geometry/pose.ts';
import { found, type Database } from './database.ts';
import type { Journal } from './journal.ts';
import type { NewPhoto, Photos } from './photos.ts';
import { readManyPlaces, readPlaces } from './place-rows.ts';
import type { PlaceSearch, SearchOptions } from './search/search.ts';
import type { Beliefs } from './staleness/beliefs.ts';
import type { Survey } from './staleness/survey.ts';
import type { Surveys } from './staleness/surveys.ts';
import { wordsOf } from './words.ts';

/** What a robot saw of a place. */
export interface Evidence {
  objects: readonly string[];
  photos: readonly NewPhoto[];
  crop: PackedGrid | null;
  survey?: Survey;
  /** The answers that led there. */
  requestIds: readonly string[];
}

export interface NewPlace {
  floorId: string;
  pose: Pose;
  name: string;
  description: string;
  aliases?: readonly string[];
  origin: Place['origin'];
  /** That of the robot that made it; otherwise the floor's own. */
  mapVersion?: number;
  taskId?: string;
  expiresAt?: number | null;
}

/** All of a place that the journal follows. */
export interface PlaceState
  extends
    Pose,
    Pick<Place, 'name' | 'description' | 'aliases' | 'objects' | 'photos' | 'status'>,
    Pick<Place, 'retiredReason' | 'mergedInto' | 'expiresAt' | 'reviewedAt'> {
  /** The fields that an operator has set, and that no Navigator may change. */
  corrected: string[];
  /** A reason for review that is no robot's evidence, such as a remap. */
  flag: string | null;
  requestIds: string[];
  surveys: Survey[];
}

interface Parts {
  photos: Photos;
  journal: Journal;
  search: PlaceSearch;
  surveys: Surveys;
  beliefs: Beliefs;
}

const SQUARED_DISTANCE = '(x - :x) * (x - :x) + (y - :y) * (y - :y)';
const WITHIN_RADIUS = `x BETWEEN :x - :radius AND :x + :radius AND y BETWEEN :y - :radius AND :y + :radius
  AND ${SQUARED_DISTANCE} <= :radius * :radius`;

const isListed = ({ status }: Place): boolean => status === 'active' || status === 'retired';

const keyOf = (name: string): string => wordsOf(name).join(' ') || name;

/** Whether Navigators are told of a place. */
export const isOffered = ({ status, expiresAt }: Place): boolean =>
  status === 'active' && (expiresAt ?? Infinity) > Date.now();

/** The places. Whatever makes or changes one must run inside `journal.record`. */
export class Places {
  readonly change: (id: string, changes: Partial<PlaceState>) => void;
  readonly #database: Database;
  readonly #photos: Photos;
  readonly #journal: Journal;
  readonly #search: PlaceSearch;
  readonly #surveys: Surveys;
  readonly #beliefs: Beliefs;

  constructor(database: Database, parts: Parts) {
    this.#database = database;
    ({
      photos: this.#photos,
      journal: this.#journal,
      search: this.#search,
      surveys: this.#surveys,
      beliefs: this.#beliefs,
    } = parts);
    this.change = parts.journal.track<PlaceState>('place', {
      read: (id) => this.state(id),
      write: (id, changes) => this.#write(id, changes),
    });
  }

  get(id: string): Place {
    return found(this.#select('WHERE id = ?', id)[0], `place ${id}`);
  }

  /** One that is active or retired, and so can be changed. */
  listed(id: string): Place {
    const place = this.get(id);
    if (place.status === 'merged')
      throw new Refusal('conflict', `${id} has been merged into ${place.mergedInto ?? ''}.`);
    if (place.status === 'removed')
      throw new Refusal('conflict', `The creation of ${id} has been undone.`);
    return place;
  }

  /** The place itself, or the one that it has been merged into. */
  resolve(id: string): Place {
    const place = this.get(id);
    return place.mergedInto === null ? place : this.resolve(place.mergedInto);
  }

  state(id: string): PlaceState {
    const { x, y, yaw, name, description, aliases, objects, photos, status, ...place } =
      this.get(id);
    const { retiredReason, mergedInto, expiresAt, reviewedAt } = place;
    const { corrected, flag, requestIds } = this.#database.get<{
      corrected: string;
      flag: string | null;
      requestIds: string;
    }>(
      `SELECT corrected, flag, (SELECT json_group_array(request_id) FROM place_requests WHERE place_id = id) AS requestIds
       FROM places WHERE id = ?`,
      id,
    )!;
    return {
      ...{ x, y, yaw, name, description, aliases, objects, photos, status },
      ...{ retiredReason, mergedInto, expiresAt, reviewedAt, flag },
      corrected: JSON.parse(corrected) as string[],
      requestIds: JSON.parse(requestIds) as string[],
      surveys: this.#surveys.all(id),
    };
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
  search(text: string, options: SearchOptions): Place[] {
    return readPlaces(this.#database, this.#search.find(text, options));
  }

  /** The same, for a search that may find every place there is. */
  async searchAtLength(text: string, options: SearchOptions): Promise<Place[]> {
    const { status = 'active' } = options;
    const places = await readManyPlaces(this.#database, this.#search.find(text, options));
    // Some may have been retired or merged meanwhile.
    return places.filter((place) => (status === 'any' ? isListed(place) : place.status === status));
  }

  /** Those of these places that are active or retired, in the same order. */
  async listedAmong(ids: readonly string[]): Promise<Place[]> {
    const numbers = this.#database.integers(
      'SELECT number FROM json_each(?) CROSS JOIN places ON places.id = value',
      JSON.stringify(ids),
    );
    return (await readManyPlaces(this.#database, numbers)).filter(isListed);
  }

  /** The places within `radius` of a spot that Navigators are told of, nearest first. */
  nearest(floorId: string, { x, y }: Point, radius: number, limit: number): Place[] {
    return this.#select(
      `WHERE floor_id = :floorId AND ${WITHIN_RADIUS} AND status = 'active'
         AND number NOT IN (SELECT number FROM places WHERE expires_at <= :now)
       ORDER BY ${SQUARED_DISTANCE}, x, y, number LIMIT :limit`,
      { floorId, x, y, radius, limit, now: Date.now() },
    );
  }

  hasRetiredNear(floorId: string, { x, y }: Point, reach: number): boolean {
    const sql = `SELECT 1 FROM places WHERE floor_id = :floorId AND status = 'retired'
                 AND x BETWEEN :x - :reach AND :x + :reach AND abs(y - :y) <= :reach`;
    return this.#database.get(sql, { floorId, x, y, reach }) !== undefined;
  }

  /**
   * The places on a floor, of any status, that have a name with exactly these words, or had it at
   * first. A large floor may have thousands of one name, which `near` spares reading.
   */
  named(floorId: string, name: string, near?: Point & { radius: number }): Place[] {
    const key = keyOf(name);
    if (near) {
      return this.#select(
        `INDEXED BY places_by_position WHERE floor_id = :floorId AND ${WITHIN_RADIUS}
           AND :key IN (name_key, first_name_key) ORDER BY number`,
        { floorId, key, x: near.x, y: near.y, radius: near.radius },
      );
    }
    return this.#select(
      `WHERE number IN (
         SELECT number FROM places WHERE floor_id = :floorId AND name_key = :key UNION
         SELECT number FROM places WHERE floor_id = :floorId AND first_name_key = :key)`,
      { floorId, key },
    );
  }

  /** The active places that robots made while they were on one version of a floor's map. */
  madeOn(floorId: string, mapVersion: number): Place[] {
    return this.#select(
      `WHERE floor_id = ? AND map_version = ? AND status = 'active' AND crop IS NOT NULL`,
      ...[floorId, mapVersion],
    );
  }

  create(place: NewPlace, evidence?: Evidence): Place {
    const {
      floorId,
      pose,
      name,
      description,
      aliases = [],
      origin,
      mapVersion,
      taskId,
      expiresAt,
    } = place;
    const corrected =
      origin === 'operator' ? ['name', ...(description ? ['description'] : [])] : [];
    return this.#database.write(['places'], () => {
      const id = this.#database.insert(
        `INSERT INTO places (floor_id, map_version, x, y, yaw, name, name_key, first_name_key, aliases, description,
           corrected, origin, made_by_task, expires_at, created_at)
         SELECT id, coalesce(:mapVersion, map_version), :x, :y, :yaw, :name, :key, :key, :aliases, :description,
           :corrected, :origin, :taskId, :expiresAt, :now FROM floors WHERE id = :floorId`,
        {
          ...{
            floorId,
            mapVersion,
            x: pose.x,
            y: pose.y,
            yaw: pose.yaw,
            name,
            description,
            origin,
            taskId,
            expiresAt,
          },
          ...{
            key: keyOf(name),
            aliases: JSON.stringify(aliases),
            corrected: JSON.stringify(corrected),
            now: Date.now(),
          },
        },
      );
      this.#journal.made('place', id, { status: 'removed' }, { status: 'active' });
      if (origin === 'visit') this.markVisited(id);
      if (evidence) return this.update(id, { name, description }, evidence);
      this.#search.index({ id, name, aliases: [...aliases], description, objects: [] });
      return this.get(id);
    });
  }

  /** What a robot has to say of a place. It leaves alone whatever an operator has set. */
  update(id: string, words: Pick<Place, 'name' | 'description'>, evidence: Evidence): Place {
    const { objects, photos, crop, survey, requestIds } = evidence;
    const old = this.state(id);
    const keep = (field: 'name' | 'description'): string =>
      (old.corrected.includes(field) ? old : words)[field];
    const stored = photos.map(({ camera, jpeg }): Photo => ({
      hash: this.#photos.store(jpeg),
      camera,
    }));
    this.change(id, {
      name: keep('name'),
      description: keep('description'),
      objects: [...objects],
      photos: stored.length > 0 ? stored : old.photos,
      requestIds: [...new Set([...old.requestIds, ...requestIds])],
    });
    this.#database.run(
      'UPDATE places SET crop = ?, seen_at = ? WHERE id = ?',
      crop && JSON.stringify(crop),
      Date.now(),
      id,
    );
    if (survey) this.#surveys.learn(this.get(id), survey);
    return this.get(id);
  }

  markVisited(id: string): void {
    this.#database.write(['places'], () => {
      const sql = 'UPDATE places SET seen_at = :now, visited_at = :now WHERE id = :id';
      this.#database.run(sql, { now: Date.now(), id });
      this.#database.run(
        'INSERT INTO place_uses VALUES (?, 1) ON CONFLICT DO UPDATE SET uses = uses + 1',
        id,
      );
    });
  }

  /** For when its dialogue has changed. */
  reindex(id: string): void {
    this.#search.index(this.get(id));
  }

  #write(id: string, changes: Partial<PlaceState>): void {
    const { photos, requestIds, aliases, objects, corrected, surveys, ...plain } = {
      ...this.state(id),
      ...changes,
    };
    this.#database.write(['places', 'dialogue', 'review'], () => {
      this.#database.run(
        `UPDATE places SET x = :x, y = :y, yaw = :yaw, name = :name, name_key = :key, description = :description,
           aliases = :aliases, objects = :objects, status = :status, retired_reason = :retiredReason,
           merged_into = :mergedInto, corrected = :corrected, flag = :flag, expires_at = :expiresAt,
           reviewed_at = :reviewedAt WHERE id = :id`,
        {
          ...plain,
          id,
          key: keyOf(plain.name),
          aliases: JSON.stringify(aliases),
          objects: JSON.stringify(objects),
          corrected: JSON.stringify(corrected),
        },
      );
      if (changes.photos) this.#photos.link('place', id, photos);
      if (changes.surveys) this.#surveys.set(id, surveys);
      if ('reviewedAt' in changes || 'x' in changes || 'y' in changes)
        this.#beliefs.weigh(this.get(id));
      if (changes.requestIds) {
        this.#database.run('DELETE FROM place_requests WHERE place_id = ?', id);
        for (const requestId of requestIds)
          this.#database.run('INSERT INTO place_requests VALUES (?, ?)', id, requestId);
      }
      this.reindex(id);
    });
  }

  #select(clauses: string, ...values: unknown[]): Place[] {
    const numbers = this.#database.integers(`SELECT number FROM places ${clauses}`, ...values);
    return readPlaces(this.#database, numbers);
  }
}
