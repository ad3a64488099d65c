import { hash } from 'node:crypto';
import { Refusal } from '../api/errors.ts';
import type { Floor, PackedGrid } from '../api/records.ts';
import type { Grid, Lattice } from '../geometry/grid.ts';
import { continues } from '../geometry/map-agreement.ts';
import { deflateCells, inflateGrid } from '../geometry/packed-grid.ts';
import { distance, wrapAngle } from '../geometry/pose.ts';
import { overlaid } from '../geometry/regrid.ts';
import { found, type Database } from './database.ts';

export interface FloorMap {
  revision: number;
  /** Tells one published map from another. */
  fingerprint: string | null;
  /** The map as a robot published it or a file gave it. Never changed by what robots see. */
  published: Grid | null;
  /** That map with its unknown cells filled in by robots, or all their own work without one. */
  known: Grid;
}

/** A map frame that is the same on every connection, as a simulator's is. */
export interface PersistentFrame {
  id: string;
  name: string;
}

interface MapRow {
  revision: number;
  fingerprint: string | null;
  lattice: string;
  published: Buffer | null;
  known: Buffer;
}

const CURRENT_MAPS = 'maps ON maps.floor_id = floors.id AND maps.version = floors.map_version';
const SELECT = `SELECT id, name, coalesce(revision, 0) AS mapRevision FROM floors LEFT JOIN ${CURRENT_MAPS}`;

export class Floors {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): Floor[] {
    return this.#database.all(`${SELECT} ORDER BY number`);
  }

  get(id: string): Floor {
    return found(this.#database.get<Floor>(`${SELECT} WHERE id = ?`, id), `floor ${id}`);
  }

  named(name: string): Floor {
    return found(this.#withName(name), `floor named "${name}"`);
  }

  mapVersion(id: string): number {
    return this.#database.get<{ map_version: number }>(
      'SELECT map_version FROM floors WHERE id = ?',
      id,
    )!.map_version;
  }

  map(id: string): FloorMap | null {
    const row = this.#mapRow(id);
    if (!row) return null;
    const lattice = JSON.parse(row.lattice) as Lattice;
    return {
      revision: row.revision,
      fingerprint: row.published && row.fingerprint,
      published: row.published && inflateGrid(lattice, row.published),
      known: inflateGrid(lattice, row.known),
    };
  }

  packedMap(id: string): PackedGrid | null {
    const row = this.#mapRow(this.get(id).id);
    if (!row) return null;
    return { ...(JSON.parse(row.lattice) as Lattice), cells: row.known.toString('base64') };
  }

  /** Stores what robots now know of a floor, and returns the map's new revision. */
  saveKnown(id: string, known: Grid): number {
    return this.#database.write(['floors'], () => {
      this.#database.run(
        `INSERT INTO maps (floor_id, version, revision, lattice, known)
         SELECT id, map_version, 1, ?, ? FROM floors WHERE id = ?
         ON CONFLICT DO UPDATE SET revision = revision + 1, lattice = excluded.lattice, known = excluded.known`,
        ...[latticeJson(known), deflateCells(known), id],
      );
      return this.get(id).mapRevision;
    });
  }

  /** Replaces a floor's published map by a corrected one in the same frame. */
  amend(id: string, map: Grid): void {
    const cells = deflateCells(map);
    this.#database.write(['floors'], () =>
      this.#database.run(
        `UPDATE maps SET revision = revision + 1, lattice = ?, fingerprint = ?, published = ?, known = ?
         WHERE floor_id = ? AND version = ?`,
        ...[latticeJson(map), fingerprint(map), cells, cells, id, this.mapVersion(id)],
      ),
    );
  }

  /** Takes in a map that SLAM is still making. Its unknown cells are then floor yet to be explored. */
  grow(id: string, map: Grid): void {
    const known = this.map(id)?.known;
    this.#database.write(['floors'], () => {
      this.saveKnown(id, known ? overlaid(known, map) : map);
      this.#database.run(
        'UPDATE maps SET published = NULL, fingerprint = NULL WHERE floor_id = ? AND version = ?',
        ...[id, this.mapVersion(id)],
      );
    });
  }

  hasPublishedMap(id: string): boolean {
    return Boolean(
      this.#database.get(
        `SELECT 1 FROM floors JOIN ${CURRENT_MAPS} WHERE id = ? AND published IS NOT NULL`,
        id,
      ),
    );
  }

  /** The floor of this name, made with no map if there is none. */
  ensure(name: string): Floor {
    return (
      this.#withName(name) ??
      this.#database.write(['floors'], () => this.get(this.#create(name, true)))
    );
  }

  /** Adds a floor. A floor that a robot brought with the same map only takes the name. */
  import(name: string, map: Grid): Floor {
    const same = this.#withMap(map);
    const namesake = this.#withName(name);
    if (namesake && namesake.id !== same?.id) {
      throw new Refusal('conflict', `The floor "${namesake.name}" already has another map.`);
    }
    if (same?.namedByOperator && !namesake) {
      throw new Refusal('conflict', `This map is already the floor "${same.name}".`);
    }
    return this.#database.write(
      ['floors', 'robots', 'places', 'doors', 'zones', 'help', 'dialogue'],
      () => {
        const id = same?.id ?? this.#create(name);
        if (!same) this.#publish(id, map);
        this.#database.run(
          'UPDATE floors SET name = ?, named_by_operator = 1 WHERE id = ?',
          name,
          id,
        );
        return this.get(id);
      },
    );
  }

  /** The floor that a robot is on, by its map or else its frame; a new floor if neither is known. */
  recognise(map: Grid | null, frame: PersistentFrame | null): string | null {
    if (!map && !frame) return null;
    const byMap = map && this.#withMap(map);
    // A floor that robots mapped by themselves takes the first map published in its frame.
    const byFrame = this.#database.get<Floor>(
      `SELECT id FROM floors LEFT JOIN ${CURRENT_MAPS} WHERE persistent_frame = ? AND (? OR published IS NULL)`,
      ...[frame?.id, Number(map === null)],
    );
    return this.#database.write(['floors'], () => {
      const id = (byMap ?? byFrame)?.id ?? this.#create(this.#unusedName(frame?.name ?? 'Floor'));
      if (map && !byMap) this.#publish(id, map);
      this.#database.run(
        'UPDATE floors SET persistent_frame = coalesce(persistent_frame, ?) WHERE id = ?',
        ...[frame?.id, id],
      );
      return id;
    });
  }

  /** The floor of a map that SLAM is making: the one that it was making before, or a new one. */
  recogniseGrowing(map: Grid, frame: PersistentFrame | null): string {
    const isContinued = ({ id }: Floor): boolean => {
      const known = this.hasPublishedMap(id) ? null : this.map(id)?.known;
      return known ? continues(known, map, 'strictly') : false;
    };
    return (
      this.recognise(null, frame) ??
      this.list().find(isContinued)?.id ??
      this.#database.write(['floors'], () => this.#create(this.#unusedName('Floor')))
    );
  }

  #create(name: string, namedByOperator = false): string {
    return this.#database.insert(
      'INSERT INTO floors (name, named_by_operator) VALUES (?, ?)',
      ...[name, Number(namedByOperator)],
    );
  }

  /** Makes a map the floor's present one. One that the floor had already stays, as an older version. */
  #publish(id: string, map: Grid): void {
    const { mapRevision } = this.get(id);
    const cells = deflateCells(map);
    this.#database.run(
      'UPDATE floors SET map_version = map_version + ? WHERE id = ?',
      Number(mapRevision > 0),
      id,
    );
    this.#database.run(
      'INSERT INTO maps SELECT id, map_version, ?, ?, ?, ?, ? FROM floors WHERE id = ?',
      ...[mapRevision + 1, latticeJson(map), fingerprint(map), cells, cells, id],
    );
  }

  #unusedName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.#withName(name); number++) name = `${wanted} ${number}`;
    return name;
  }

  #withName(name: string): Floor | undefined {
    return this.#database.get(`${SELECT} WHERE name = ?`, name);
  }

  #withMap(map: Grid) {
    return this.#database
      .all<{ id: string; name: string; namedByOperator: number; lattice: string }>(
        `SELECT id, name, named_by_operator AS namedByOperator, lattice
         FROM floors JOIN ${CURRENT_MAPS} WHERE fingerprint = ?`,
        fingerprint(map),
      )
      .find((row) => isSameLattice(JSON.parse(row.lattice) as Lattice, map));
  }

  #mapRow(id: string): MapRow | undefined {
    return this.#database.get(`SELECT maps.* FROM floors JOIN ${CURRENT_MAPS} WHERE id = ?`, id);
  }
}

const fingerprint = ({ cells }: Grid): string => hash('sha256', cells);

const latticeJson = ({ width, height, resolution, origin }: Lattice): string =>
  JSON.stringify({ width, height, resolution, origin });

/** Allows for the wire, where resolution is a float32 and yaw a quaternion. */
const isSameLattice = (a: Lattice, b: Lattice): boolean =>
  a.width === b.width &&
  Math.abs(a.resolution - b.resolution) < 1e-6 &&
  distance(a.origin, b.origin) < 1e-4 &&
  Math.abs(wrapAngle(a.origin.yaw - b.origin.yaw)) < 1e-5;
