import type { Route } from '../api/records.ts';
import { distanceToPath, pathLength, type Path } from '../geometry/path.ts';
import { distance, type Point, type Pose } from '../geometry/pose.ts';
import type { Database } from './database.ts';

export interface DrivenRoute {
  taskId: string;
  floorId: string;
  path: Path;
  /** Of the robot above the floor's frame. */
  z: number;
  seconds: number;
  /** Null if it arrived. */
  failure: string | null;
}

/** A spot where a way failed, and that no robot has driven through since. */
export interface Trouble extends Point {
  /** 1 when it has just happened. */
  weight: number;
}

/** Where a robot left one floor for another. */
export interface Crossing extends Pose {
  toFloorId: string;
}

type Row = Omit<Route, 'points' | 'arrived'> & { arrived: number };
type RoutePoint = Point & { floorId: string; z: number };

const END_RADIUS = 1;
const DAY = 86_400_000;
const TROUBLE = { halfLife: 7 * DAY, forgottenAfter: 35 * DAY, passedWithin: 0.6 };

/** The ways that robots have driven, and where those failed. */
export class Routes {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add({ taskId, floorId, path, z, seconds, failure }: DrivenRoute): void {
    this.#database.write([], () => {
      this.#insert(
        taskId,
        path.map(({ x, y }) => ({ x, y, z, floorId })),
        pathLength(path),
        seconds,
        failure,
      );
      const wasPassed = (spot: Point): boolean =>
        distanceToPath(spot, path) < TROUBLE.passedWithin &&
        [path[0]!, path.at(-1)!].every((end) => distance(end, spot) > TROUBLE.passedWithin);
      for (const { x, y } of this.troubles(floorId).filter(wasPassed)) {
        this.#database.run(
          'DELETE FROM route_failures WHERE floor_id = ? AND x = ? AND y = ?',
          floorId,
          x,
          y,
        );
      }
    });
  }

  noteTrouble(floorId: string, { x, y }: Point, cause: string): void {
    this.#database.write([], () =>
      this.#database.run(
        'INSERT INTO route_failures (floor_id, x, y, cause, failed_at) VALUES (?, ?, ?, ?, ?)',
        ...[floorId, x, y, cause, Date.now()],
      ),
    );
  }

  troubles(floorId: string): Trouble[] {
    const now = Date.now();
    return this.#database
      .all<Point & { at: number }>(
        'SELECT x, y, failed_at AS at FROM route_failures WHERE floor_id = ? AND failed_at > ?',
        ...[floorId, now - TROUBLE.forgottenAfter],
      )
      .map(({ x, y, at }) => ({ x, y, weight: 0.5 ** ((now - at) / TROUBLE.halfLife) }));
  }

  /** A route of two points that joins two floors, as a lift ride does. */
  addCrossing(
    from: Pose & { floorId: string },
    to: Point & { floorId: string },
    seconds: number,
  ): void {
    this.#database.write([], () => {
      const id = this.#insert(
        null,
        [from, to].map(({ x, y, floorId }) => ({ x, y, z: 0, floorId })),
        0,
        seconds,
        null,
      );
      this.#database.run(
        'INSERT INTO floor_crossings VALUES (?, ?, ?, ?, ?, ?)',
        ...[id, from.floorId, to.floorId, from.x, from.y, from.yaw],
      );
    });
  }

  /** The first of the fewest crossings that lead from one floor to another. */
  crossingTowards(fromFloorId: string, goalFloorId: string): Crossing | undefined {
    const firstSteps = new Map<string, Crossing | undefined>([[fromFloorId, undefined]]);
    for (const [floorId, first] of firstSteps) {
      const onwards = this.#database.all<Crossing>(
        'SELECT to_floor_id AS toFloorId, x, y, yaw FROM floor_crossings WHERE from_floor_id = ? ORDER BY rowid DESC',
        floorId,
      );
      for (const crossing of onwards) {
        if (!firstSteps.has(crossing.toFloorId))
          firstSteps.set(crossing.toFloorId, first ?? crossing);
      }
    }
    return firstSteps.get(goalFloorId);
  }

  /** The newest routes that begin or end at a spot. */
  touching(floorId: string, { x, y }: Point, limit: number): Route[] {
    return this.#database
      .all<Row>(
        `SELECT id, metres, seconds, arrived, failure, driven_at AS drivenAt FROM routes WHERE id IN (
           SELECT route_id FROM route_points WHERE is_end AND floor_id = :floorId
           AND x BETWEEN :x - :radius AND :x + :radius AND y BETWEEN :y - :radius AND :y + :radius
         ) ORDER BY number DESC LIMIT :limit`,
        { floorId, x, y, radius: END_RADIUS, limit },
      )
      .map((row) => ({ ...row, arrived: row.arrived === 1, points: this.#points(row.id) }));
  }

  #insert(
    taskId: string | null,
    points: RoutePoint[],
    metres: number,
    seconds: number,
    failure: string | null,
  ): string {
    const id = this.#database.insert(
      'INSERT INTO routes (task_id, metres, seconds, arrived, failure, driven_at) VALUES (?, ?, ?, ?, ?, ?)',
      ...[taskId, metres, seconds, Number(failure === null), failure, Date.now()],
    );
    points.forEach(({ floorId, x, y, z }, position) => {
      const isEnd = position === 0 || position === points.length - 1;
      this.#database.run(
        'INSERT INTO route_points VALUES (?, ?, ?, ?, ?, ?, ?)',
        id,
        position,
        floorId,
        x,
        y,
        z,
        Number(isEnd),
      );
    });
    return id;
  }

  #points(id: string): Route['points'] {
    return this.#database.all(
      `SELECT x, y, z, floors.name AS floor FROM route_points JOIN floors ON floors.id = floor_id
       WHERE route_id = ? ORDER BY position`,
      id,
    );
  }
}
