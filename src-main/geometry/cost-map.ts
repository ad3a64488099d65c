import { cellAt, FREE, type Grid, type Lattice } from './grid.ts';
import { samplePath } from './path.ts';
import type { Point } from './pose.ts';
import { atOnce, byRows, type Sliced } from './turns.ts';

export const OPEN = 0;
/** Never seen: a path may cross it, at a higher cost. */
export const UNSEEN = 1;
export const SOLID = 2;
export type Ground = typeof OPEN | typeof UNSEEN | typeof SOLID;

const TILE_BITS = 5;
export const TILE = 1 << TILE_BITS;
const CLEARANCE_STEP = 0.004;

/** Clearances are exact up to this many metres, and read as this beyond it. */
export const MAX_CLEARANCE = 255 * CLEARANCE_STEP;

/**
 * What a planner needs to know of each cell: whether it is solid, and how far its centre is from
 * the nearest solid cell's edge. Clearances are worked out a tile at a time when first read, so a
 * large floor costs nothing up front and a new obstacle costs only its surroundings.
 */
export class CostMap {
  readonly lattice: Lattice;
  readonly ground: Uint8Array;
  readonly #clearances: Uint8Array;
  readonly #tileIsCurrent: Uint8Array;
  readonly #tilesAcross: number;
  readonly #reach: number;

  static *of(grid: Grid, groundOf: (occupancy: number) => Ground): Sliced<CostMap> {
    const table = Uint8Array.from({ length: 256 }, (_, byte) => groundOf((byte << 24) >> 24));
    const map = new CostMap(grid);
    yield* byRows(grid, (row) => lookUp(grid, row, table, map.ground));
    return map;
  }

  /** Whatever is not known to be free is solid. */
  static ofFreeSpace(grid: Grid): CostMap {
    return atOnce(CostMap.of(grid, (occupancy) => (occupancy === FREE ? OPEN : SOLID)));
  }

  /** All open. */
  constructor({ width, height, resolution, origin }: Lattice) {
    this.lattice = { width, height, resolution, origin };
    this.ground = new Uint8Array(width * height);
    this.#clearances = new Uint8Array(width * height);
    this.#tilesAcross = Math.ceil(width / TILE);
    this.#tileIsCurrent = new Uint8Array(this.#tilesAcross * Math.ceil(height / TILE));
    this.#reach = Math.ceil(MAX_CLEARANCE / resolution) + 1;
  }

  set(cell: number, ground: Ground): void {
    const changesClearance = (this.ground[cell] === SOLID) !== (ground === SOLID);
    this.ground[cell] = ground;
    if (changesClearance) this.#forgetAround(cell);
  }

  /** Takes the clearances that a similar map has worked out, wherever the two are the same. */
  borrowClearances(other: CostMap): this {
    const { width, height, resolution } = this.lattice;
    const theirs = other.lattice;
    if (width !== theirs.width || height !== theirs.height || resolution !== theirs.resolution)
      return this;
    this.#tileIsCurrent.set(other.#tileIsCurrent);
    // Most of a large floor has never been read.
    for (let band = 0; band * TILE < height; band++) {
      const tiles = this.#tileIsCurrent.subarray(band * this.#tilesAcross);
      if (!tiles.subarray(0, this.#tilesAcross).includes(1)) continue;
      const first = band * TILE * width;
      this.#clearances.set(other.#clearances.subarray(first, first + TILE * width), first);
    }
    for (let first = 0; first < this.ground.length; first += width) {
      const rowOf = ({ ground }: CostMap) => ground.subarray(first, first + width);
      if (Buffer.compare(rowOf(this), rowOf(other)) === 0) continue;
      for (let cell = first; cell < first + width; cell++) {
        if (this.ground[cell] !== other.ground[cell]) this.#forgetAround(cell);
      }
    }
    return this;
  }

  #forgetAround(cell: number): void {
    const { width, height } = this.lattice;
    const column = cell % width;
    const row = (cell - column) / width;
    const left = Math.max(0, column - this.#reach) >> TILE_BITS;
    const right = Math.min(width - 1, column + this.#reach) >> TILE_BITS;
    const top = Math.min(height - 1, row + this.#reach) >> TILE_BITS;
    for (let tileRow = Math.max(0, row - this.#reach) >> TILE_BITS; tileRow <= top; tileRow++) {
      const first = tileRow * this.#tilesAcross;
      this.#tileIsCurrent.fill(0, first + left, first + right + 1);
    }
  }

  /** Metres from a cell's centre to the nearest solid cell or the map's edge. */
  clearance(column: number, row: number): number {
    const tile = (row >> TILE_BITS) * this.#tilesAcross + (column >> TILE_BITS);
    if (!this.#tileIsCurrent[tile]) {
      this.#measureTile(column & -TILE, row & -TILE);
      this.#tileIsCurrent[tile] = 1;
    }
    return this.#clearances[row * this.lattice.width + column]! * CLEARANCE_STEP;
  }

  /** The cell with the most clearance in a rectangle no larger than a tile. `right` and `top` are past its edge. */
  roomiestIn(left: number, bottom: number, right: number, top: number): number {
    this.clearance(left, bottom);
    this.clearance(right - 1, bottom);
    this.clearance(left, top - 1);
    this.clearance(right - 1, top - 1);
    const { width } = this.lattice;
    const clearances = this.#clearances;
    let best = bottom * width + left;
    for (let row = bottom; row < top; row++) {
      for (let cell = row * width + left; cell < row * width + right; cell++) {
        if (clearances[cell]! > clearances[best]!) best = cell;
      }
    }
    return best;
  }

  clearanceOf(cell: number): number {
    const column = cell % this.lattice.width;
    return this.clearance(column, (cell - column) / this.lattice.width);
  }

  /** The clearance of the cell that holds a point; none outside the map. */
  clearanceAt(point: Point): number {
    const cell = cellAt(this.lattice, point);
    return cell < 0 ? 0 : this.clearanceOf(cell);
  }

  /** Whether the straight line between two points meets a solid cell or leaves the map. */
  crossesSolid(from: Point, to: Point): boolean {
    return samplePath([from, to], this.lattice.resolution / 2).some(
      (point) => (this.ground[cellAt(this.lattice, point)] ?? SOLID) === SOLID,
    );
  }

  /** The cells beside this one with room for a disc. The map's edge has none, so no walk wraps round it. */
  neighboursWithRoom(cell: number, radius: number): number[] {
    const { width } = this.lattice;
    return [cell + 1, cell - 1, cell + width, cell - width].filter(
      (next) => next >= 0 && next < this.ground.length && this.clearanceOf(next) >= radius,
    );
  }

  #measureTile(left: number, bottom: number): void {
    const { width, height, resolution } = this.lattice;
    const reach = this.#reach;
    const span = TILE + 2 * reach;
    const runs = this.#runsToSolid(left - reach, bottom, span);
    for (let y = 0; y < Math.min(TILE, height - bottom); y++) {
      for (let x = 0; x < Math.min(TILE, width - left); x++) {
        const centre = y * span + x + reach;
        let nearest = squaredGap(runs[centre]!);
        for (let offset = 1; offset <= reach && squaredGap(offset) < nearest; offset++) {
          const run = Math.min(runs[centre - offset]!, runs[centre + offset]!);
          nearest = Math.min(nearest, squaredGap(run) + squaredGap(offset));
        }
        const steps = ((Math.sqrt(nearest) / 2) * resolution) / CLEARANCE_STEP;
        this.#clearances[(bottom + y) * width + left + x] = Math.min(255, steps + 1e-6);
      }
    }
  }

  /** For a tile's rows, how many cells up or down each column something solid is. */
  #runsToSolid(left: number, bottom: number, span: number): Int32Array {
    const { ground, lattice } = this;
    const { width, height } = lattice;
    const [first, last] = [Math.max(0, -left), Math.min(span, width - left)];
    const runs = new Int32Array(span * TILE);
    const running = new Int32Array(span);
    for (const step of [1, -1]) {
      running.fill(this.#reach, first, last);
      const start = step > 0 ? -this.#reach : TILE - 1 + this.#reach;
      for (let y = start; step > 0 ? y < TILE : y >= 0; y += step) {
        const row = bottom + y;
        const cell = row * width + left;
        if (row < 0 || row >= height) running.fill(0);
        else
          for (let x = first; x < last; x++)
            running[x] = ground[cell + x] === SOLID ? 0 : running[x]! + 1;
        if (y < 0 || y >= TILE) continue;
        if (step > 0) runs.set(running, y * span);
        else
          for (let x = first; x < last; x++)
            runs[y * span + x] = Math.min(runs[y * span + x]!, running[x]!);
      }
    }
    return runs;
  }
}

/** From a cell's centre to the edge of one so many cells off. In half cells, so that it is whole. */
const squaredGap = (cells: number): number => (cells === 0 ? 0 : (2 * cells - 1) * (2 * cells - 1));

function lookUp({ cells, width }: Grid, row: number, table: Uint8Array, into: Uint8Array): void {
  for (let cell = row * width; cell < (row + 1) * width; cell++)
    into[cell] = table[cells[cell]! & 255]!;
}
