import { Refusal } from '../../../src-main/api/errors.ts';
import { CostMap, OPEN, SOLID } from '../../../src-main/geometry/cost-map.ts';
import {
  cellAt,
  cellCentre,
  cellsWithin,
  filledGrid,
  FREE,
  OCCUPIED,
  UNKNOWN,
  type Grid,
} from '../../../src-main/geometry/grid.ts';
import {
  advance,
  distance,
  wrapAngle,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { PLAN_RESOLUTION, publishedMap, stamp } from './floor-plan.ts';
import {
  distanceTo,
  doorFootprint,
  furnitureFootprint,
  runsUnder,
  wallFootprint,
  type Footprint,
} from './footprint.ts';
import { regionsOf } from './regions.ts';
import type { World } from './world.ts';

/** The room that a planned path needs: the robot, and a few centimetres to spare. */
export const PASSING_RADIUS = BODY.radius + 0.06;

/** A point on the seam between two solid cells can measure this far outside both. */
const ROUNDING = 1e-6;

const STARTS_APART = 2;

/** A start for each robot. Those that are not given keep well away from the rest. */
export function chooseStarts(world: World, wanted: (Pose | undefined)[]): Pose[] {
  const taken = wanted.flatMap((pose) => (pose ? chooseStart(world, pose) : []));
  taken.forEach((pose, i) => {
    if (taken.slice(0, i).every((other) => distance(pose, other) >= 2 * BODY.radius)) return;
    throw refusal(pose, 'too close to another robot');
  });
  const listed = [world.start ?? [], world.otherStarts ?? []].flat();
  return wanted.map((given) => {
    if (given) return given;
    const spare = listed.find((pose) => isApart(pose, taken));
    const chosen = spare ? chooseStart(world, spare) : roomyStart(world, taken);
    taken.push(chosen);
    return chosen;
  });
}

const isApart = (point: Point, others: Point[]): boolean =>
  others.every((other) => distance(point, other) >= STARTS_APART);

const refusal = ({ x, y }: Point, problem: string) =>
  new Refusal('invalid_input', `The robot cannot start at ${x}, ${y}: that is ${problem}.`);

/** The wanted pose, else the world's own, else a roomy spot in its largest reachable region. */
export function chooseStart(world: World, wanted = world.start): Pose {
  if (!wanted) return roomyStart(world, []);
  const problem = problemAt(world, wanted);
  if (problem) throw refusal(wanted, problem);
  return wanted;
}

function problemAt(world: World, point: Point): string | undefined {
  const map = publishedMap(world);
  const cell = cellAt(map, point);
  if (cell < 0) return 'off the map';
  if (world.grid && map.cells[cell] === UNKNOWN) {
    return 'in unknown space, which is as solid as a wall';
  }
  const [nearest] = obstaclesNear(world, point)
    .map(([name, footprint]) => ({ name, gap: distanceTo(footprint, point) }))
    .sort((a, b) => a.gap - b.gap);
  if (nearest && nearest.gap < ROUNDING) return `inside ${nearest.name}`;
  if (nearest && nearest.gap < BODY.radius) {
    return `too close to ${nearest.name} for its radius of ${BODY.radius} m`;
  }
  return map.cells[cell] === UNKNOWN ? 'outside the building' : undefined;
}

type Obstacle = [name: string, footprint: Footprint];

function obstaclesNear({ walls, doors, furniture, grid }: World, point: Point): Obstacle[] {
  return [
    ...walls.map((wall): Obstacle => ['a wall', wallFootprint(wall)]),
    ...doors
      .filter((door) => !door.open)
      .map((door): Obstacle => [`the shut door ${door.name}`, doorFootprint(door)]),
    ...furniture.map((piece): Obstacle => [`furniture (${piece.kind})`, furnitureFootprint(piece)]),
    ...(grid ? solidCellsNear(grid, point) : []),
  ];
}

function solidCellsNear(grid: Grid, point: Point): Obstacle[] {
  const { width, height, resolution, origin } = grid;
  const square = { yaw: origin.yaw, length: resolution, breadth: resolution };
  // One cell wider all round, since all beyond the map's edge is solid too.
  const corner = advance(origin, origin.yaw + Math.PI / 4, -Math.SQRT2 * resolution);
  const padded = {
    width: width + 2,
    height: height + 2,
    resolution,
    origin: { ...origin, ...corner },
  };
  return cellsWithin(padded, point, BODY.radius + resolution)
    .map((cell) => cellCentre(padded, cell))
    .filter((centre) => grid.cells[cellAt(grid, centre)] !== FREE)
    .map((centre): Obstacle => ['a wall', { ...centre, ...square }])
    .toArray();
}

function roomyStart(world: World, taken: Point[]): Pose {
  const floor = coarseCopy(publishedMap(world));
  for (const piece of world.furniture) stamp(floor, furnitureFootprint(piece), OCCUPIED);
  for (const door of world.doors) if (door.locked) stamp(floor, doorFootprint(door), OCCUPIED);
  const map = CostMap.ofFreeSpace(floor);
  const region = largestRegion(map);

  // Doors join rooms, but are no place to stand.
  for (const door of world.doors) {
    for (const [first, end] of runsUnder(floor, doorFootprint(door))) {
      for (let cell = first; cell < end; cell++) map.set(cell, SOLID);
    }
  }
  const near = new Set(taken.flatMap((point) => [...cellsWithin(floor, point, STARTS_APART)]));
  const cell = roomiestCell(
    map,
    region.filter((each) => !near.has(each)),
  );
  if (cell === undefined) {
    const robot = taken.length > 0 ? `another robot, ${STARTS_APART} m from the rest` : 'the robot';
    throw new Refusal('invalid_input', `${world.name} has no free floor with room for ${robot}.`);
  }
  const point = cellCentre(floor, cell);
  return { ...point, yaw: longestView(map, point) };
}

/** A fine map's cells, merged so that measuring clearances stays quick. Any solid part is solid. */
function coarseCopy(grid: Grid): Grid {
  const factor = Math.floor(PLAN_RESOLUTION / grid.resolution);
  if (factor < 2) return { ...grid, cells: grid.cells.slice() };
  const width = Math.floor(grid.width / factor);
  const height = Math.floor(grid.height / factor);
  const coarse = filledGrid({ ...grid, width, height, resolution: grid.resolution * factor }, FREE);
  for (let row = 0; row < height * factor; row++) {
    for (let column = 0; column < width * factor; column++) {
      if (grid.cells[row * grid.width + column] === FREE) continue;
      coarse.cells[Math.floor(row / factor) * width + Math.floor(column / factor)] = OCCUPIED;
    }
  }
  return coarse;
}

function largestRegion(map: CostMap): Int32Array {
  const open = map.ground.map((ground, cell) =>
    ground === OPEN && map.clearanceOf(cell) >= PASSING_RADIUS ? 1 : 0,
  );
  return regionsOf(open, map.lattice.width).reduce(
    (largest, region) => (region.length > largest.length ? region : largest),
    new Int32Array(),
  );
}

/** Of the cells with most room, the one nearest to the region's middle. */
function roomiestCell(map: CostMap, region: Int32Array): number | undefined {
  const { width } = map.lattice;
  const column = region.reduce((sum, cell) => sum + (cell % width), 0) / region.length;
  const row = region.reduce((sum, cell) => sum + Math.floor(cell / width), 0) / region.length;
  let best: number | undefined;
  let most = PASSING_RADIUS;
  let nearest = Infinity;
  for (const cell of region) {
    const room = map.clearanceOf(cell);
    const away = ((cell % width) - column) ** 2 + (Math.floor(cell / width) - row) ** 2;
    if (room > most || (room === most && away < nearest))
      [best, most, nearest] = [cell, room, away];
  }
  return best;
}

function longestView(map: CostMap, point: Point): number {
  const { origin, resolution } = map.lattice;
  const views = [0, 1, 2, 3].map((quarter) => {
    const yaw = wrapAngle(origin.yaw + (quarter * Math.PI) / 2);
    let metres = 0;
    while (map.clearanceAt(advance(point, yaw, metres)) > 0) metres += resolution;
    return { yaw, metres };
  });
  return views.reduce((a, b) => (b.metres > a.metres ? b : a)).yaw;
}
