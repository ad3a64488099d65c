import { CostMap, OPEN, SOLID, UNSEEN, type Ground } from '../geometry/cost-map.ts';
import {
  cellAt,
  cellCentre,
  cellsWithin,
  filledGrid,
  FREE,
  OCCUPIED,
  UNKNOWN,
  type Grid,
} from '../geometry/grid.ts';
import { samplePath, type Path } from '../geometry/path.ts';
import { distance, headingTo, intoFrame, type Point } from '../geometry/pose.ts';
import { cornersOf, covers, latticeAround, regrid } from '../geometry/regrid.ts';
import type { Vector } from '../geometry/transform.ts';

/** The line across a doorway. */
export interface Threshold {
  from: Point;
  to: Point;
}

/** Doors that a path may cross because somebody can open them, and doors that it may not. */
export interface Doorways {
  passable: readonly Threshold[];
  barred: readonly Threshold[];
}

const LEARNT_RESOLUTION = 0.05;
/** A map without a published one keeps this much room around the robot, and grows in such strides. */
const GROWTH = 8;
/** A reading this close to a wall of the published map is that wall, and must not narrow a passage. */
const WALL_SLACK = 0.03;
const WALL_PROBES = [-1, 1].flatMap((x) =>
  [-1, 1].map((y) => [x * WALL_SLACK, y * WALL_SLACK] as const),
);
/** Half the thickness of a door, with its handles and the error in placing it. */
const DOOR_DEPTH = 0.14;

const isOccupied = (occupancy: number): boolean => occupancy >= 50;

/**
 * The floor as one robot knows it during one task: the stored map, what it has added to that, and
 * the obstacles that it has seen itself. Obstacles never change a published map's known cells, so
 * yesterday's trolley does not close a corridor today.
 */
export class Terrain {
  known: Grid;
  costs: CostMap;
  /** Rises whenever `costs` changes. */
  revision = 0;
  hasUnsavedCells = false;
  readonly #published: Grid | null;
  #seen: Grid;
  /** For each cell with an obstacle, a point on its surface: it is gone when we see past that point. */
  #obstacles = new Map<number, Vector>();
  #doorways: Doorways = { passable: [], barred: [] };
  #doorCells = new Map<number, Ground>();

  constructor(map: { known: Grid; published: Grid | null } | null, robot: Point) {
    const anchor = { width: 1, height: 1, resolution: LEARNT_RESOLUTION };
    const origin = { x: 0, y: 0, yaw: 0 };
    this.known =
      map?.known ?? filledGrid(latticeAround({ ...anchor, origin }, [robot], 2 * GROWTH), UNKNOWN);
    this.#published = map?.published ?? null;
    this.#seen = filledGrid(this.known, 0);
    this.costs = new CostMap(this.known, (occupancy) => this.#groundOf(occupancy));
    this.makeRoomFor(robot);
  }

  get hasPublishedMap(): boolean {
    return this.#published !== null;
  }

  hasSeen(cell: number): boolean {
    return this.#seen.cells[cell] === 1;
  }

  /** The cost map as it would be with none of this task's obstacles in it. */
  unobstructedCosts(): CostMap {
    const costs = new CostMap(this.#published ?? this.known, (value) => this.#groundOf(value));
    for (const [cell, ground] of this.#doorCells) costs.set(cell, ground);
    return costs;
  }

  /** Grows a map of the robots' own making until there is room around a point. */
  makeRoomFor(point: Point): void {
    if (this.#published || covers(this.known, latticeAround(this.known, [point], GROWTH))) return;
    this.#growOver(cornersOf(latticeAround(this.known, [point], 2 * GROWTH)));
  }

  /** Takes what other robots have stored for every cell that this one has not seen itself. */
  adopt(stored: Grid): void {
    if (!covers(this.known, stored)) this.#growOver(cornersOf(stored));
    regrid(stored, this.known).cells.forEach((value, cell) => {
      if (value !== UNKNOWN && !this.hasSeen(cell)) this.#learn(cell, value);
    });
  }

  markFree(cell: number): void {
    if (this.hasSeen(cell)) return;
    this.#seen.cells[cell] = 1;
    this.#learn(cell, FREE);
  }

  markObstacle(point: Vector): void {
    const cell = this.#obstacleCell(point);
    if (cell < 0) return;
    const held = this.#obstacles.get(cell);
    // The highest point stays in a level camera's view for longest as the robot comes closer.
    if (!held || point.z > held.z) this.#obstacles.set(cell, point);
    if (held) return;
    this.#seen.cells[cell] = 1;
    this.#learn(cell, OCCUPIED);
    this.#refresh(cell);
  }

  /** Forgets the obstacles within `range` of a spot for which `isGone` holds. */
  clearObstacles(spot: Point, range: number, isGone: (surface: Vector) => boolean): void {
    const { x, y } = spot;
    // forEach, since a for-of would make a pair for each of thousands of cells, many times a second.
    this.#obstacles.forEach((surface, cell) => {
      if ((surface.x - x) ** 2 + (surface.y - y) ** 2 > range ** 2 || !isGone(surface)) return;
      this.#obstacles.delete(cell);
      this.#learn(cell, FREE);
      this.#refresh(cell);
    });
  }

  /** Doubts old obstacles along a way that was once driven, until the robot sees them again. */
  reopen(route: Path, radius: number): void {
    for (const point of samplePath(route, radius / 2)) {
      for (const cell of cellsWithin(this.known, point, radius)) {
        if (!this.hasSeen(cell) && isOccupied(this.known.cells[cell]!)) this.#learn(cell, UNKNOWN);
      }
    }
  }

  setDoorways(doorways: Doorways): void {
    const before = this.#doorCells;
    this.#doorways = doorways;
    this.#doorCells = new Map();
    for (const cell of doorways.passable.flatMap((door) => this.#cellsOf(door))) {
      if (!this.#isPublishedWall(cell)) this.#doorCells.set(cell, OPEN);
    }
    for (const cell of doorways.barred.flatMap((door) => this.#cellsOf(door))) {
      this.#doorCells.set(cell, SOLID);
    }
    for (const cell of [...before.keys(), ...this.#doorCells.keys()]) this.#refresh(cell);
  }

  /** What the robot has seen of a doorway during this task. */
  doorState({ from, to }: Threshold): 'open' | 'closed' | 'unseen' {
    const awayFromFrame = (point: Point): boolean =>
      Math.min(distance(point, from), distance(point, to)) > DOOR_DEPTH;
    const spots = [...samplePath([from, to], 0.05)]
      .filter(awayFromFrame)
      .map((point) => [...cellsWithin(this.known, point, DOOR_DEPTH * 0.7)]);
    const share = (test: (cell: number) => boolean): number =>
      spots.filter((cells) => cells.some(test)).length / spots.length;
    if (share((cell) => this.#obstacles.has(cell)) > 0.3) return 'closed';
    return share((cell) => this.hasSeen(cell)) > 0.7 ? 'open' : 'unseen';
  }

  #cellsOf({ from, to }: Threshold): number[] {
    const frame = { ...from, yaw: headingTo(from, to) };
    const width = distance(from, to);
    return [...cellsWithin(this.known, from, width + DOOR_DEPTH)].filter((cell) => {
      const { x, y } = intoFrame(frame, cellCentre(this.known, cell));
      return x >= 0 && x <= width && Math.abs(y) <= DOOR_DEPTH;
    });
  }

  /** The cell that a reading belongs to, or -1 if the map has no use for it. */
  #obstacleCell(point: Point): number {
    const published = this.#published;
    let result = cellAt(this.known, point);
    if (!published || result < 0) return result;
    for (const [x, y] of WALL_PROBES) {
      const cell = cellAt(published, { x: point.x + x, y: point.y + y });
      if (cell < 0 || this.#isPublishedWall(cell)) return -1;
      if (published.cells[cell] === UNKNOWN && this.known.cells[cell] !== FREE) result = cell;
    }
    return result;
  }

  #isPublishedWall(cell: number): boolean {
    return this.#published !== null && isOccupied(this.#published.cells[cell]!);
  }

  #learn(cell: number, occupancy: number): void {
    if (this.known.cells[cell] === occupancy) return;
    if (this.#published && this.#published.cells[cell] !== UNKNOWN) return;
    this.known.cells[cell] = occupancy;
    this.hasUnsavedCells = true;
    this.#refresh(cell);
  }

  #refresh(cell: number): void {
    const ground =
      this.#doorCells.get(cell) ??
      (this.#obstacles.has(cell) ? SOLID : this.#groundOf(this.known.cells[cell]!));
    if (this.costs.ground[cell] === ground) return;
    this.costs.set(cell, ground);
    this.revision++;
  }

  /** What a published map leaves unknown is outside the building; without one, it is worth a try. */
  #groundOf(occupancy: number): Ground {
    if (occupancy === UNKNOWN) return this.#published ? SOLID : UNSEEN;
    return isOccupied(occupancy) ? SOLID : OPEN;
  }

  #growOver(points: Point[]): void {
    const lattice = latticeAround(this.known, [...cornersOf(this.known), ...points], 0);
    const surfaces = [...this.#obstacles.values()];
    this.known = regrid(this.known, lattice);
    this.#seen = regrid(this.#seen, lattice, 0);
    this.#obstacles = new Map(surfaces.map((surface) => [cellAt(lattice, surface), surface]));
    this.costs = new CostMap(this.known, (occupancy) => this.#groundOf(occupancy));
    this.#doorCells = new Map();
    this.setDoorways(this.#doorways);
    this.revision++;
  }
}
