import type { Bounds } from '../geometry/bounds.ts';

/** A place, by the cell that it lies in. */
interface Dot {
  column: number;
  row: number;
  number: number;
  /** The lower is kept, and of equals the higher number. */
  rank: number;
}

/** At most, across the bounds. */
const CELLS = 128;
/** Metres. */
const SMALLEST_SIDE = 2 ** -10;

const byClaim = (a: Dot, b: Dot): number => a.rank - b.rank || b.number - a.number;

/** Keeps a dot if it is the best so far in its square of `stride` cells. */
function compete(squares: Map<number, Dot>, dot: Dot, stride: number): void {
  // The bounds are narrower than this, so no two squares have one key.
  const wrapped = (cell: number): number => Math.floor(cell / stride) & (2 * CELLS - 1);
  const key = wrapped(dot.column) * 2 * CELLS + wrapped(dot.row);
  const rival = squares.get(key);
  if (!rival || byClaim(dot, rival) < 0) squares.set(key, dot);
}

/** Picks an even spread of places. Its grid is fixed to the floor, so a view that moves keeps its picks. */
export class Thinning {
  /** Of a cell, in metres. */
  readonly side: number;
  readonly #limit: number;
  readonly #first: Dot[] = [];
  readonly #byCell = new Map<number, Dot>();

  constructor({ left, right, bottom, top }: Bounds, limit: number) {
    const span = Math.max(right - left, top - bottom, SMALLEST_SIDE * CELLS);
    this.side = 2 ** Math.ceil(Math.log2(span / CELLS));
    this.#limit = limit;
  }

  offer(dot: Dot): void {
    if (this.#first.length <= this.#limit) this.#first.push(dot);
    compete(this.#byCell, dot, 1);
  }

  /** Their numbers, best first. */
  kept(): number[] {
    const finest = this.#first.length <= this.#limit ? this.#first : [...this.#byCell.values()];
    let dots = finest;
    // No stride joins the squares on either side of an axis, so a limit under 4 may need the cut below.
    for (
      let stride = 2;
      dots.length > this.#limit && stride < 2 * CELLS;
      stride = Math.ceil(stride * 1.2)
    ) {
      const squares = new Map<number, Dot>();
      for (const dot of finest) compete(squares, dot, stride);
      dots = [...squares.values()];
    }
    return dots
      .sort(byClaim)
      .slice(0, this.#limit)
      .map(({ number }) => number);
  }
}
