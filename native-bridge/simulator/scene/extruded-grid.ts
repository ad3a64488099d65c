import { FREE, type Grid } from '../../../src-main/geometry/grid.ts';
import { advance, intoFrame, type Point } from '../../../src-main/geometry/pose.ts';
import { paintOf } from './architecture.ts';
import { Ray } from './ray.ts';
import { part, Solid } from './solid.ts';

/** Rays cross an empty square of 16 × 16 cells in one step. */
const SQUARE_BITS = 4;
const LAST_IN_SQUARE = (1 << SQUARE_BITS) - 1;

const FEELER_LENGTH = 0.5;
const FEELERS = Array.from({ length: 16 }, (_, i) => advance({ x: 0, y: 0 }, (i * Math.PI) / 8, 1));

/** A ROS map as columns from floor to ceiling: each cell that is not free, and all outside it. */
export class ExtrudedGrid {
  /** Stands for every column in a ray's hits. */
  readonly solid: Solid;
  readonly #grid: Grid;
  readonly #squaresAcross: number;
  readonly #squareIsEmpty: Uint8Array;
  readonly #feeler = new Ray(0);

  constructor(grid: Grid, height: number) {
    this.#grid = grid;
    this.#squaresAcross = (grid.width >> SQUARE_BITS) + 1;
    this.#squareIsEmpty = new Uint8Array(
      this.#squaresAcross * ((grid.height >> SQUARE_BITS) + 1),
    ).map((_, square) => Number(this.#isEmpty(square)));
    this.solid = new Solid(grid.origin, [
      part(paintOf('white'), [0, 0], [0, 0], [0, height], { finish: 'wall' }),
    ]);
  }

  /** Records the first column that a ray meets. */
  stop(ray: Ray): void {
    const { width, height, resolution, cells } = this.#grid;
    const { pose, cos, sin } = this.solid;
    const x = ((ray.x - pose.x) * cos + (ray.y - pose.y) * sin) / resolution;
    const y = ((ray.y - pose.y) * cos - (ray.x - pose.x) * sin) / resolution;
    const dx = (ray.dx * cos + ray.dy * sin) / resolution || Number.EPSILON;
    const dy = (ray.dy * cos - ray.dx * sin) / resolution || Number.EPSILON;
    let column = Math.floor(x) | 0;
    let row = Math.floor(y) | 0;
    const stepX = dx > 0 ? 1 : -1;
    const stepY = dy > 0 ? 1 : -1;
    const perColumn = stepX / dx;
    const perRow = stepY / dy;
    let nextColumn = (column + (dx > 0 ? 1 : 0) - x) / dx;
    let nextRow = (row + (dy > 0 ? 1 : 0) - y) / dy;
    for (let travelled = 0, end = ray.end; travelled <= end;) {
      const outside = column < 0 || row < 0 || column >= width || row >= height;
      if (outside || cells[row * width + column] !== FREE) {
        ray.record(this.solid, this.solid.parts[0]!, travelled, Infinity);
        return;
      }
      if (
        this.#squareIsEmpty[(row >> SQUARE_BITS) * this.#squaresAcross + (column >> SQUARE_BITS)]
      ) {
        // On to the last cell that the ray crosses in this square.
        const columnsLeft = (dx > 0 ? ~column : column) & LAST_IN_SQUARE;
        const rowsLeft = (dy > 0 ? ~row : row) & LAST_IN_SQUARE;
        const exit = Math.min(nextColumn + columnsLeft * perColumn, nextRow + rowsLeft * perRow);
        const columns = Math.min(columnsLeft, ((exit - nextColumn) / perColumn + 1) | 0);
        const rows = Math.min(rowsLeft, ((exit - nextRow) / perRow + 1) | 0);
        column += columns * stepX;
        row += rows * stepY;
        nextColumn += columns * perColumn;
        nextRow += rows * perRow;
      }
      if (nextColumn < nextRow) {
        travelled = nextColumn;
        nextColumn += perColumn;
        column += stepX;
      } else {
        travelled = nextRow;
        nextRow += perRow;
        row += stepY;
      }
    }
  }

  clearance(point: Point, reach: number): number {
    const { resolution } = this.#grid;
    const { x, y } = this.#inCells(point);
    const column = Math.floor(x);
    const row = Math.floor(y);
    let nearest = reach / resolution;
    for (let ring = 0; ring - 1 < nearest; ring++) {
      for (let j = row - ring; j <= row + ring; j++) {
        const stride = Math.abs(j - row) === ring ? 1 : 2 * ring;
        for (let i = column - ring; i <= column + ring; i += stride) {
          if (!this.#isSolid(i, j)) continue;
          const across = Math.max(i - x, 0, x - i - 1);
          const along = Math.max(j - y, 0, y - j - 1);
          nearest = Math.min(nearest, Math.sqrt(across * across + along * along));
        }
      }
    }
    return nearest < reach / resolution ? nearest * resolution : reach;
  }

  /** The most open heading from a point by a wall, which lights a staircase of cells as one slope. */
  facing(point: Point): number {
    const open = { x: 0, y: 0 };
    for (const { x, y } of FEELERS) {
      this.stop(this.#feeler.aim(point, x, y, FEELER_LENGTH));
      open.x += x * this.#feeler.end;
      open.y += y * this.#feeler.end;
    }
    return Math.atan2(open.y, open.x);
  }

  #isEmpty(square: number): boolean {
    const left = (square % this.#squaresAcross) << SQUARE_BITS;
    const bottom = Math.floor(square / this.#squaresAcross) << SQUARE_BITS;
    for (let row = bottom; row <= bottom + LAST_IN_SQUARE; row++) {
      for (let column = left; column <= left + LAST_IN_SQUARE; column++) {
        if (this.#isSolid(column, row)) return false;
      }
    }
    return true;
  }

  #inCells(point: Point): Point {
    const { origin, resolution } = this.#grid;
    const { x, y } = intoFrame(origin, point);
    return { x: x / resolution, y: y / resolution };
  }

  #isSolid(column: number, row: number): boolean {
    const { width, height, cells } = this.#grid;
    const outside = column < 0 || row < 0 || column >= width || row >= height;
    return outside || cells[row * width + column] !== FREE;
  }
}
