import { fromFrame, intoFrame, type Point, type Pose } from './pose.ts';

export const FREE = 0;
export const OCCUPIED = 100;
export const UNKNOWN = -1;

export const isOccupied = (occupancy: number): boolean => occupancy >= 50;

/** The most cells that a map may have: 400 × 400 m at 5 cm. */
export const MAX_GRID_CELLS = 64_000_000;

/** Where a grid's cells lie. Cell 0 has its outer corner at `origin`, and rows run along its x axis. */
export interface Lattice {
  width: number;
  height: number;
  resolution: number;
  origin: Pose;
}

/** A ROS occupancy grid: 0 to 100, or -1 for unknown. */
export interface Grid extends Lattice {
  cells: Int8Array;
}

export function filledGrid({ width, height, resolution, origin }: Lattice, value: number): Grid {
  const cells = new Int8Array(width * height);
  // Pages of zeros cost nothing until they are written.
  return { width, height, resolution, origin, cells: value === 0 ? cells : cells.fill(value) };
}

/** The index of the cell that holds a point, or -1 outside the lattice. */
export function cellAt(lattice: Lattice, point: Point): number {
  const local = intoFrame(lattice.origin, point);
  const column = Math.floor(local.x / lattice.resolution);
  const row = Math.floor(local.y / lattice.resolution);
  const inside = column >= 0 && row >= 0 && column < lattice.width && row < lattice.height;
  return inside ? row * lattice.width + column : -1;
}

export function cellCentre({ width, resolution, origin }: Lattice, cell: number): Point {
  return fromFrame(origin, {
    x: ((cell % width) + 0.5) * resolution,
    y: (Math.floor(cell / width) + 0.5) * resolution,
  });
}

/** The cells whose centres lie within `radius` of a point. */
export function* cellsWithin(lattice: Lattice, centre: Point, radius: number): Generator<number> {
  const local = intoFrame(lattice.origin, centre);
  const x = local.x / lattice.resolution - 0.5;
  const y = local.y / lattice.resolution - 0.5;
  const reach = radius / lattice.resolution;
  const lastRow = Math.min(lattice.height - 1, y + reach);
  for (let row = Math.max(0, Math.ceil(y - reach)); row <= lastRow; row++) {
    const half = Math.sqrt(Math.max(0, reach ** 2 - (row - y) ** 2));
    const lastColumn = Math.min(lattice.width - 1, x + half);
    for (let column = Math.max(0, Math.ceil(x - half)); column <= lastColumn; column++) {
      yield row * lattice.width + column;
    }
  }
}
