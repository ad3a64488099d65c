import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Place } from '../api/records.ts';
import type { Point } from '../geometry/pose.ts';
import type { Database } from './database.ts';
import type { Journal } from './journal.ts';
import type { PlaceSearch } from './search/search.ts';
import { nameKeyOf } from './words.ts';

const BATCH = 250;

/** A place as a file has it. */
export type PlaceFacts = Pick<Place, 'name' | 'x' | 'y' | 'yaw' | 'description' | 'aliases'> &
  Pick<Place, 'objects' | 'status' | 'retiredReason'>;

export type StoredFacts = PlaceFacts & Pick<Place, 'id' | 'floor' | 'mergedInto'>;

export interface PlaceHistory extends StoredFacts {
  formerNames: string[];
  formerSpots: Point[];
}

export type PlaceName = Pick<Place, 'id' | 'name' | 'aliases' | 'x' | 'y'>;

/** Stored, but not a place until it is admitted. */
export type Staged = Pick<Place, 'id' | 'status'>;

type Row = Omit<StoredFacts, 'aliases' | 'objects'> &
  Record<'aliases' | 'objects' | 'past', string> & { number: number };

/** Does `work` a batch at a time. Between batches the robots are served, and Stop is heard. */
export async function inBatches<T>(items: readonly T[], work: (batch: T[]) => void): Promise<void> {
  for (let start = 0; start < items.length; start += BATCH) {
    work(items.slice(start, start + BATCH));
    await nextTurn();
  }
}

/** Reads and adds places by the thousand, without holding up the console. */
export class PlaceBatches {
  readonly #database: Database;
  readonly #journal: Journal;
  readonly #search: PlaceSearch;

  constructor(database: Database, journal: Journal, search: PlaceSearch) {
    this.#database = database;
    this.#journal = journal;
    this.#search = search;
  }

  /** The active, retired and merged places of one floor or all, oldest first. */
  async read(floorId?: string): Promise<PlaceHistory[]> {
    const places: PlaceHistory[] = [];
    for (let after = 0; ;) {
      // The + keeps SQLite from sorting a whole floor for every batch.
      const rows = this.#database.all<Row>(
        `SELECT places.number, places.id, places.name, floors.name AS floor, x, y, yaw, description, aliases, objects,
           status, retired_reason AS retiredReason, merged_into AS mergedInto,
           (SELECT json_group_array(json_extract(before, '$.name', '$.x', '$.y') ORDER BY rowid DESC)
            FROM journal_items WHERE subject_id = places.id) AS past
         FROM places CROSS JOIN floors ON floors.id = floor_id
         WHERE places.number > :after AND status != 'removed' AND (:floorId IS NULL OR +floor_id = :floorId)
         ORDER BY places.number LIMIT ${BATCH}`,
        { after, floorId },
      );
      if (rows.length === 0) return places;
      places.push(...rows.map(historyOf));
      after = rows.at(-1)!.number;
      await nextTurn();
    }
  }

  /** A floor's active places in order of name, read a batch at a time as they are asked for. */
  *byName(floorId: string): Generator<PlaceName> {
    type Named = Omit<PlaceName, 'aliases'> & { aliases: string; key: string; number: number };
    const seen = new Set<number>();
    for (let after = { key: '', number: 0 }; ;) {
      const rows = this.#database.all<Named>(
        `SELECT number, name_key AS key, id, name, aliases, x, y FROM places
         WHERE floor_id = ? AND (name_key, number) > (?, ?) AND status = 'active'
         ORDER BY name_key, number LIMIT ${BATCH}`,
        ...[floorId, after.key, after.number],
      );
      if (rows.length === 0) return;
      for (const row of rows) {
        // One that is renamed meanwhile may come round again.
        if (!seen.has(row.number)) yield { ...row, aliases: JSON.parse(row.aliases) as string[] };
        seen.add(row.number);
      }
      after = rows.at(-1)!;
    }
  }

  /** Does the slow part of adding places. They are stored as `removed`, so a crash here adds none. */
  async stage(places: readonly (PlaceFacts & { floorId: string })[]): Promise<Staged[]> {
    const staged: Staged[] = [];
    await inBatches(places, (batch) =>
      this.#database.write([], () => {
        const stored = batch.map((place) => ({ ...place, id: this.#insert(place) }));
        this.#search.index(...stored);
        staged.push(...stored.map(({ id, status }) => ({ id, status })));
      }),
    );
    return staged;
  }

  /** Only inside `journal.record`. */
  admit(staged: readonly Staged[]): void {
    this.#database.write(['places', 'review'], () => {
      for (const [status, places] of Map.groupBy(staged, (place) => place.status)) {
        const ids = places.map(({ id }) => id);
        this.#database.run(
          'UPDATE places SET status = ? WHERE id IN (SELECT value FROM json_each(?))',
          ...[status, JSON.stringify(ids)],
        );
        for (const id of ids) this.#journal.made('place', id, { status: 'removed' }, { status });
      }
    });
  }

  #insert(place: PlaceFacts & { floorId: string }): string {
    const { floorId, x, y, yaw, name, description, aliases, objects, retiredReason } = place;
    return this.#database.insert(
      `INSERT INTO places (floor_id, map_version, x, y, yaw, name, name_key, first_name_key, aliases, description,
         objects, status, retired_reason, corrected, origin, created_at)
       VALUES (:floorId, (SELECT map_version FROM floors WHERE id = :floorId), :x, :y, :yaw, :name, :key, :key,
         :aliases, :description, :objects, 'removed', :retiredReason, :corrected, 'operator', :now)`,
      {
        ...{ floorId, x, y, yaw, name, description, retiredReason },
        key: nameKeyOf(name),
        aliases: JSON.stringify(aliases),
        objects: JSON.stringify(objects),
        corrected: JSON.stringify(description === '' ? ['name'] : ['name', 'description']),
        now: Date.now(),
      },
    );
  }
}

function historyOf({ past, aliases, objects, ...place }: Row): PlaceHistory {
  const formerNames: string[] = [];
  const formerSpots: Point[] = [];
  for (const [name, x, y] of JSON.parse(past) as [string | null, number | null, number | null][]) {
    const later = formerSpots.at(-1) ?? place;
    if (name !== null) formerNames.push(name);
    if (x !== null || y !== null) formerSpots.push({ x: x ?? later.x, y: y ?? later.y });
  }
  return {
    ...place,
    aliases: JSON.parse(aliases) as string[],
    objects: JSON.parse(objects) as string[],
    formerNames,
    formerSpots,
  };
}
