import type { Place } from '../../api/records.ts';
import type { Point } from '../../geometry/pose.ts';
import type { Database } from '../database.ts';
import { completed, isSameSpot, type Survey } from './survey.ts';

/** As much of a place as a passing robot needs. */
export type Site = Pick<Place, 'id' | 'name' | 'x' | 'y'>;

/** A place keeps the surveys of this many spots, for when a move is undone. */
const SPOTS_KEPT = 3;

/** The landmarks of places. */
export class Surveys {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** That of the spot where a place is now, or failing that of a place there that was merged into it. */
  of(place: Site): Survey | undefined {
    const isHere = (survey: Survey): boolean => isSameSpot(survey, place);
    return (
      this.all(place.id).findLast(isHere) ??
      this.#database
        .all<{ id: string }>('SELECT id FROM places WHERE merged_into = ?', place.id)
        .flatMap(({ id }) => this.all(id))
        .findLast(isHere)
    );
  }

  /** The active places nearest to a spot. */
  sitesNear(floorId: string, { x, y }: Point, radius: number, limit: number): Site[] {
    return this.#database.all(
      `SELECT id, name, x, y FROM places WHERE floor_id = :floorId AND status = 'active'
         AND x BETWEEN :x - :radius AND :x + :radius AND y BETWEEN :y - :radius AND :y + :radius
       ORDER BY (x - :x) * (x - :x) + (y - :y) * (y - :y) LIMIT :limit`,
      { floorId, x, y, radius, limit },
    );
  }

  /** Fills in what a place's survey lacks. That alters nothing, so it is no entry of the journal. */
  learn(place: Site, fresh: Survey, { missed } = { missed: true }): void {
    const old = this.of(place);
    const survey = old ? completed(place.name, old, fresh, missed) : fresh;
    if (survey !== old) this.set(place.id, this.with(place.id, survey));
  }

  all(id: string): Survey[] {
    const sql = 'SELECT surveys FROM place_surveys WHERE place_id = ?';
    return JSON.parse(
      this.#database.get<{ surveys: string }>(sql, id)?.surveys ?? '[]',
    ) as Survey[];
  }

  /** A place's surveys, with this one in place of any other of its spot. */
  with(id: string, survey: Survey): Survey[] {
    const others = this.all(id).filter((other) => !isSameSpot(other, survey));
    return [...others, survey].slice(-SPOTS_KEPT);
  }

  set(id: string, surveys: readonly Survey[]): void {
    this.#database.write([], () =>
      this.#database.run(
        'INSERT OR REPLACE INTO place_surveys VALUES (?, ?)',
        ...[id, JSON.stringify(surveys)],
      ),
    );
  }
}
