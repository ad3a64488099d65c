import type { Route } from '../api/records.ts';
import { pathLength, type Path } from '../geometry/path.ts';
import type { Point } from '../geometry/pose.ts';
import type { Database } from './database.ts';

export interface DrivenRoute {
  taskId: string;
  floorId: string;
  path: Path;
  /** Of the robot above the floor's frame. */
  z: number;
  seconds: number;
  arrived: boolean;
}

type Row = Omit<Route, 'points' | 'arrived'> & { arrived: number };

const END_RADIUS = 1;

export class Routes {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add({ taskId, floorId, path, z, seconds, arrived }: DrivenRoute): void {
    this.#database.write([], () => {
      const id = this.#database.insert(
        'INSERT INTO routes (task_id, metres, seconds, arrived, driven_at) VALUES (?, ?, ?, ?, ?)',
        ...[taskId, pathLength(path), seconds, Number(arrived), Date.now()],
      );
      path.forEach(({ x, y }, position) => {
        const isEnd = position === 0 || position === path.length - 1;
        this.#database.run(
          'INSERT INTO route_points VALUES (?, ?, ?, ?, ?, ?, ?)',
          ...[id, position, floorId, x, y, z, Number(isEnd)],
        );
      });
    });
  }

  /** The newest routes that begin or end at a spot. */
  touching(floorId: string, { x, y }: Point, limit: number): Route[] {
    return this.#database
      .all<Row>(
        `SELECT id, metres, seconds, arrived, driven_at AS drivenAt FROM routes WHERE id IN (
           SELECT route_id FROM route_points WHERE is_end AND floor_id = :floorId
           AND x BETWEEN :x - :radius AND :x + :radius AND y BETWEEN :y - :radius AND :y + :radius
         ) ORDER BY number DESC LIMIT :limit`,
        { floorId, x, y, radius: END_RADIUS, limit },
      )
      .map((row) => ({ ...row, arrived: row.arrived === 1, points: this.#points(row.id) }));
  }

  #points(id: string): Route['points'] {
    return this.#database.all(
      `SELECT x, y, z, floors.name AS floor FROM route_points JOIN floors ON floors.id = floor_id
       WHERE route_id = ? ORDER BY position`,
      id,
    );
  }
}
