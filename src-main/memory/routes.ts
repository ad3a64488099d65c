import type { Holdup } from '../api/insight-methods.ts';
import type { Route } from '../api/records.ts';
import { distanceToPath, pathLength, type Path } from '../geometry/path.ts';
import { distance, headingTo, type Point, type Pose } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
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
  /** The way over the stairs, unless the robot was carried. */
  stairs: Point[] | null;
}

export type NewHoldup = Pick<Holdup, 'taskId' | 'cause' | 'detail'> & Point & { floorId: string };

type Row = Omit<Route, 'points' | 'arrived'> & { arrived: number };
type RoutePoint = Point & { floorId: string; z: number };

const END_RADIUS = 1;
const SAME_HOLDUP = 2;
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

  /** Noted once for each task and spot, by its first cause, however often the robot tries again. */
  noteHoldup(holdup: NewHoldup): void {
    const earlier = this.#database.all<Point>(
      'SELECT x, y FROM holdups WHERE task_id = :taskId AND floor_id = :floorId',
      holdup,
    );
    if (earlier.some((spot) => distance(spot, holdup) < SAME_HOLDUP)) return;
    this.#database.write([], () =>
      this.#database.run(
        `INSERT INTO holdups (task_id, floor_id, x, y, cause, detail, held_at)
         VALUES (:taskId, :floorId, :x, :y, :cause, :detail, :now)`,
        { ...holdup, now: Date.now() },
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
    const ends = [from, to].map(({ x, y, floorId }) => ({ x, y, z: 0, floorId }));
    this.#addCrossing(ends, from.yaw, 0, seconds);
  }

  /** Routes both ways over stairs. Each point is on the floor that it is nearer to in height. */
  addStairs(fromFloorId: string, toFloorId: string, way: readonly Vector[]): void {
    const [first, last] = [way[0]!, way.at(-1)!];
    const points = way.map((point) => ({
      ...point,
      floorId: Math.abs(point.z - first.z) < Math.abs(point.z - last.z) ? fromFloorId : toFloorId,
    }));
    for (const route of [points, points.toReversed()])
      this.#addCrossing(route, headingTo(route[0]!, route[1]!), pathLength([first, ...way]), 0);
  }

  /** The first of the fewest crossings that lead from one floor to another. */
  crossingTowards(fromFloorId: string, goalFloorId: string): Crossing | undefined {
    const firstSteps = new Map<string, Crossing | undefined>([[fromFloorId, undefined]]);
    for (const [floorId, first] of firstSteps) {
      const onwards = this.#database.all<Omit<Crossing, 'stairs'> & Pick<Route, 'id' | 'metres'>>(
        `SELECT to_floor_id AS toFloorId, x, y, yaw, id, metres FROM floor_crossings
         JOIN routes ON id = route_id WHERE from_floor_id = ? ORDER BY number DESC`,
        floorId,
      );
      for (const { id, metres, ...crossing } of onwards) {
        if (firstSteps.has(crossing.toFloorId)) continue;
        const step = first ?? { ...crossing, stairs: metres > 0 ? this.#points(id) : null };
        firstSteps.set(crossing.toFloorId, step);
      }
    }
    return firstSteps.get(goalFloorId);
  }

  /** The newest routes that begin or end at a spot, and may leave its floor. */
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

  #addCrossing(points: RoutePoint[], yaw: number, metres: number, seconds: number): void {
    const [from, to] = [points[0]!, points.at(-1)!];
    this.#database.write([], () => {
      const id = this.#insert(null, points, metres, seconds, null);
      this.#database.run(
        'INSERT INTO floor_crossings VALUES (?, ?, ?, ?, ?, ?)',
        ...[id, from.floorId, to.floorId, from.x, from.y, yaw],
      );
    });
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
