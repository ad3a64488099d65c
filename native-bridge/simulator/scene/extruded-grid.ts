import { FREE, type Grid } from '../../../src-main/geometry/grid.ts';
import { fromFrame, intoFrame, type Point } from '../../../src-main/geometry/pose.ts';
import { COLOURS } from '../worlds/catalogue.ts';
import type { Ray } from './ray.ts';
import { part, Solid } from './solid.ts';

/** A wall's direction is judged from the cells this many either way. */
const SMOOTHING = 4;

/** A ROS map as columns from floor to ceiling: each cell that is not free, and all outside it. */
export class ExtrudedGrid {
  /** Stands for every column in a ray's hits. */
  readonly solid: Solid;
  readonly #grid: Grid;

  constructor(grid: Grid, height: number) {
    this.#grid = grid;
    this.solid = new Solid(grid.origin, [
      part(COLOURS.white, [0, 0], [0, 0], [0, height], { finish: 'wall' }),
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

  /** Which way the wall at a point faces, so that a staircase of cells is lit as one slanting wall. */
  facing(point: Point): number {
    const { x, y } = this.#inCells(point);
    const column = Math.round(x);
    const row = Math.round(y);
    const open = { x: 0, y: 0 };
    for (let j = -SMOOTHING; j < SMOOTHING; j++) {
      for (let i = -SMOOTHING; i < SMOOTHING; i++) {
        if (this.#isSolid(column + i, row + j)) continue;
        open.x += i + 0.5;
        open.y += j + 0.5;
      }
    }
    const outwards = fromFrame({ x: 0, y: 0, yaw: this.#grid.origin.yaw }, open);
    return Math.atan2(outwards.y, outwards.x);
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
