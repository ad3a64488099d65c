import { CostMap, OPEN, SOLID, UNSEEN, type Ground } from '../geometry/cost-map.ts';
import {
  cellAt,
  cellsWithin,
  filledGrid,
  FREE,
  isOccupied,
  OCCUPIED,
  UNKNOWN,
  type Grid,
} from '../geometry/grid.ts';
import { samplePath, type Path } from '../geometry/path.ts';
import { ORIGIN, type Point } from '../geometry/pose.ts';
import {
  cornersOf,
  covers,
  haveSameRow,
  latticeAround,
  onto,
  regridded,
} from '../geometry/regrid.ts';
import type { Vector } from '../geometry/transform.ts';
import { byRows, inTurns, type Sliced } from '../geometry/turns.ts';
import { Layers, type Layer, type Shape } from './layers.ts';
import { cellsOfDoor, shareOfDoor, type Threshold } from './thresholds.ts';

interface StoredMap {
  known: Grid;
  published: Grid | null;
}

const LEARNT_RESOLUTION = 0.05;
/** A map without a published one keeps this much room around the robot, and grows in such strides. */
const GROWTH = 8;
/** A reading this close to a wall of the published map is that wall, and must not narrow a passage. */
const WALL_SLACK = 0.03;
const WALL_PROBES = [-1, 1].flatMap((x) =>
  [-1, 1].map((y) => [x * WALL_SLACK, y * WALL_SLACK] as const),
);

function blankAround(robot: Point): StoredMap {
  const anchor = { width: 1, height: 1, resolution: LEARNT_RESOLUTION, origin: ORIGIN };
  const known = filledGrid(latticeAround(anchor, [robot], 2 * GROWTH), UNKNOWN);
  return { known, published: null };
}

/** What a published map leaves unknown is outside the building; without one, it is worth a try. */
function groundOf(occupancy: number, published: Grid | null): Ground {
  if (occupancy === UNKNOWN) return published ? SOLID : UNSEEN;
  return isOccupied(occupancy) ? SOLID : OPEN;
}

const costsOf = ({ known, published }: StoredMap): Sliced<CostMap> =>
  CostMap.of(known, (occupancy) => groundOf(occupancy, published));

/**
 * The floor as one robot knows it during one task: the stored map, what it has added to that, and
 * the obstacles that it has seen itself. Obstacles never change a published map's known cells, so
 * yesterday's trolley does not close a corridor today.
 *
 * What reads every cell takes turns with Stop. Its caller must leave the terrain alone until it is done.
 */
export class Terrain {
  known: Grid;
  costs: CostMap;
  /** Rises whenever `costs` changes. */
  revision = 0;
  hasUnsavedCells = false;
  /** Readings of the fleet's other robots are not obstacles: their poses say better where they are. */
  isFellowRobot: (surface: Point) => boolean = () => false;
  #published: Grid | null;
  readonly #layers: Layers;
  #seen: Grid;
  /** For each cell with an obstacle, a point on its surface: it is gone when we see past that point. */
  #obstacles = new Map<number, Vector>();

  static async of(stored: StoredMap | null, robot: Point): Promise<Terrain> {
    const map = stored ?? blankAround(robot);
    const terrain = new Terrain(map, await inTurns(costsOf(map)));
    await terrain.makeRoomFor(robot);
    return terrain;
  }

  private constructor({ known, published }: StoredMap, costs: CostMap) {
    this.known = known;
    this.costs = costs;
    this.#published = published;
    this.#seen = filledGrid(known, 0);
    this.#layers = new Layers(known);
  }

  get hasPublishedMap(): boolean {
    return this.#published !== null;
  }

  hasSeen(cell: number): boolean {
    return this.#seen.cells[cell] === 1;
  }

  isKeptOut(cell: number): boolean {
    return this.#layers.has('zones', cell);
  }

  /** The cost map as it would be with none of this task's obstacles in it, and no robots or zones. */
  async unobstructedCosts(): Promise<CostMap> {
    const published = this.#published;
    const costs = await inTurns(costsOf({ known: published ?? this.known, published }));
    for (const cell of this.#layers.cellsOf('doors')) costs.set(cell, OPEN);
    for (const cell of this.#layers.cellsOf('carved')) costs.set(cell, OPEN);
    for (const cell of this.#layers.cellsOf('barred')) costs.set(cell, SOLID);
    return costs.borrowClearances(this.costs);
  }

  /** The cost map as it would be with a layer lifted off it. */
  async costsWithout(layer: Layer): Promise<CostMap> {
    const costs = new CostMap(this.known);
    const { width } = this.known;
    const rowOf = ({ ground }: CostMap, row: number) =>
      ground.subarray(row * width, (row + 1) * width);
    await inTurns(byRows(this.known, (row) => rowOf(costs, row).set(rowOf(this.costs, row))));
    for (const cell of this.#layers.cellsOf(layer))
      costs.ground[cell] = this.#groundAt(cell, layer);
    return costs.borrowClearances(this.costs);
  }

  /** Grows a map of the robots' own making until there is room around a point. */
  async makeRoomFor(point: Point): Promise<void> {
    if (this.#published || covers(this.known, latticeAround(this.known, [point], GROWTH))) return;
    await inTurns(this.#growOver(cornersOf(latticeAround(this.known, [point], 2 * GROWTH))));
  }

  /** Takes what other robots have stored for every cell that this one has not seen itself. */
  async adopt(stored: Grid): Promise<void> {
    if (!covers(this.known, stored)) await inTurns(this.#growOver(cornersOf(stored)));
    const { width, cells } = await inTurns(onto(stored, this.known));
    const adoptRow = (row: number): void => {
      if (haveSameRow(cells, this.known.cells, width, row)) return;
      for (let cell = row * width; cell < (row + 1) * width; cell++) {
        if (cells[cell] !== UNKNOWN && !this.hasSeen(cell)) this.#learn(cell, cells[cell]!);
      }
    };
    await inTurns(byRows(this.known, adoptRow));
  }

  /** Starts again from another map of the floor. Only the obstacles that the robot has seen are kept. */
  async rebase(map: StoredMap): Promise<void> {
    await inTurns(this.#moveTo(map, filledGrid(map.known, 0)));
    this.hasUnsavedCells = false;
  }

  /** Forgets all that the robot has seen, but for some obstacles. */
  async startAfresh(
    map: StoredMap | null,
    robot: Point,
    keeps: (surface: Vector) => boolean,
  ): Promise<void> {
    this.#obstacles = new Map([...this.#obstacles].filter(([, surface]) => keeps(surface)));
    await this.rebase(map ?? blankAround(robot));
    await this.makeRoomFor(robot);
  }

  lay(layer: Layer, shape: Shape): void {
    this.#layers.lay(layer, shape, (cell) => this.#refresh(cell));
  }

  markFree(cell: number): void {
    if (this.hasSeen(cell)) return;
    this.#seen.cells[cell] = 1;
    this.#learn(cell, FREE);
  }

  markObstacle(point: Vector): void {
    const cell = this.#obstacleCell(point);
    if (cell < 0 || this.isFellowRobot(point)) return;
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
      const dx = surface.x - x;
      const dy = surface.y - y;
      if (dx * dx + dy * dy > range * range || !isGone(surface)) return;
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

  /** Paths may cross these doors, whatever is seen in them. */
  layDoors(doors: readonly Threshold[]): void {
    this.lay('doors', (lattice) =>
      doors
        .flatMap((door) => cellsOfDoor(lattice, door))
        .filter((cell) => !this.#isPublishedWall(cell)),
    );
  }

  /** Opens the published map at those of these doors that were shut when it was made. */
  carveDoors(doors: readonly Threshold[]): void {
    this.lay('carved', (lattice) => {
      const isWall = (cell: number): boolean => isOccupied(this.#published?.cells[cell] ?? FREE);
      return doors
        .filter((door) => shareOfDoor(lattice, door, isWall) > 0.7)
        .flatMap((door) => cellsOfDoor(lattice, door));
    });
  }

  /** What the robot has seen of a doorway during this task. */
  doorState(door: Threshold): 'open' | 'closed' | 'unseen' {
    if (shareOfDoor(this.known, door, (cell) => this.#obstacles.has(cell)) > 0.3) return 'closed';
    return shareOfDoor(this.known, door, (cell) => this.hasSeen(cell)) > 0.7 ? 'open' : 'unseen';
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
    return isOccupied(this.#published?.cells[cell] ?? FREE) && !this.#layers.has('carved', cell);
  }

  #learn(cell: number, occupancy: number): void {
    if (this.known.cells[cell] === occupancy) return;
    if (this.#published && this.#published.cells[cell] !== UNKNOWN) return;
    this.known.cells[cell] = occupancy;
    this.hasUnsavedCells = true;
    this.#refresh(cell);
  }

  #groundAt(cell: number, without?: Layer): Ground {
    const mapped = this.#layers.has('carved', cell)
      ? OPEN
      : groundOf(this.known.cells[cell]!, this.#published);
    return this.#layers.groundAt(cell, without) ?? (this.#obstacles.has(cell) ? SOLID : mapped);
  }

  #refresh(cell: number): void {
    const ground = this.#groundAt(cell);
    if (this.costs.ground[cell] === ground) return;
    this.costs.set(cell, ground);
    this.revision++;
  }

  *#growOver(points: Point[]): Sliced<void> {
    const lattice = latticeAround(this.known, [...cornersOf(this.known), ...points], 0);
    const seen = yield* regridded(this.#seen, lattice, 0);
    const known = yield* regridded(this.known, lattice);
    yield* this.#moveTo({ known, published: this.#published }, seen);
  }

  *#moveTo({ known, published }: StoredMap, seen: Grid): Sliced<void> {
    this.costs = yield* costsOf({ known, published });
    [this.known, this.#published, this.#seen] = [known, published, seen];
    const surfaces = [...this.#obstacles.values()];
    this.#obstacles = new Map(surfaces.map((surface) => [cellAt(known, surface), surface]));
    this.#obstacles.delete(-1);
    this.#layers.moveTo(known, (cell) => this.#refresh(cell));
    for (const cell of this.#obstacles.keys()) this.#refresh(cell);
    this.revision++;
  }
}
