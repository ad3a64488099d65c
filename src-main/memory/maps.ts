import { hash } from 'node:crypto';
import type { PackedGrid } from '../api/records.ts';
import type { Grid, Lattice } from '../geometry/grid.ts';
import { deflateCells, inflateGrid } from '../geometry/packed-grid.ts';
import { distance, wrapAngle } from '../geometry/pose.ts';
import { overlaid } from '../geometry/regrid.ts';
import type { Database } from './database.ts';

/** One of a floor's maps. Each robot plans on the one that it localises by. */
export interface MapKey {
  floorId: string;
  mapVersion: number;
}

export interface FloorMap {
  revision: number;
  /** Tells one published map from another. */
  fingerprint: string | null;
  /** The map as a robot published it or a file gave it. Never changed by what robots see. */
  published: Grid | null;
  /** That map with its unknown cells filled in by robots, or all their own work without one. */
  known: Grid;
}

interface Row {
  revision: number;
  fingerprint: string | null;
  lattice: string;
  published: Buffer | null;
  known: Buffer;
}

const BY_KEY = 'floor_id = :floorId AND version = :mapVersion';

export const fingerprintOf = ({ cells }: Grid): string => hash('sha256', cells);

export const latticeJson = ({ width, height, resolution, origin }: Lattice): string =>
  JSON.stringify({ width, height, resolution, origin });

/** Allows for the wire, where resolution is a float32 and yaw a quaternion. */
export function hasLattice(json: string, other: Lattice): boolean {
  const { width, resolution, origin } = JSON.parse(json) as Lattice;
  return (
    width === other.width &&
    Math.abs(resolution - other.resolution) < 1e-6 &&
    distance(origin, other.origin) < 1e-4 &&
    Math.abs(wrapAngle(origin.yaw - other.origin.yaw)) < 1e-5
  );
}

/** Every version of every floor's map, each in its floor's frame. */
export class Maps {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(key: MapKey): FloorMap | null {
    const row = this.#row(key);
    if (!row) return null;
    const lattice = JSON.parse(row.lattice) as Lattice;
    return {
      revision: row.revision,
      fingerprint: row.fingerprint,
      published: row.published && inflateGrid(lattice, row.published),
      known: inflateGrid(lattice, row.known),
    };
  }

  packed(key: MapKey): PackedGrid | null {
    const row = this.#row(key);
    return row
      ? { ...(JSON.parse(row.lattice) as Lattice), cells: row.known.toString('base64') }
      : null;
  }

  /** 0 while there is no such map. */
  revision({ floorId, mapVersion }: MapKey): number {
    const sql = `SELECT revision FROM maps WHERE ${BY_KEY}`;
    return this.#database.get<Row>(sql, { floorId, mapVersion })?.revision ?? 0;
  }

  isPublished({ floorId, mapVersion }: MapKey): boolean {
    const sql = `SELECT 1 FROM maps WHERE ${BY_KEY} AND fingerprint IS NOT NULL`;
    return this.#database.get(sql, { floorId, mapVersion }) !== undefined;
  }

  /** The newest stored map that is this very one. */
  find(map: Grid): MapKey | null {
    const row = this.#database
      .all<MapKey & Row>(
        'SELECT floor_id AS floorId, version AS mapVersion, lattice FROM maps WHERE fingerprint = ? ORDER BY rowid DESC',
        fingerprintOf(map),
      )
      .find(({ lattice }) => hasLattice(lattice, map));
    return row ? { floorId: row.floorId, mapVersion: row.mapVersion } : null;
  }

  /** Stores a map as a further version. */
  add(floorId: string, map: Grid): MapKey {
    const { mapVersion } = this.#database.get<MapKey>(
      'SELECT coalesce(max(version), 0) + 1 AS mapVersion FROM maps WHERE floor_id = ?',
      floorId,
    )!;
    this.publish({ floorId, mapVersion }, map);
    return { floorId, mapVersion };
  }

  publish(key: MapKey, map: Grid): void {
    const cells = deflateCells(map);
    this.#write(key, map, 'fingerprint = excluded.fingerprint, published = excluded.published', {
      fingerprint: fingerprintOf(map),
      published: cells,
      known: cells,
    });
  }

  /** Stores what robots now know of a floor, and returns the map's new revision. */
  saveKnown(key: MapKey, known: Grid): number {
    this.#write(key, known, 'published = published', { known: deflateCells(known) });
    return this.revision(key);
  }

  /** Takes in a map that SLAM is still making. Its unknown cells are then floor yet to be explored. */
  grow(key: MapKey, map: Grid): void {
    const before = this.get(key)?.known;
    const known = before ? overlaid(before, map) : map;
    this.#write(key, known, 'fingerprint = NULL, published = NULL', { known: deflateCells(known) });
  }

  #write(
    key: MapKey,
    lattice: Lattice,
    alsoSet: string,
    values: Pick<Row, 'known'> & Partial<Row>,
  ): void {
    const { floorId, mapVersion } = key;
    this.#database.write(['floors'], () => {
      this.#database.run(
        `INSERT INTO maps VALUES (:floorId, :mapVersion, 1, :lattice, :fingerprint, :published, :known)
         ON CONFLICT DO UPDATE SET revision = revision + 1, lattice = excluded.lattice, known = excluded.known, ${alsoSet}`,
        {
          floorId,
          mapVersion,
          lattice: latticeJson(lattice),
          fingerprint: null,
          published: null,
          ...values,
        },
      );
      this.#database.run(
        'UPDATE floors SET map_revision = map_revision + 1 WHERE id = ? AND map_version = ?',
        ...[floorId, mapVersion],
      );
    });
  }

  #row({ floorId, mapVersion }: MapKey): Row | undefined {
    return this.#database.get(`SELECT * FROM maps WHERE ${BY_KEY}`, { floorId, mapVersion });
  }
}
