import type { Door } from '../api/records.ts';
import { found, type Database } from './database.ts';

type Row = Omit<Door, 'from' | 'to'> & Record<'from_x' | 'from_y' | 'to_x' | 'to_y', number>;
type Seen = Pick<Door, 'from' | 'to' | 'state'>;

const SELECT = `SELECT doors.id, floors.name AS floor, from_x, from_y, to_x, to_y, state, seen_at AS seenAt
                FROM doors JOIN floors ON floors.id = floor_id`;

export class Doors {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): Door[] {
    return this.#database.all<Row>(`${SELECT} ORDER BY doors.number`).map(toDoor);
  }

  onFloor(floorId: string): Door[] {
    return this.#database.all<Row>(`${SELECT} WHERE floor_id = ?`, floorId).map(toDoor);
  }

  get(id: string): Door {
    return toDoor(found(this.#database.get<Row>(`${SELECT} WHERE doors.id = ?`, id), `door ${id}`));
  }

  add(floorId: string, door: Seen): void {
    this.#database.write(['doors'], () =>
      this.#database.run(
        `INSERT INTO doors (from_x, from_y, to_x, to_y, state, seen_at, floor_id)
         VALUES (?, ?, ?, ?, ?, ?, ?)`,
        ...columns(door),
        floorId,
      ),
    );
  }

  update(id: string, door: Seen): void {
    this.#database.write(['doors'], () =>
      this.#database.run(
        'UPDATE doors SET from_x = ?, from_y = ?, to_x = ?, to_y = ?, state = ?, seen_at = ? WHERE id = ?',
        ...columns(door),
        id,
      ),
    );
  }
}

const columns = ({ from, to, state }: Seen) => [from.x, from.y, to.x, to.y, state, Date.now()];

const toDoor = ({ from_x, from_y, to_x, to_y, ...door }: Row): Door => ({
  ...door,
  from: { x: from_x, y: from_y },
  to: { x: to_x, y: to_y },
});
