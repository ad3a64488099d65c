import type { Door as DoorRecord } from '../api/records.ts';
import { found, type Database } from './database.ts';

/** A removed door is kept, so that robots do not find it again. */
export interface Door extends Omit<DoorRecord, 'canOpen' | 'status'> {
  floorId: string;
  status: DoorRecord['status'] | 'removed';
}

type Fields = Pick<Door, 'from' | 'to' | 'name' | 'rmfName' | 'status' | 'state'>;
type Row = Omit<Door, 'from' | 'to'> & Record<'from_x' | 'from_y' | 'to_x' | 'to_y', number>;

const SELECT = `SELECT doors.id, floor_id AS floorId, floors.name AS floor, doors.name, rmf_name AS rmfName,
                  from_x, from_y, to_x, to_y, status, state, seen_at AS seenAt
                FROM doors JOIN floors ON floors.id = floor_id`;

export class Doors {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Of any status. */
  list(): Door[] {
    return this.#database.all<Row>(`${SELECT} ORDER BY doors.number`).map(toDoor);
  }

  onFloor(floorId: string): Door[] {
    return this.#database.all<Row>(`${SELECT} WHERE floor_id = ?`, floorId).map(toDoor);
  }

  get(id: string): Door {
    return toDoor(found(this.#database.get<Row>(`${SELECT} WHERE doors.id = ?`, id), `door ${id}`));
  }

  add(floorId: string, door: Omit<Fields, 'name' | 'rmfName'> & Partial<Fields>): Door {
    return this.#database.write(['doors'], () =>
      this.get(
        this.#database.insert(
          `INSERT INTO doors (from_x, from_y, to_x, to_y, name, rmf_name, status, state, seen_at, floor_id)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
          ...[...columns({ name: '', rmfName: null, ...door }), Date.now(), floorId],
        ),
      ),
    );
  }

  update(id: string, changes: Partial<Fields>): Door {
    const door = this.get(id);
    return this.#database.write(['doors'], () => {
      this.#database.run(
        `UPDATE doors SET from_x = ?, from_y = ?, to_x = ?, to_y = ?, name = ?, rmf_name = ?, status = ?,
           state = ?, seen_at = ? WHERE id = ?`,
        ...[...columns({ ...door, ...changes }), changes.state ? Date.now() : door.seenAt, id],
      );
      return this.get(id);
    });
  }
}

const columns = ({ from, to, name, rmfName, status, state }: Fields) => [
  ...[from.x, from.y, to.x, to.y],
  ...[name, rmfName, status, state],
];

const toDoor = ({ from_x, from_y, to_x, to_y, ...door }: Row): Door => ({
  ...door,
  from: { x: from_x, y: from_y },
  to: { x: to_x, y: to_y },
});
