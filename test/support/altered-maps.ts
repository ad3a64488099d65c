import {
  cellAt,
  cellCentre,
  cellsWithin,
  filledGrid,
  FREE,
  isOccupied,
  OCCUPIED,
  UNKNOWN,
  type Grid,
} from '../../src-main/geometry/grid.ts';
import {
  advance,
  distance,
  fromFrame,
  intoFrame,
  ORIGIN,
  poseIntoFrame,
  type Point,
  type Pose,
} from '../../src-main/geometry/pose.ts';
import { latticeAround, regrid } from '../../src-main/geometry/regrid.ts';

export type Random = () => number;

/** Numbers from 0 to 1, by a linear congruential generator whose seed is first scrambled. */
export function seeded(seed: number): Random {
  let state = Math.floor(Math.abs(Math.sin(seed + 1)) * 2 ** 32);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const anyPose = (random: Random): Pose => ({
  x: 100 * random() - 50,
  y: 100 * random() - 50,
  yaw: 2 * Math.PI * random() - Math.PI,
});

const copyOf = (grid: Grid): Grid => ({ ...grid, cells: grid.cells.slice() });
const pick = <T>(items: T[], random: Random): T => items[Math.floor(random() * items.length)];

function cellsWhere({ cells }: Grid, isWanted: (value: number) => boolean): number[] {
  const found = [];
  for (let cell = 0; cell < cells.length; cell++) if (isWanted(cells[cell])) found.push(cell);
  return found;
}

export function wallCentre(grid: Grid): Point {
  const walls = cellsWhere(grid, isOccupied).map((cell) => cellCentre(grid, cell));
  const mean = (axis) => walls.reduce((sum, point) => sum + point[axis], 0) / walls.length;
  return { x: mean('x'), y: mean('y') };
}

export const anyFreeSpot = (grid: Grid, random: Random): Point =>
  cellCentre(
    grid,
    pick(
      cellsWhere(grid, (value) => value === FREE),
      random,
    ),
  );

/** The same cells in a frame whose pose in the old one is `transform`: only the origin changes. */
export const reframed = (grid: Grid, transform: Pose): Grid => ({
  ...grid,
  origin: poseIntoFrame(transform, grid.origin),
});

/** The map drawn afresh, square to a frame whose pose in the old one is `transform`, and bent by up to `warp` metres. */
export function redrawn(
  grid: Grid,
  transform: Pose,
  { resolution = grid.resolution, warp = 0 } = {},
): Grid {
  const { origin, width, height } = reframed(grid, transform);
  const corners = [0, width].flatMap((x) =>
    [0, height].map((y) => fromFrame(origin, { x: x * grid.resolution, y: y * grid.resolution })),
  );
  const lattice = latticeAround({ width, height, resolution, origin: ORIGIN }, corners, 0.5);
  const result = filledGrid(lattice, UNKNOWN);
  const frame = poseIntoFrame(origin, lattice.origin);
  const [cos, sin] = [Math.cos(frame.yaw), Math.sin(frame.yaw)];
  // A larger cell is sampled at several points, so that thin walls survive.
  const samples = Math.ceil(resolution / grid.resolution);
  const step = resolution / samples;
  for (let v = 0; v < lattice.height * samples; v++) {
    for (let u = 0; u < lattice.width * samples; u++) {
      const x = frame.x + ((u + 0.5) * cos - (v + 0.5) * sin) * step;
      const y = frame.y + ((u + 0.5) * sin + (v + 0.5) * cos) * step;
      const column = Math.floor((x + (warp && warp * Math.sin(y / 5))) / grid.resolution);
      const row = Math.floor((y + (warp && warp * Math.sin(x / 5))) / grid.resolution);
      if (column < 0 || row < 0 || column >= width || row >= height) continue;
      const cell = Math.floor(v / samples) * lattice.width + Math.floor(u / samples);
      result.cells[cell] = Math.max(result.cells[cell], grid.cells[row * width + column]);
    }
  }
  return result;
}

export function mirrored(grid: Grid): Grid {
  const result = copyOf(grid);
  for (let first = 0; first < grid.cells.length; first += grid.width) {
    result.cells.subarray(first, first + grid.width).reverse();
  }
  return result;
}

export const cropped = (grid: Grid, centre: Point, reach: number): Grid =>
  regrid(grid, latticeAround(grid, [centre], reach));

export function thickened(grid: Grid): Grid {
  const result = copyOf(grid);
  for (const cell of cellsWhere(grid, isOccupied)) {
    for (const offset of [1, -1, grid.width, -grid.width]) result.cells[cell + offset] = OCCUPIED;
  }
  return result;
}

/** Ways to change a share of what is occupied. */
export const CLUTTER_CHANGES = {
  'cells moved anywhere'(grid: Grid, share: number, random: Random): Grid {
    const result = copyOf(grid);
    const floor = cellsWhere(grid, (value) => value === FREE);
    for (const cell of cellsWhere(grid, isOccupied)) {
      if (random() >= share) continue;
      result.cells[cell] = FREE;
      result.cells[pick(floor, random)] = OCCUPIED;
    }
    return result;
  },

  'known cells flipped'(grid: Grid, share: number, random: Random): Grid {
    const flip = (value) => (isOccupied(value) ? FREE : OCCUPIED);
    const cells = grid.cells.map((value) => (value >= 0 && random() < share ? flip(value) : value));
    return { ...grid, cells };
  },

  'blobs added and removed'(grid: Grid, share: number, random: Random): Grid {
    const result = copyOf(grid);
    const walls = cellsWhere(grid, isOccupied);
    const floor = cellsWhere(grid, (value) => value === FREE);
    const paint = (centres: number[], from: (value) => boolean, to: number) => {
      for (let left = share * walls.length; left > 0;) {
        const centre = cellCentre(grid, pick(centres, random));
        for (const cell of cellsWithin(grid, centre, 0.15 + 0.3 * random())) {
          if (!from(result.cells[cell])) continue;
          result.cells[cell] = to;
          left--;
        }
      }
    };
    paint(walls, isOccupied, FREE);
    paint(floor, (value) => value === FREE, OCCUPIED);
    return result;
  },

  'patches shifted'(grid: Grid, share: number, random: Random): Grid {
    const result = copyOf(grid);
    const walls = cellsWhere(grid, isOccupied);
    for (let left = share * walls.length; left > 0;) {
      const centre = cellCentre(grid, pick(walls, random));
      const patch = [...cellsWithin(grid, centre, 0.6)].filter((at) => isOccupied(grid.cells[at]));
      const cells = () => Math.round((2 * random() - 1) / grid.resolution);
      const offset = cells() * grid.width + cells();
      for (const cell of patch) result.cells[cell] = FREE;
      for (const cell of patch) result.cells[cell + offset] = OCCUPIED;
      left -= patch.length;
    }
    return result;
  },
};

/** What a range sensor maps of a floor on a random walk: near faces only, with much left unknown. */
export function explored(grid: Grid, random: Random, { stops = 40, range = 5 } = {}): Grid {
  const result = filledGrid(grid, UNKNOWN);
  const visited: Point[] = [];
  let here = anyFreeSpot(grid, random);
  while (visited.length < stops) {
    visited.push(here);
    const onward = [here];
    for (let heading = 0; heading < 2 * Math.PI; heading += grid.resolution / range) {
      const ray = intoFrame(grid.origin, here);
      const step = advance(ORIGIN, heading, 0.7);
      let [x, y, metres] = [ray.x / grid.resolution, ray.y / grid.resolution, 0];
      for (; metres < range; metres += 0.7 * grid.resolution, x += step.x, y += step.y) {
        if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) break;
        const cell = Math.floor(y) * grid.width + Math.floor(x);
        result.cells[cell] = grid.cells[cell];
        if (grid.cells[cell] !== FREE) break;
      }
      if (metres > 1) onward.push(advance(here, grid.origin.yaw + heading, (metres - 0.4) * 0.6));
    }
    const novelty = (spot: Point) => Math.min(...visited.map((past) => distance(past, spot)));
    const choices = Array.from({ length: 12 }, () => pick(onward, random));
    here = choices.reduce((best, spot) => (novelty(spot) > novelty(best) ? spot : best));
  }
  return result;
}

export interface Office {
  /** Seeds for where the partitions, the doorways and the furniture are. No furniture without one. */
  rooms: number;
  doorways: number;
  furniture?: number;
  /** Metres. */
  length?: number;
  corridors?: number;
  /** Every third door is shut. */
  shut?: boolean;
}

/** A floor of straight corridors joined at one end, each with a row of rooms on both sides. */
export function office({
  rooms,
  doorways,
  furniture,
  length = 30,
  corridors = 1,
  shut,
}: Office): Grid {
  const [resolution, depth, aisle] = [0.05, 4.5, 2];
  const pitch = 2 * depth + aisle;
  const size = (metres: number) => Math.round((metres + 2) / resolution);
  const origin = { x: -1, y: -1, yaw: 0 };
  const grid = filledGrid(
    { width: size(length), height: size(corridors * pitch), resolution, origin },
    UNKNOWN,
  );
  const box = (x: number, y: number, width: number, height: number, value: number) => {
    const corner = cellAt(grid, { x, y });
    for (let row = 0; row < Math.round(height / resolution); row++) {
      const first = corner + row * grid.width;
      grid.cells.fill(value, first, first + Math.round(width / resolution));
    }
  };
  box(-0.1, -0.1, length + 0.2, corridors * pitch + 0.2, OCCUPIED);
  box(0, 0, length, corridors * pitch, FREE);

  const [nextRoom, nextDoor, nextPiece] = [rooms, doorways, furniture ?? 0].map((seed, kind) =>
    seeded(3 * seed + kind),
  );
  let doors = 0;
  for (let row = 0; row < 2 * corridors; row++) {
    const bottom = Math.floor(row / 2) * pitch + (row % 2) * (depth + aisle);
    const front = row % 2 ? bottom : bottom + depth;
    for (const y of [bottom, bottom + depth]) box(3, y - 0.05, length - 3, 0.1, OCCUPIED);
    for (let x = 3, width; x < length - 0.01; x += width) {
      width = 3 + 3 * nextRoom();
      if (length - x - width < 3) width = length - x;
      box(x, bottom, 0.1, depth, OCCUPIED);
      const door = x + 0.5 + (width - 1.9) * nextDoor();
      if (!shut || doors++ % 3) box(door, front - 0.1, 0.9, 0.25, FREE);
      for (let piece = 0; furniture !== undefined && piece < 2; piece++) {
        const [across, up] = [0.4 + 0.8 * nextPiece(), 0.4 + 0.6 * nextPiece()];
        const left = x + (width - across) * nextPiece();
        box(left, bottom + 0.8 + (depth - 1.6 - up) * nextPiece(), across, up, OCCUPIED);
      }
    }
  }
  return grid;
}
