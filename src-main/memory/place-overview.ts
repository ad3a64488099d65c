import type { Place } from '../api/records.ts';
import { boundsOf, type Bounds } from '../geometry/bounds.ts';
import type { Point } from '../geometry/pose.ts';
import type { Database } from './database.ts';
import { pacing } from './pace.ts';
import { readManyPlaces } from './place-rows.ts';
import { doubtedNumbers } from './staleness/doubted.ts';
import { Thinning } from './thinning.ts';

/** Places read in one step. */
const STRIP = 4000;
const EVERYWHERE = { left: -Infinity, right: Infinity, bottom: -Infinity, top: Infinity };
const IN_BOUNDS = `floor_id = :floorId AND status = 'active'
  AND x BETWEEN :left AND :right AND y BETWEEN :bottom AND :top`;

/** A floor's active places as a map needs them, from the index of positions and without holding up the console. */
export class PlaceOverview {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** On all floors. */
  count(): number {
    const sql = `SELECT count(*) AS count FROM places WHERE status = 'active'`;
    return this.#database.get<{ count: number }>(sql)!.count;
  }

  /** Null if the floor has no places. */
  async extent(floorId: string): Promise<Bounds | null> {
    const corners: Point[] = [];
    for await (const strip of this.#strips(floorId, EVERYWHERE)) {
      const box = this.#database.get<Bounds>(
        `SELECT min(x) AS left, max(x) AS right, min(y) AS bottom, max(y) AS top
         FROM places WHERE ${IN_BOUNDS} HAVING count(*) > 0`,
        strip,
      );
      if (box) corners.push({ x: box.left, y: box.bottom }, { x: box.right, y: box.top });
    }
    return corners.length > 0 ? boundsOf(corners, 0) : null;
  }

  /**
   * All the places within bounds or, if they are more than `limit`, an even spread of them. Doubtful
   * ones come first and landmarks last, and otherwise the newest first.
   */
  async within(floorId: string, bounds: Bounds, limit: number): Promise<Place[]> {
    const doubted = await doubtedNumbers(this.#database);
    const thinning = new Thinning(bounds, limit);
    const { side } = thinning;
    for await (const strip of this.#strips(floorId, bounds)) {
      // As lists of whole numbers, which cost a tenth of what rows do.
      const lists = this.#database.get<Record<string, string>>(
        `SELECT json_group_array(CAST(floor(x / :side) AS INTEGER)) AS columns,
           json_group_array(CAST(floor(y / :side) AS INTEGER)) AS rows,
           json_group_array(number) AS numbers, json_group_array(origin = 'landmark') AS landmarks
         FROM places WHERE ${IN_BOUNDS}`,
        { ...strip, side },
      )!;
      const [columns, rows, numbers, landmarks] = Object.values(lists).map(
        (list) => JSON.parse(list) as number[],
      ) as [number[], number[], number[], number[]];
      numbers.forEach((number, index) => {
        const rank = doubted.has(number) ? 0 : 1 + landmarks[index]!;
        thinning.offer({ column: columns[index]!, row: rows[index]!, number, rank });
      });
    }
    return readManyPlaces(this.#database, thinning.kept());
  }

  /** Cuts bounds from left to right into strips that share no place. */
  async *#strips(floorId: string, bounds: Bounds): AsyncGenerator<Bounds & { floorId: string }> {
    const pace = pacing();
    const firstAfter = (x: number, skipped: number): number =>
      this.#database.get<Point>(
        'SELECT x FROM places WHERE floor_id = ? AND x > ? ORDER BY x LIMIT 1 OFFSET ?',
        ...[floorId, x, skipped],
      )?.x ?? Infinity;
    for (let { left } = bounds; left <= bounds.right && left < Infinity;) {
      await pace();
      const right = Math.min(firstAfter(left, STRIP), bounds.right);
      yield { ...bounds, floorId, left, right };
      left = firstAfter(right, 0);
    }
  }
}
