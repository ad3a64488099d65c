import FlatQueue from 'flatqueue';
import { cellCentre, cellsWithin } from '../../../src-main/geometry/grid.ts';
import { pathLength, type Path } from '../../../src-main/geometry/path.ts';
import { distance, type Point } from '../../../src-main/geometry/pose.ts';
import type { Ground } from './ground.ts';

const STEP_X = [1, -1, 0, 0, 1, 1, -1, -1];
const STEP_Y = [0, 0, 1, -1, 1, -1, 1, -1];
/** How far from a spot to look for a cell with room, nearer first. */
const SNAPS = [0.08, 0.3];

/**
 * Shortest any-angle paths for a disc, from anywhere to the nearest of some cells. It is Dijkstra's
 * search in which a cell takes its neighbour's next corner for its own, if it has a straight way
 * there (as in Lazy Theta*). It spreads only as far as it is asked about.
 */
export class DistanceField {
  readonly #ground: Ground;
  readonly #radius: number;
  /** In cells. */
  readonly #lengths: Float32Array;
  /** The next corner on the way; an end is its own. */
  readonly #corners: Int32Array;
  readonly #isSettled: Uint8Array;
  readonly #queue = new FlatQueue<number>();

  constructor(ground: Ground, radius: number, ends: Iterable<number>) {
    const size = ground.lattice.width * ground.lattice.height;
    this.#ground = ground;
    this.#radius = radius;
    this.#lengths = new Float32Array(size).fill(Infinity);
    this.#corners = new Int32Array(size);
    this.#isSettled = new Uint8Array(size);
    for (const cell of ends) {
      if (ground.clearanceOf(cell) >= radius) this.#offer(cell, cell, 0);
    }
  }

  /** Infinity where no path leads. */
  metresFrom(spot: Point): number {
    const path = this.pathFrom(spot);
    return path ? pathLength(path) : Infinity;
  }

  pathFrom({ x, y }: Point): Path | null {
    const { lattice } = this.#ground;
    const total = (cell: number): number =>
      this.#lengths[cell]! * lattice.resolution + distance({ x, y }, cellCentre(lattice, cell));
    for (const snap of SNAPS) {
      let [cell] = cellsWithin(lattice, { x, y }, snap)
        .filter((near) => this.#ground.clearanceOf(near) >= this.#radius && this.#reaches(near))
        .toArray()
        .sort((a, b) => total(a) - total(b));
      if (cell === undefined) continue;
      const path = [{ x, y }];
      do path.push(cellCentre(lattice, (cell = this.#corners[cell]!)));
      while (this.#corners[cell] !== cell);
      return path;
    }
    return null;
  }

  #reaches(cell: number): boolean {
    while (!this.#isSettled[cell] && this.#queue.length > 0) this.#settle(this.#queue.pop()!);
    return this.#isSettled[cell] === 1;
  }

  #settle(cell: number): void {
    if (this.#isSettled[cell]) return;
    this.#isSettled[cell] = 1;
    const neighbours = this.#neighboursOf(cell);
    if (!this.#ground.hasStraightWay(cell, this.#corners[cell]!, this.#radius)) {
      this.#lengths[cell] = Infinity;
      for (const next of neighbours) {
        const length = this.#lengths[next]! + this.#between(cell, next);
        if (!this.#isSettled[next] || length >= this.#lengths[cell]) continue;
        [this.#lengths[cell], this.#corners[cell]] = [length, next];
      }
    }
    const corner = this.#corners[cell]!;
    for (const next of neighbours) {
      if (this.#isSettled[next] || this.#ground.clearanceOf(next) < this.#radius) continue;
      this.#offer(next, corner, this.#lengths[corner]! + this.#between(next, corner));
    }
  }

  #offer(cell: number, corner: number, length: number): void {
    if (Math.fround(length) >= this.#lengths[cell]!) return;
    this.#lengths[cell] = length;
    this.#corners[cell] = corner;
    this.#queue.push(cell, length);
  }

  #neighboursOf(cell: number): number[] {
    const { width, height } = this.#ground.lattice;
    const cells: number[] = [];
    for (let step = 0; step < 8; step++) {
      const x = (cell % width) + STEP_X[step]!;
      const y = Math.floor(cell / width) + STEP_Y[step]!;
      if (x >= 0 && y >= 0 && x < width && y < height) cells.push(y * width + x);
    }
    return cells;
  }

  #between(a: number, b: number): number {
    const { width } = this.#ground.lattice;
    const rows = Math.floor(a / width) - Math.floor(b / width);
    return Math.sqrt(((a % width) - (b % width)) ** 2 + rows ** 2);
  }
}
