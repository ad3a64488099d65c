import { cellAt, cellCentre, FREE, type Grid } from '../../../src-main/geometry/grid.ts';
import { cornersOf, distanceTo, runsInside, type Footprint } from './footprint.ts';
import { regionsOf } from './regions.ts';
import { PASSING_RADIUS } from './start.ts';

/** How far round an obstacle to look for another way. */
const DETOUR = 2.5;
/** Square metres: a nook smaller than this may be shut off. */
const NOOK = 0.15;

/** Where a robot's centre may go, kept as obstacles are added. */
export class PassableFloor {
  readonly #plan: Grid;
  readonly #open: Uint8Array;

  constructor(plan: Grid, obstacles: Footprint[]) {
    this.#plan = plan;
    this.#open = new Uint8Array(plan.cells.length).map((_, cell) => +(plan.cells[cell] === FREE));
    for (const obstacle of obstacles) this.#block(obstacle);
  }

  /** Adds an obstacle unless it would part one piece of floor from another. */
  add(obstacle: Footprint): boolean {
    const before = this.#partsAround(obstacle);
    const blocked = this.#block(obstacle);
    if (this.#partsAround(obstacle) <= before) return true;
    for (const cell of blocked) this.#open[cell] = 1;
    return false;
  }

  #block(obstacle: Footprint): number[] {
    // Half a cell more, for the cells that a published map rounds an obstacle out to.
    const reach = PASSING_RADIUS + this.#plan.resolution / 2;
    const blocked: number[] = [];
    for (const [first, end] of runsInside(this.#plan, cornersOf(obstacle, reach))) {
      for (let cell = first; cell < end; cell++) {
        if (!this.#open[cell] || distanceTo(obstacle, cellCentre(this.#plan, cell)) > reach)
          continue;
        this.#open[cell] = 0;
        blocked.push(cell);
      }
    }
    return blocked;
  }

  #partsAround(obstacle: Footprint): number {
    const { width, height, resolution } = this.#plan;
    const reach = Math.ceil(
      (Math.max(obstacle.length, obstacle.breadth) / 2 + DETOUR) / resolution,
    );
    const centre = cellAt(this.#plan, obstacle);
    const [column, row] = [centre % width, Math.floor(centre / width)];
    const [left, right] = [Math.max(0, column - reach), Math.min(width, column + reach)];
    const [bottom, top] = [Math.max(0, row - reach), Math.min(height, row + reach)];
    const window = new Uint8Array((right - left) * (top - bottom));
    for (let y = bottom; y < top; y++) {
      const cells = this.#open.subarray(y * width + left, y * width + right);
      window.set(cells, (y - bottom) * (right - left));
    }
    return regionsOf(window, right - left)
      .filter((region) => region.length * resolution ** 2 >= NOOK)
      .toArray().length;
  }
}
