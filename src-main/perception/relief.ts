import { advance, between, distance, headingTo, type Point } from '../geometry/pose.ts';
import { rotate, type Vector } from '../geometry/transform.ts';
import { metresAt, type DepthView } from '../robot/robot.ts';
import { clearSeenThrough, FLOOR_HEIGHT, MAPPING_RANGE, sweep } from './mapping.ts';
import type { Terrain } from './terrain.ts';

const READ = { columns: 160, rows: 120 };
/** The least depth of a step. What rises more steeply than a climb in this much is no way up. */
const TREAD = 0.15;
/** Stairs are mapped this far above and below the robot, and so never into the next storey. */
const REACH = 1.3;
/** Two more steps, which no bed or sofa has. */
const FLIGHT = 0.35;
const BIN = 0.1;
/** What the camera sees this far under is no wall. */
const OVERHANG = 0.3;
/** Ground this far above or below the robot is on a flight. A navmesh floats up to 0.2 m over the floor. */
const FLIGHT_BEGINS = { up: 0.45, down: 0.6 };
const FLIGHT_WIDTH = 1.2;

/** Where a robot that can climb stands, and what it can step onto. All in metres. */
export interface Footing {
  floor: number;
  height: number;
  climb: number;
  isOnStairs: boolean;
}

interface Reading extends Vector {
  /** From the camera, over the floor. */
  range: number;
}

export interface Flight extends Point {
  kind: 'upstairs' | 'downstairs';
}

/** One column of a picture, read from the bottom up. */
interface Profile {
  /** The ground that the robot could drive over, nearest first. */
  ground: Reading[];
  obstacles: Reading[];
  /** The range at which that ground ends. */
  end: number;
}

/** Maps depth for a robot that climbs stairs. To `mapDepth`, all that is above the floor is in the way. */
export class Relief {
  /** The heights of raised ground. From close by, a level camera cannot see how it joins the floor. */
  readonly #treads = new Map<string, number>();
  /** What each camera last saw of flights. */
  readonly #flights = new Map<string, Record<Flight['kind'], Reading[]>>();

  /** A spot on the nearest flight in sight, each way. */
  get flights(): Flight[] {
    return (['upstairs', 'downstairs'] as const).flatMap((kind) => {
      const seen = [...this.#flights.values()].flatMap((view) => view[kind]);
      return seen.length > 0 ? { kind, ...middleOfNearest(seen) } : [];
    });
  }

  map(terrain: Terrain, view: DepthView, footing: Footing): void {
    const eye = view.transform.translation;
    const step = footing.climb + FLOOR_HEIGHT;
    const columns = columnsOf(view);
    const profiles = columns.map((column) => this.#profileOf(column, eye, footing));
    this.#flights.set(view.camera, flightsIn(columns, profiles, footing.floor));
    const treads = new Map(profiles.flatMap((profile) => treadsOf(profile, footing.floor)));
    treads.forEach((z, bin) => this.#treads.set(bin, z));

    clearSeenThrough(terrain, view);
    if (treads.size > 0)
      terrain.clearObstacles(eye, MAPPING_RANGE, (surface) => isOn(treads, surface, step));
    for (const { obstacles, end } of profiles) {
      // Seen from the side, a flight is in the way only at its edge.
      const isInTheWay = (it: Reading): boolean =>
        it.range <= MAPPING_RANGE && (it.range < end + BIN || !isOn(this.#treads, it, step));
      for (const { x, y, z } of obstacles.filter(isInTheWay)) terrain.markObstacle({ x, y, z });
    }
    for (const { ground, end } of profiles) {
      const last = ground.at(-1)!;
      const free = Math.min(end - terrain.known.resolution, last.range, MAPPING_RANGE);
      if (free > 0) sweep(terrain, eye, advance(eye, headingTo(eye, last), free));
    }
  }

  #profileOf(column: Reading[], eye: Point, footing: Footing): Profile {
    const { floor, climb, isOnStairs } = footing;
    const step = climb + FLOOR_HEIGHT;
    const feet = { x: eye.x, y: eye.y, z: floor, range: 0 };
    const [first] = column;
    if (first && first.z > floor + step && first.z < floor + step + first.range) {
      // The stairs may begin under the camera's view.
      const raised = follow(column, [feet, { ...first, range: first.range - 2 * TREAD }], footing);
      const goesOnUp = raised.ground.some(
        ({ z, range }) => z > first.z + FLIGHT && range < raised.end - BIN,
      );
      if (isOnStairs || goesOnUp || isOn(this.#treads, first, step)) return raised;
    }
    return follow(column, [feet], footing);
  }
}

function follow(column: Reading[], ground: Reading[], footing: Footing): Profile {
  const { floor, height, climb, isOnStairs } = footing;
  const step = climb + FLOOR_HEIGHT;
  const obstacles: Reading[] = [];
  let end = Infinity;
  /** How far the camera sees at a lower level. */
  let seenBelow = 0;
  for (const reading of column) {
    const { z, range } = reading;
    const before = ground.findLast((it) => it.range <= range - TREAD) ?? ground[0]!;
    const furthest = ground.at(-1)!.range;
    const rise = z - before.z;
    // From the top of a flight, the ceiling over its foot is at the robot's own height.
    if (rise > height || (isOnStairs && rise > 0 && range < seenBelow - OVERHANG)) continue;
    if (rise > step) {
      end = Math.min(end, range);
      // The rest of an upright surface falls in the same cell, which keeps its highest point.
      if (Math.abs((obstacles.at(-1)?.range ?? Infinity) - range) < 0.005) obstacles.pop();
      obstacles.push(reading);
    } else if (rise < -step) {
      end = Math.min(end, furthest);
      seenBelow = Math.max(seenBelow, range);
    } else if (Math.abs(z - floor) > REACH) {
      break;
    } else if (range < end && range > furthest - TREAD / 2) {
      ground.push({ ...reading, range: Math.max(range, furthest) });
    }
  }
  return { ground, obstacles, end };
}

/** A level camera sees the treads of a flight that goes up, but only the well of one that goes down. */
function flightsIn(columns: Reading[][], profiles: Profile[], floor: number) {
  const isUp = ({ z }: Reading): boolean => z > floor + FLIGHT_BEGINS.up;
  const isDown = ({ z }: Reading): boolean => z < floor - FLIGHT_BEGINS.down && z > floor - REACH;
  const isNear = ({ range }: Reading): boolean => range < MAPPING_RANGE;
  return {
    upstairs: profiles.flatMap(clearOfWalls).filter((it) => isUp(it) && isNear(it)),
    downstairs: columns.flatMap((column) => column.filter((it) => isDown(it) && isNear(it))),
  };
}

/** After the robot's feet, the first ground in view may be a near wall, and the last a far one's foot. */
const clearOfWalls = ({ ground: [, , ...beyond], end }: Profile): Reading[] =>
  beyond.filter(({ range }) => range < end - BIN);

function middleOfNearest(readings: Reading[]): Point {
  const nearest = readings.reduce((best, it) => (it.range < best.range ? it : best));
  const around = readings.filter((it) => distance(it, nearest) < FLIGHT_WIDTH);
  const middle = (axis: 'x' | 'y'): number => {
    const values = around.map((it) => it[axis]).sort((a, b) => a - b);
    return (values[0]! + values.at(-1)!) / 2;
  };
  return { x: middle('x'), y: middle('y') };
}

const binOf = ({ x, y }: Point): string => `${Math.floor(x / BIN)} ${Math.floor(y / BIN)}`;

const isOn = (treads: Map<string, number>, point: Vector, step: number): boolean =>
  point.z <= (treads.get(binOf(point)) ?? -Infinity) + step;

/** The foot of a wall is as low as a step, and is no tread. */
const treadsOf = ({ ground, end }: Profile, floor: number): [string, number][] =>
  ground.flatMap((from, i) => {
    const to = ground[i + 1];
    if (!to || from.z < floor + 2 * FLOOR_HEIGHT || from.range > end - BIN) return [];
    const count = Math.ceil((2 * distance(from, to)) / BIN) || 1;
    return Array.from({ length: count }, (_, k): [string, number] => [
      binOf(between(from, to, k / count)),
      from.z,
    ]);
  });

function columnsOf(view: DepthView): Reading[][] {
  const { width, height, fx, fy, cx, cy } = view.intrinsics;
  const { translation: eye, rotation } = view.transform;
  const right = rotate(rotation, { x: 1, y: 0, z: 0 });
  const down = rotate(rotation, { x: 0, y: 1, z: 0 });
  const ahead = rotate(rotation, { x: 0, y: 0, z: 1 });
  const columns: Reading[][] = [];
  for (let column = 0; column < width; column += Math.ceil(width / READ.columns)) {
    const across = (column - cx) / fx;
    const readings: Reading[] = [];
    for (let row = height - 1; row >= 0; row -= Math.ceil(height / READ.rows)) {
      const metres = metresAt(view, column, row);
      const below = (row - cy) / fy;
      const x = (ahead.x + right.x * across + down.x * below) * metres;
      const y = (ahead.y + right.y * across + down.y * below) * metres;
      const z = (ahead.z + right.z * across + down.z * below) * metres;
      const range = Math.sqrt(x * x + y * y);
      if (metres > 0) readings.push({ x: eye.x + x, y: eye.y + y, z: eye.z + z, range });
    }
    columns.push(readings);
  }
  return columns;
}
