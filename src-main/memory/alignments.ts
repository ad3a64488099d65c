import type { Alignment } from '../api/curation.ts';
import type { PackedGrid } from '../api/records.ts';
import { deflatedOf, digestOf } from '../geometry/digest.ts';
import type { Grid, Lattice } from '../geometry/grid.ts';
import { poseFromFrame, type Pose } from '../geometry/pose.ts';
import { found, type Database } from './database.ts';
import type { Journal } from './journal.ts';
import { hasLattice, latticeJson, type MapKey } from './maps.ts';

/** Where a robot's map frame lies on a floor, and which of the floor's maps it goes by. */
export interface Localisation extends MapKey {
  transform: Pose;
}

export interface Fit extends Pick<Alignment, 'transform' | 'agreement' | 'reason'> {
  floorId: string;
}

export interface AlignmentState extends Fit, Pick<Alignment, 'status' | 'isAutomatic'> {
  mapVersion: number | null;
}

export interface StoredAlignment extends Alignment, AlignmentState {
  /** Of a map that SLAM is still making, which is no version of the floor's. */
  isGrowing: boolean;
}

type Flag = 'isAutomatic' | 'isFloorMap' | 'isGrowing';
type Row = Omit<StoredAlignment, Flag | 'transform'> & Record<Flag, number> & { transform: string };

const SELECT = `SELECT alignments.id, source, status, floor_id AS floorId, floors.name AS floor, transform, agreement,
                  reason, is_automatic AS isAutomatic, is_growing AS isGrowing, alignments.map_version AS mapVersion,
                  NOT is_growing AND alignments.map_version IS floors.map_version AS isFloorMap, created_at AS createdAt
                FROM alignments JOIN floors ON floors.id = floor_id`;
const ACCEPTED_LISTED = 20;

/** A map moved into a floor's frame. No cell is resampled, so no doorway narrows. */
export const placed = (map: Grid, transform: Pose): Grid => ({
  ...map,
  origin: poseFromFrame(transform, map.origin),
});

/** The maps that came in another frame than their floor's, each kept as it came. */
export class Alignments {
  /** Only inside `journal.record`. */
  readonly change: (id: string, changes: Partial<AlignmentState>) => void;
  readonly #database: Database;

  /** `onRolledBack` is part of the change that takes an acceptance back. */
  constructor(database: Database, journal: Journal, onRolledBack: (was: StoredAlignment) => void) {
    this.#database = database;
    const read = (id: string): AlignmentState => {
      const { status, floorId, mapVersion, transform, agreement, reason, isAutomatic } =
        this.get(id);
      return { status, floorId, mapVersion, transform, agreement, reason, isAutomatic };
    };
    this.change = journal.track<AlignmentState>('alignment', {
      read,
      write: (id, changes) => {
        const was = this.get(id);
        this.#write(id, { ...read(id), ...changes });
        if (was.status === 'accepted' && changes.status === 'pending') onRolledBack(was);
      },
    });
  }

  find(id: string): StoredAlignment | undefined {
    return this.#select('WHERE alignments.id = ?', id)[0];
  }

  get(id: string): StoredAlignment {
    return found(this.find(id), `alignment ${id}`);
  }

  list(): StoredAlignment[] {
    return this.#select(
      `WHERE status = 'pending' OR alignments.number IN (
         SELECT number FROM alignments WHERE status = 'accepted' ORDER BY number DESC LIMIT ${ACCEPTED_LISTED}
       ) ORDER BY alignments.number DESC`,
    );
  }

  ofMap(map: Grid): StoredAlignment | undefined {
    const row = this.#database
      .all<{ id: string; lattice: string }>(
        'SELECT id, lattice FROM alignments WHERE fingerprint = ? AND NOT is_growing',
        digestOf(map).fingerprint,
      )
      .find(({ lattice }) => hasLattice(lattice, map));
    return row && this.get(row.id);
  }

  packedMap(id: string): PackedGrid {
    const row = this.#database.get<{ lattice: string; cells: Buffer }>(
      'SELECT lattice, cells FROM alignments WHERE id = ?',
      id,
    );
    const { lattice, cells } = found(row, `alignment ${id}`);
    return { ...(JSON.parse(lattice) as Lattice), cells: cells.toString('base64') };
  }

  /** A pending alignment. A robot's growing map has only one, which follows it. */
  propose(
    source: string,
    map: Grid,
    isGrowing: boolean,
    { floorId, transform, agreement, reason }: Fit,
  ): StoredAlignment {
    const values = {
      ...{
        source,
        floorId,
        agreement,
        reason,
        transform: JSON.stringify(transform),
        now: Date.now(),
      },
      ...{
        isGrowing: Number(isGrowing),
        fingerprint: digestOf(map).fingerprint,
        lattice: latticeJson(map),
        cells: deflatedOf(map),
      },
    };
    return this.#database.write(['alignments'], () => {
      const updated = this.#database.get<{ id: string }>(
        `UPDATE alignments SET fingerprint = :fingerprint, lattice = :lattice, cells = :cells, floor_id = :floorId,
           transform = :transform, agreement = :agreement, reason = :reason
         WHERE :isGrowing AND is_growing AND source = :source AND status = 'pending' RETURNING id`,
        values,
      );
      return this.get(
        updated?.id ??
          this.#database.insert(
            `INSERT INTO alignments (source, is_growing, fingerprint, lattice, cells, status, floor_id, transform,
               agreement, reason, is_automatic, created_at)
             VALUES (:source, :isGrowing, :fingerprint, :lattice, :cells, 'pending', :floorId, :transform,
               :agreement, :reason, 1, :now)`,
            values,
          ),
      );
    });
  }

  discard(id: string): void {
    this.#database.write(['alignments'], () =>
      this.#database.run('DELETE FROM alignments WHERE id = ?', id),
    );
  }

  #write(id: string, { transform, isAutomatic, ...state }: AlignmentState): void {
    this.#database.write(['alignments'], () =>
      this.#database.run(
        `UPDATE alignments SET status = :status, floor_id = :floorId, map_version = :mapVersion, transform = :transform,
           agreement = :agreement, reason = :reason, is_automatic = :isAutomatic WHERE id = :id`,
        { ...state, id, transform: JSON.stringify(transform), isAutomatic: Number(isAutomatic) },
      ),
    );
  }

  #select(clauses: string, ...values: unknown[]): StoredAlignment[] {
    return this.#database.all<Row>(`${SELECT} ${clauses}`, ...values).map((row) => ({
      ...row,
      transform: JSON.parse(row.transform) as Pose,
      isAutomatic: row.isAutomatic === 1,
      isFloorMap: row.isFloorMap === 1,
      isGrowing: row.isGrowing === 1,
    }));
  }
}
