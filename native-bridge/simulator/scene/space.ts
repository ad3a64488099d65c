import { fromFrame, intoFrame, type Point } from '../../../src-main/geometry/pose.ts';
import type { ExtrudedGrid } from './extruded-grid.ts';
import type { Ray } from './ray.ts';
import { distanceToBlock, type Solid } from './solid.ts';

/** Cells are a metre square, and repeat this far apart so that a world needs no bounds. */
const PERIOD = 128;

const cellIndex = (x: number, y: number): number =>
  (y & (PERIOD - 1)) * PERIOD + (x & (PERIOD - 1));

/** Everything solid, filed by where it stands. */
export class Space {
  readonly solids: readonly Solid[];
  readonly grid: ExtrudedGrid | undefined;
  readonly #cells = new Array<Solid[] | undefined>(PERIOD * PERIOD).fill(undefined);
  #queries = 0;

  constructor(solids: Solid[], grid: ExtrudedGrid | undefined) {
    this.solids = solids;
    this.grid = grid;
    for (const solid of solids) {
      for (const cell of cellsUnder(solid)) (this.#cells[cell] ??= []).push(solid);
    }
  }

  /** Finds what a freshly aimed ray meets. */
  cast(ray: Ray): Ray {
    this.grid?.stop(ray);
    const query = ++this.#queries;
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
    const query = ++this.#queries;
    let nearest = this.grid?.clearance(point, reach) ?? reach;
    const span = Math.min(nearest, PERIOD / 2);
    for (let y = Math.floor(point.y - span); y <= point.y + span; y++) {
      for (let x = Math.floor(point.x - span); x <= point.x + span; x++) {
        for (const solid of this.#cells[cellIndex(x, y)] ?? []) {
          if (solid.lastQuery === query) continue;
          solid.lastQuery = query;
          const local = intoFrame(solid.pose, point);
          if (distanceToBlock(solid.bounds, local.x, local.y) >= nearest) continue;
          for (const part of solid.parts) {
            if (part.bottom >= height) continue;
            nearest = Math.min(nearest, distanceToBlock(part, local.x, local.y));
          }
        }
      }
    }
    return nearest;
  }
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
