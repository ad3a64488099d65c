import type { PackedGrid } from '../api/records.ts';
import { deflatedOf, digestOf } from '../geometry/digest.ts';
import type { Grid, Lattice } from '../geometry/grid.ts';
import { deflateCellsAside, inflateGrid, inflateGridAside } from '../geometry/packed-grid.ts';
import { distance, wrapAngle } from '../geometry/pose.ts';
import { overlaid } from '../geometry/regrid.ts';
import { inTurns, Line } from '../geometry/turns.ts';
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

type Draw = (revision: number) => Promise<Grid | null>;

interface Row {
  revision: number;
  fingerprint: string | null;
  lattice: string;
  published: Buffer | null;
  known: Buffer;
}

const BY_KEY = 'floor_id = :floorId AND version = :mapVersion';
const UNPUBLISHED = 'fingerprint = NULL, published = NULL';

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
  readonly #publishedCells = new Map<string, WeakRef<Int8Array>>();
  readonly #redrawing = new Map<string, Line>();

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

  /** As `get`, without holding the event loop. */
  async load(key: MapKey): Promise<FloorMap | null> {
    const row = this.#row(key);
    if (!row) return null;
    const lattice = JSON.parse(row.lattice) as Lattice;
    const [published, known] = await Promise.all([
      row.published && this.#sharedGrid(row.fingerprint!, lattice, row.published),
      inflateGridAside(lattice, row.known),
    ]);
    return { revision: row.revision, fingerprint: row.fingerprint, published, known };
  }

  /** A published map never changes, so the robots on a floor need only one copy of it. */
  async #sharedGrid(fingerprint: string, lattice: Lattice, packed: Buffer): Promise<Grid> {
    const inUse = () => this.#publishedCells.get(fingerprint)?.deref();
    const inflated = inUse() ?? (await inflateGridAside(lattice, packed)).cells;
    // Another robot may have been quicker.
    const cells = inUse() ?? inflated;
    this.#publishedCells.set(fingerprint, new WeakRef(cells));
    return { ...lattice, cells };
  }

  /** A map that was never published is only what is known. */
  packed(key: MapKey, which: 'known' | 'published' = 'known'): PackedGrid | null {
    const row = this.#row(key);
    if (!row) return null;
    const cells = (row[which] ?? row.known).toString('base64');
    return { ...(JSON.parse(row.lattice) as Lattice), cells };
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
        digestOf(map).fingerprint,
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
    const cells = deflatedOf(map);
    this.#write(key, map, 'fingerprint = excluded.fingerprint, published = excluded.published', {
      fingerprint: digestOf(map).fingerprint,
      published: cells,
      known: cells,
    });
  }

  /**
   * Stores what robots now know of a floor, and returns the map's revision. `draw` gets the revision
   * that it is drawing over, and gives null if it has nothing to add.
   */
  saveKnown(key: MapKey, draw: Draw): Promise<number> {
    return this.#redraw(key, 'published = published', draw);
  }

  isBeingRedrawn(key: MapKey): boolean {
    return this.#lineFor(key).isBusy;
  }

  /** Stores the first of a map that SLAM is still making. Its unknown cells are floor yet to be explored. */
  begin(key: MapKey, map: Grid): void {
    this.#write(key, map, UNPUBLISHED, { known: deflatedOf(map) });
  }

  /** Draws a later one over all that is known. */
  async grow(key: MapKey, map: Grid): Promise<void> {
    await this.#redraw(key, UNPUBLISHED, async () => {
      const before = await this.load(key);
      return before ? inTurns(overlaid(before.known, map)) : map;
    });
  }

  /** One at a time, or the slower of two would draw over what the other had added. */
  #redraw(key: MapKey, alsoSet: string, draw: Draw): Promise<number> {
    const attempt = async (): Promise<number> => {
      const revision = this.revision(key);
      const known = await draw(revision);
      if (!known) return revision;
      const cells = await deflateCellsAside(known);
      // A map that is published, or undone, waits for nobody.
      if (this.revision(key) !== revision) return attempt();
      this.#write(key, known, alsoSet, { known: cells });
      return this.revision(key);
    };
    return this.#lineFor(key).join(attempt);
  }

  #lineFor({ floorId, mapVersion }: MapKey): Line {
    const name = `${floorId} ${mapVersion}`;
    if (!this.#redrawing.has(name)) this.#redrawing.set(name, new Line());
    return this.#redrawing.get(name)!;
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
