import type { CostMap } from '../geometry/cost-map.ts';
import { cellAt, cellCentre, cellsWithin } from '../geometry/grid.ts';
import { distanceToSegment, type Point } from '../geometry/pose.ts';
import type { Threshold } from './thresholds.ts';

/** The cells that the robot can reach, nearest first, found only as far as somebody reads them. */
export class Walk {
  /** Steps from the robot, counted from 1; 0 for a cell not reached yet. */
  readonly steps: Uint32Array;
  readonly #costs: CostMap;
  readonly #radius: number;
  readonly #cells: number[];
  #expanded = 0;

  constructor(costs: CostMap, from: Point, radius: number) {
    this.#costs = costs;
    this.#radius = radius;
    this.steps = new Uint32Array(costs.ground.length);
    this.#cells = [...cellsWithin(costs.lattice, from, radius)];
    for (const cell of this.#cells) this.steps[cell] = 1;
  }

  *cells(metres = Infinity): Generator<number> {
    const most = metres / this.#costs.lattice.resolution;
    for (let index = 0; index < this.#cells.length; index++) {
      const cell = this.#cells[index]!;
      if (this.steps[cell]! > most) return;
      if (index === this.#expanded) this.#expand(cell);
      yield cell;
    }
  }

  /** As `cells`, all at once, which is several times as quick. */
  within(metres: number): number[] {
    const most = metres / this.#costs.lattice.resolution;
    const cells = this.#cells;
    let count = 0;
    for (; count < cells.length && this.steps[cells[count]!]! <= most; count++) {
      if (count === this.#expanded) this.#expand(cells[count]!);
    }
    return cells.slice(0, count);
  }

  /** Whether the shortest way to a spot that has been reached crosses a doorway. */
  passes({ from, to }: Threshold, spot: Point): boolean {
    const { lattice } = this.#costs;
    let cell: number | undefined = cellAt(lattice, spot);
    while (cell !== undefined && (this.steps[cell] ?? 0) > 1) {
      if (distanceToSegment(cellCentre(lattice, cell), from, to) < lattice.resolution) return true;
      const before: number = this.steps[cell]! - 1;
      cell = this.#costs.neighboursWithRoom(cell, 0).find((next) => this.steps[next] === before);
    }
    return false;
  }

  #expand(cell: number): void {
    this.#expanded++;
    const { width } = this.#costs.lattice;
    const steps = this.steps[cell]! + 1;
    this.#reach(cell + 1, steps);
    this.#reach(cell - 1, steps);
    this.#reach(cell + width, steps);
    this.#reach(cell - width, steps);
  }

  /** The map's edge has no room, so no walk wraps round it. */
  #reach(cell: number, steps: number): void {
    if (this.steps[cell] !== 0 || this.#costs.clearanceOf(cell) < this.#radius) return;
    this.steps[cell] = steps;
    this.#cells.push(cell);
  }
}
