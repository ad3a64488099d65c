import { filledGrid, FREE, OCCUPIED, UNKNOWN, type Grid } from '../grid.ts';
import { fromFrame, type Point } from '../pose.ts';
import { withoutSpecks } from './specks.ts';

const FINEST_CELL = 0.1;
/** Past either limit a map is sketched more coarsely, which bounds time and memory. */
const MOST_CELLS = 16_000_000;
const MOST_FACETS = 600_000;
/** Cells of margin, and so the farthest that any neighbour may be looked for. */
export const REACH = 6;

export interface Outline {
  /** A coarse copy of the map, with a margin of unknown cells, so that no neighbour is out of bounds. */
  ground: Grid;
  /** For each of its cells that holds a surface beside free floor, the middle of that surface. */
  surface: Map<number, Point>;
}

export function outlineOf(grid: Grid, isSolid: (occupancy: number) => boolean): Outline {
  const cells = withoutSpecks(grid, isSolid);
  const resolution = Math.max(
    FINEST_CELL,
    grid.resolution * Math.max(1, Math.sqrt(cells.length / MOST_CELLS)),
  );
  return traced({ ...grid, cells }, resolution);
}

function traced(grid: Grid, resolution: number): Outline {
  const { width, height, origin, cells: fine } = grid;
  const scale = grid.resolution / resolution;
  const margin = REACH + 1;
  const corner = fromFrame(origin, { x: -margin * resolution, y: -margin * resolution });
  const ground = filledGrid(
    {
      width: Math.ceil(width * scale) + 2 * margin,
      height: Math.ceil(height * scale) + 2 * margin,
      resolution,
      origin: { ...corner, yaw: origin.yaw },
    },
    UNKNOWN,
  );

  const sums = new Map<number, Point & { count: number }>();
  for (let row = 0, at = 0; row < height; row++) {
    if (sums.size > MOST_FACETS) return traced(grid, 2 * resolution);
    const first = (Math.floor((row + 0.5) * scale) + margin) * ground.width + margin;
    for (let column = 0; column < width; column++, at++) {
      if (fine[at] === UNKNOWN) continue;
      const cell = first + Math.floor((column + 0.5) * scale);
      ground.cells[cell] = Math.max(ground.cells[cell]!, fine[at]!);
      if (fine[at] === FREE || isBuried(fine, at, width)) continue;
      const sum = sums.get(cell) ?? { x: 0, y: 0, count: 0 };
      sums.set(cell, { x: sum.x + column, y: sum.y + row, count: sum.count + 1 });
    }
  }

  const surface = new Map<number, Point>();
  const around = offsetsWithin(2, ground.width);
  for (const [cell, { x, y, count }] of sums) {
    if (!around.some((offset) => ground.cells[cell + offset] === FREE)) continue;
    const middle = {
      x: (x / count + 0.5) * grid.resolution,
      y: (y / count + 0.5) * grid.resolution,
    };
    surface.set(cell, fromFrame(origin, middle));
  }
  return { ground, surface };
}

const isBuried = (cells: Int8Array, at: number, width: number): boolean =>
  cells[at - 1] === OCCUPIED &&
  cells[at + 1] === OCCUPIED &&
  cells[at - width] === OCCUPIED &&
  cells[at + width] === OCCUPIED;

/** What to add to a cell's index to reach each cell within `radius` cells of it. */
export function offsetsWithin(radius: number, width: number): number[] {
  const offsets = [];
  for (let y = -radius; y <= radius; y++) {
    for (let x = -radius; x <= radius; x++) {
      if (Math.hypot(x, y) < radius + 0.2) offsets.push(y * width + x);
    }
  }
  return offsets;
}

/** How many unknown cells lie beside open floor. The sides of a lone ray do not count. */
export function frontierCells({ cells, width }: Grid): number {
  const ways = [1, -1, width, -width];
  const isOpen = (cell: number, way: number) =>
    cells[cell + way] === FREE && cells[cell + 2 * way] === FREE && cells[cell + 3 * way] === FREE;
  let count = 0;
  for (let cell = 3 * width; cell < cells.length - 3 * width; cell++) {
    if (cells[cell] !== UNKNOWN) continue;
    for (let i = 0; i < ways.length; i++) if (isOpen(cell, ways[i]!)) count++;
  }
  return count;
}
