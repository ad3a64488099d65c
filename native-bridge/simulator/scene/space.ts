import { fromFrame, intoFrame, type Point } from '../../../src-main/geometry/pose.ts';
import type { ExtrudedGrid } from './extruded-grid.ts';
import type { Ray } from './ray.ts';
import { distanceToBlock, type Solid } from './solid.ts';

/** Cells are a metre square, and repeat this far apart so that a world needs no bounds. */
const PERIOD = 128;

const cellIndex = (x: number, y: number): number =>
  (y & (PERIOD - 1)) * PERIOD + (x & (PERIOD - 1));

/** Counted across spaces, since they share solids. */
let queries = 0;

/** Everything solid: what stays put is filed by where it stands. */
export class Space {
  readonly solids: readonly Solid[];
  readonly grid: ExtrudedGrid | undefined;
  /** These are few, and every query tries them all. */
  readonly moving: Solid[] = [];
  readonly #cells: (Solid[] | undefined)[];

  constructor(solids: readonly Solid[], grid: ExtrudedGrid | undefined, cells = filed(solids)) {
    this.solids = solids;
    this.grid = grid;
    this.#cells = cells;
  }

  /** The same fixed solids, with moving ones of its own. */
  fork(): Space {
    return new Space(this.solids, this.grid, this.#cells);
  }

  /** Finds what a freshly aimed ray meets. */
  cast(ray: Ray): Ray {
    this.grid?.stop(ray);
    for (let i = 0; i < this.moving.length; i++) ray.cross(this.moving[i]!);
    const query = ++queries;
    const dx = ray.dx || Number.EPSILON;
    const dy = ray.dy || Number.EPSILON;
    let x = Math.floor(ray.x) | 0;
    let y = Math.floor(ray.y) | 0;
    let nextX = (x + (dx > 0 ? 1 : 0) - ray.x) / dx;
    let nextY = (y + (dy > 0 ? 1 : 0) - ray.y) / dy;
    for (let travelled = 0; travelled <= ray.end;) {
      const solids = this.#cells[cellIndex(x, y)];
      for (let i = 0; solids && i < solids.length; i++) {
        const solid = solids[i]!;
        if (solid.lastQuery === query) continue;
        solid.lastQuery = query;
        ray.cross(solid);
      }
      if (nextX < nextY) {
        travelled = nextX;
        nextX += 1 / Math.abs(dx);
        x += dx > 0 ? 1 : -1;
      } else {
        travelled = nextY;
        nextY += 1 / Math.abs(dy);
        y += dy > 0 ? 1 : -1;
      }
    }
    return ray;
  }

  /** Metres to the nearest part that comes lower than `height`, and at most `reach`. */
  clearance(point: Point, reach: number, height: number): number {
    const query = ++queries;
    let nearest = this.grid?.clearance(point, reach) ?? reach;
    const span = Math.min(nearest, PERIOD / 2);
    for (let y = Math.floor(point.y - span); y <= point.y + span; y++) {
      for (let x = Math.floor(point.x - span); x <= point.x + span; x++) {
        for (const solid of this.#cells[cellIndex(x, y)] ?? []) {
          if (solid.lastQuery === query) continue;
          solid.lastQuery = query;
          nearest = gapTo(solid, point, nearest, height);
        }
      }
    }
    for (const solid of this.moving) nearest = gapTo(solid, point, nearest, height);
    return nearest;
  }
}

function gapTo(
  { pose, bounds, parts }: Solid,
  point: Point,
  reach: number,
  height: number,
): number {
  const { x, y } = intoFrame(pose, point);
  if (distanceToBlock(bounds, x, y) >= reach) return reach;
  let nearest = reach;
  for (const part of parts) {
    if (part.bottom < height) nearest = Math.min(nearest, distanceToBlock(part, x, y));
  }
  return nearest;
}

function filed(solids: readonly Solid[]): (Solid[] | undefined)[] {
  const cells = new Array<Solid[] | undefined>(PERIOD * PERIOD).fill(undefined);
  for (const solid of solids) {
    for (const cell of cellsUnder(solid)) (cells[cell] ??= []).push(solid);
  }
  return cells;
}

/** Taken a metre of its width at a time, so that a long slanting wall claims only its own cells. */
function cellsUnder({ pose, bounds }: Solid): Set<number> {
  const cells = new Set<number>();
  for (let right = bounds.right; right <= bounds.left; right++) {
    const corners = [right, Math.min(right + 1, bounds.left)].flatMap((y) =>
      [bounds.back, bounds.front].map((x) => fromFrame(pose, { x, y })),
    );
    const xs = corners.map(({ x }) => x);
    const ys = corners.map(({ y }) => y);
    for (let y = Math.floor(Math.min(...ys)); y <= Math.max(...ys); y++) {
      for (let x = Math.floor(Math.min(...xs)); x <= Math.max(...xs); x++) {
        cells.add(cellIndex(x, y));
      }
    }
  }
  return cells;
}
