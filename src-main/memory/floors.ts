import type { Changed } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import type { Floor } from '../api/records.ts';
import { found, type Database } from './database.ts';
import type { Journal } from './journal.ts';
import type { MapKey } from './maps.ts';

/** A map frame that is the same on every connection, as a simulator's is. */
export interface PersistentFrame {
  id: string;
  name: string;
}

export interface Storey {
  id: string;
  elevation: number;
}

/** Metres above or below a storey's elevation, past which a robot is on stairs. */
export const SAME_STOREY = 0.35;

interface FloorState {
  name: string;
  namedByOperator: number;
  /** Of the map that the floor is shown by. */
  mapVersion: number;
}

const SELECT = 'SELECT id, name, map_revision AS mapRevision FROM floors';

/** A floor is a frame that never moves, whatever maps come and go in it. */
export class Floors {
  /** Only inside `journal.record`. */
  readonly change: (id: string, changes: Partial<FloorState>) => void;
  readonly #database: Database;
  readonly #journal: Journal;

  constructor(database: Database, journal: Journal) {
    this.#database = database;
    this.#journal = journal;
    this.change = journal.track<FloorState>('floor', {
      read: (id) => this.#state(id),
      write: (id, changes) => this.#write(id, { ...this.#state(id), ...changes }),
    });
  }

  list(): Floor[] {
    return this.#database.all(`${SELECT} ORDER BY number`);
  }

  get(id: string): Floor {
    return found(this.#database.get<Floor>(`${SELECT} WHERE id = ?`, id), `floor ${id}`);
  }

  find(name: string): Floor | undefined {
    return this.#database.get(`${SELECT} WHERE name = ?`, name);
  }

  named(name: string): Floor {
    return found(this.find(name), `floor named "${name}"`);
  }

  /** The map that a floor is shown by. */
  mapOf(floorId: string): MapKey {
    return { floorId, mapVersion: this.#state(floorId).mapVersion };
  }

  isNamedByOperator(id: string): boolean {
    return this.#state(id).namedByOperator === 1;
  }

  /** The floor of this name, made with no map if there is none. */
  ensure(name: string): Floor {
    return this.find(name) ?? this.#create(name, true);
  }

  /** A new floor that nobody has named. */
  add(frame: PersistentFrame | null): Floor {
    const wanted = frame?.name ?? 'Floor';
    let name = wanted;
    for (let number = 2; this.find(name); number++) name = `${wanted} ${number}`;
    const floor = this.#create(name, false);
    if (frame) this.claimFrame(floor.id, frame);
    return floor;
  }

  inFrame({ id }: PersistentFrame): Floor | undefined {
    return this.#database.get(`${SELECT} WHERE persistent_frame = ?`, id);
  }

  storeyAt({ id }: PersistentFrame, elevation: number): Storey | undefined {
    return this.#database.get(
      `SELECT id, elevation FROM floors WHERE persistent_frame = :id AND abs(elevation - :elevation) <= :within
       ORDER BY abs(elevation - :elevation)`,
      { id, elevation, within: SAME_STOREY },
    );
  }

  addStorey(frame: PersistentFrame, elevation: number): Storey {
    return this.#database.write(['floors'], () => {
      const height = (Math.round(10 * elevation) / 10 + 0).toFixed(1);
      const { id } = this.add({ ...frame, name: `${frame.name} at ${height} m` });
      const sql = 'UPDATE floors SET persistent_frame = ?, elevation = ? WHERE id = ?';
      this.#database.run(sql, frame.id, elevation, id);
      return { id, elevation };
    });
  }

  /** Null unless it is a storey. */
  elevationOf(id: string): number | null {
    const sql = 'SELECT elevation FROM floors WHERE id = ?';
    return this.#database.get<Storey>(sql, id)?.elevation ?? null;
  }

  /** Notes that a persistent frame is a floor's own, unless either has a partner already. */
  claimFrame(id: string, frame: PersistentFrame): void {
    if (this.inFrame(frame)) return;
    this.#database.write([], () =>
      this.#database.run(
        'UPDATE floors SET persistent_frame = coalesce(persistent_frame, ?) WHERE id = ?',
        frame.id,
        id,
      ),
    );
  }

  rename(id: string, name: string, author: string): Floor & Changed {
    const summary = `Renamed the floor "${this.get(id).name}", now "${name}"`;
    const { changeId } = this.#journal.record(author, summary, () =>
      this.change(id, { name, namedByOperator: 1 }),
    );
    return { ...this.get(id), changeId };
  }

  #create(name: string, isNamedByOperator: boolean): Floor {
    return this.#database.write(['floors'], () =>
      this.get(
        this.#database.insert(
          'INSERT INTO floors (name, named_by_operator) VALUES (?, ?)',
          name,
          Number(isNamedByOperator),
        ),
      ),
    );
  }

  #state(id: string): FloorState {
    const sql =
      'SELECT name, named_by_operator AS namedByOperator, map_version AS mapVersion FROM floors WHERE id = ?';
    return found(this.#database.get<FloorState>(sql, id), `floor ${id}`);
  }

  #write(id: string, state: FloorState): void {
    const namesake = this.find(state.name);
    if (namesake && namesake.id !== id)
      throw new Refusal('conflict', `There is a floor "${namesake.name}" already.`);
    // Every record gives its floor by name.
    const topics = [
      'floors',
      'robots',
      'places',
      'review',
      'doors',
      'zones',
      'alignments',
      'help',
      'dialogue',
    ] as const;
    this.#database.write([...topics], () =>
      this.#database.run(
        `UPDATE floors SET name = :name, named_by_operator = :namedByOperator, map_version = :mapVersion,
           map_revision = map_revision + (map_version != :mapVersion) WHERE id = :id`,
        { ...state, id },
      ),
    );
  }
}
