import type { Point } from '../geometry/pose.ts';
import type { Sighting } from '../perception/sightings.ts';
import type { Database } from './database.ts';

/** A sighting that has outlived its task: `O1`, `O2`… */
export type Thing = Sighting & { seenAt: number };

/** Sightings of one kind this near to each other, along both axes, are of one thing. */
const SAME_THING = 0.5;

interface Row {
  number: number;
  sighting: string;
  seenAt: number;
}

const SELECT = 'SELECT number, sighting, seen_at AS seenAt FROM things';

const thingOf = ({ number, sighting, seenAt }: Row): Thing => ({
  ...(JSON.parse(sighting) as Sighting),
  id: `O${number}`,
  seenAt,
});

/** Where robots last saw each piece of furniture. Like the map, it is kept by the harness alone. */
export class Things {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  find(floorId: string, id: string): Thing | undefined {
    const sql = `${SELECT} WHERE number = ? AND floor_id = ?`;
    const row = this.#database.get<Row>(sql, /^O(\d+)$/.exec(id)?.[1] ?? null, floorId);
    return row && thingOf(row);
  }

  kindsOn(floorId: string): string[] {
    return this.#database
      .all<Pick<Thing, 'kind'>>('SELECT DISTINCT kind FROM things WHERE floor_id = ?', floorId)
      .map(({ kind }) => kind);
  }

  nearest(floorId: string, kind: string, { x, y }: Point, limit: number): Thing[] {
    const sql = `${SELECT} WHERE floor_id = :floorId AND kind = :kind
                 ORDER BY (x - :x) * (x - :x) + (y - :y) * (y - :y) LIMIT :limit`;
    return this.#database.all<Row>(sql, { floorId, kind, x, y, limit }).map(thingOf);
  }

  /** Each takes the place of whatever was stored of its kind where it stands. */
  note(floorId: string, sightings: readonly Sighting[]): void {
    this.#database.write([], () => {
      for (const { kind, x, y, width } of sightings) {
        this.#database.run(
          `DELETE FROM things WHERE floor_id = :floorId AND kind = :kind
             AND x BETWEEN :x - :reach AND :x + :reach AND abs(y - :y) <= :reach`,
          { floorId, kind, x, y, reach: Math.max(SAME_THING, width / 2) },
        );
      }
      for (const sighting of sightings) {
        this.#database.run(
          'INSERT INTO things (floor_id, kind, x, y, sighting, seen_at) VALUES (?, ?, ?, ?, ?, ?)',
          ...[floorId, sighting.kind, sighting.x, sighting.y, JSON.stringify(sighting), Date.now()],
        );
      }
    });
  }

  forget(id: string): void {
    this.#database.write([], () =>
      this.#database.run('DELETE FROM things WHERE number = ?', id.slice(1)),
    );
  }
}
