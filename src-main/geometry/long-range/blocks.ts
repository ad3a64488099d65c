import { TILE, type CostMap } from '../cost-map.ts';
import { COMFORT_MARGIN } from '../planner.ts';
import type { Point } from '../pose.ts';

/** Small enough that a block has no room on both sides of a wall, nor any if its middle is solid. */
const SIDE_IN_RADII = 1.6;
const LARGEST_SIDE = 0.4;

/** Square blocks of cells, each with one spot for a path to pass through. Spots are in cells. */
export class Blocks {
  readonly columns: number;
  readonly rows: number;
  /** Zero until `read`. */
  readonly xs: Float32Array;
  readonly ys: Float32Array;
  /** Metres beyond the robot's radius, at the spot. */
  readonly spares: Float32Array;
  readonly #map: CostMap;
  readonly #radius: number;
  readonly #side: number;

  constructor(map: CostMap, radius: number) {
    const { width, height, resolution } = map.lattice;
    this.#map = map;
    this.#radius = radius;
    const metres = Math.min(LARGEST_SIDE, SIDE_IN_RADII * radius);
    this.#side = Math.min(TILE, Math.max(1, Math.round(metres / resolution)));
    this.columns = Math.ceil(width / this.#side);
    this.rows = Math.ceil(height / this.#side);
    this.xs = new Float32Array(this.columns * this.rows);
    this.ys = new Float32Array(this.xs.length);
    this.spares = new Float32Array(this.xs.length);
  }

  /** Makes a point the spot of its block, and returns that. */
  pin({ x, y }: Point): number {
    const block = Math.floor(y / this.#side) * this.columns + Math.floor(x / this.#side);
    [this.xs[block], this.ys[block]] = [x, y];
    return block;
  }

  /** The spot is the middle if that is in the open, and otherwise the roomiest cell, so that doorways have one. */
  read(column: number, row: number): void {
    const map = this.#map;
    const left = column * this.#side;
    const bottom = row * this.#side;
    const right = Math.min(map.lattice.width, left + this.#side);
    const top = Math.min(map.lattice.height, bottom + this.#side);
    let x = (left + right) >> 1;
    let y = (bottom + top) >> 1;
    let most = map.clearance(x, y);
    if (most > 0 && most < this.#radius + COMFORT_MARGIN) {
      const cell = map.roomiestIn(left, bottom, right, top);
      x = cell % map.lattice.width;
      y = (cell - x) / map.lattice.width;
      most = map.clearance(x, y);
    }
    const block = row * this.columns + column;
    this.xs[block] = x + 0.5;
    this.ys[block] = y + 0.5;
    this.spares[block] = most - this.#radius;
  }

  /** The cells of a way between the spots of two neighbouring blocks that stays within those, or null. */
  thread(from: Point, to: Point): Point[] | null {
    const { width, height } = this.#map.lattice;
    const edge = (at: number) => at - (at % this.#side);
    const [left, bottom] = [edge(Math.min(from.x, to.x) | 0), edge(Math.min(from.y, to.y) | 0)];
    const right = Math.min(width, edge(Math.max(from.x, to.x) | 0) + this.#side);
    const top = Math.min(height, edge(Math.max(from.y, to.y) | 0) + this.#side);
    const [first, last] = [from, to].map(({ x, y }) => (y | 0) * width + (x | 0));
    // Spreads from the far end, so that following it back gives the cells in order.
    const onward = new Map([[last!, -1]]);
    for (const cell of onward.keys()) {
      const [column, row] = [cell % width, Math.floor(cell / width)];
      for (let y = Math.max(bottom, row - 1); y < Math.min(top, row + 2); y++) {
        for (let x = Math.max(left, column - 1); x < Math.min(right, column + 2); x++) {
          if (this.#map.clearance(x, y) >= this.#radius && !onward.has(y * width + x))
            onward.set(y * width + x, cell);
        }
      }
    }
    if (!onward.has(first!)) return null;
    const way: Point[] = [];
    for (let cell = first!; cell >= 0; cell = onward.get(cell)!)
      way.push({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });
    return way;
  }
}
