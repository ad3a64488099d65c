import { Refusal } from '../api/errors.ts';
import type { Zone } from '../api/records.ts';
import type { Polygon } from '../geometry/polygon.ts';
import { found, type Database } from './database.ts';

const MAX_ZONES = 500;

/** Keep-out zones. The safety gate reads them for every command, so each floor's are kept at hand. */
export class Zones {
  readonly #database: Database;
  readonly #atHand = new Map<string, { changes: number; zones: Zone[] }>();

  constructor(database: Database) {
    this.#database = database;
  }

  list(): Zone[] {
    return this.#select('');
  }

  /** The same array for as long as no zone changes. */
  onFloor(floorId: string): readonly Zone[] {
    const changes = this.#database.changes('zones');
    if (this.#atHand.get(floorId)?.changes !== changes) {
      this.#atHand.set(floorId, { changes, zones: this.#select('WHERE floor_id = ?', floorId) });
    }
    return this.#atHand.get(floorId)!.zones;
  }

  add(floorId: string, name: string, corners: Polygon): Zone {
    if (this.onFloor(floorId).length >= MAX_ZONES) {
      throw new Refusal('too_large', `A floor takes at most ${MAX_ZONES} keep-out zones.`);
    }
    return this.#database.write(['zones'], () =>
      this.#get(
        this.#database.insert(
          'INSERT INTO zones (floor_id, name, corners) VALUES (?, ?, ?)',
          ...[floorId, name, JSON.stringify(corners)],
        ),
      ),
    );
  }

  remove(id: string): void {
    this.#database.write(['zones'], () =>
      this.#database.run('DELETE FROM zones WHERE id = ?', this.#get(id).id),
    );
  }

  #get(id: string): Zone {
    return found(this.#select('WHERE zones.id = ?', id)[0], `zone ${id}`);
  }

  #select(clauses: string, ...values: unknown[]): Zone[] {
    return this.#database
      .all<Omit<Zone, 'corners'> & { corners: string }>(
        `SELECT zones.id, floors.name AS floor, zones.name, corners
         FROM zones JOIN floors ON floors.id = floor_id ${clauses} ORDER BY zones.number`,
        ...values,
      )
      .map((row) => ({ ...row, corners: JSON.parse(row.corners) as Zone['corners'] }));
  }
}
