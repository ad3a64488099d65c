import type { Point } from '../geometry/pose.ts';

const CELL = 0.5;
/** In cells: 1.5 m. */
const REACH = 3;

const STEPS = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
const AROUND = STEPS.flatMap((across) => STEPS.map((up) => ({ across, up }))).filter(
  ({ across, up }) => Math.hypot(across, up) <= REACH,
);

/**
 * Gathers points round the spots where they are thickest. A cluster has a fixed reach, so a trail
 * of them along a corridor never runs together into one.
 */
export class Clusters<Item extends Point> {
  readonly #cells = new Map<string, { column: number; row: number; items: Item[] }>();

  add(item: Item): void {
    const [column, row] = [Math.round(item.x / CELL), Math.round(item.y / CELL)];
    const cell = this.#cells.get(`${column} ${row}`) ?? { column, row, items: [] };
    this.#cells.set(`${column} ${row}`, cell);
    cell.items.push(item);
  }

  /** Takes the clusters out, one by one. */
  *take(): Generator<Item[]> {
    const cells = this.#cells;
    const fullestFirst = [...cells.values()].sort((a, b) => b.items.length - a.items.length);
    for (const { column, row } of fullestFirst) {
      if (!cells.has(`${column} ${row}`)) continue;
      const keys = AROUND.map(({ across, up }) => `${column + across} ${row + up}`);
      const cluster = keys.flatMap((key) => cells.get(key)?.items ?? []);
      for (const key of keys) cells.delete(key);
      yield cluster;
    }
  }
}
