import { clamp, type Point } from '../../../src-main/geometry/pose.ts';
import type { Block, Part, Solid } from './solid.ts';

/** Where a ray enters and leaves a part's outline. */
export interface Hit {
  solid: Solid;
  part: Part;
  near: number;
  far: number;
}

/** A ray that starts inside an outline enters it here, so that we can divide by any distance. */
const NEAREST = 1e-6;

/**
 * A line across the floor plan, standing for a vertical sheet of sight lines between two heights.
 * Distances are in lengths of `dx, dy`. One ray is aimed again and again, so that a picture
 * allocates nothing for each column.
 */
export class Ray {
  x = 0.5;
  y = 0.5;
  dx = 0.5;
  dy = 0.5;
  /** Where something first fills the whole sheet; until then, the distance that it was given. */
  end = Infinity;
  /** The first `count` are this cast's, in no order; some may lie beyond `end`. */
  readonly hits: Hit[] = [];
  count = 0;
  readonly low: number;
  readonly high: number;

  constructor(low: number, high = low) {
    this.low = low;
    this.high = high;
  }

  aim(from: Point, dx: number, dy: number, reach: number): this {
    this.x = from.x;
    this.y = from.y;
    this.dx = dx;
    this.dy = dy;
    this.end = reach;
    this.count = 0;
    return this;
  }

  at(distance: number): Point {
    return { x: this.x + this.dx * distance, y: this.y + this.dy * distance };
  }

  record(solid: Solid, part: Part, entry: number, far: number): void {
    const near = Math.max(entry, NEAREST);
    const hit = (this.hits[this.count++] ??= { solid, part, near, far });
    hit.solid = solid;
    hit.part = part;
    hit.near = near;
    hit.far = far;
    if (part.bottom <= this.low && part.top >= this.high && part.finish !== 'clear')
      this.end = near;
  }

  /** Records every part of a solid that the ray meets. */
  cross(solid: Solid): void {
    const { pose, cos, sin, bounds } = solid;
    const x = (this.x - pose.x) * cos + (this.y - pose.y) * sin;
    const y = (this.y - pose.y) * cos - (this.x - pose.x) * sin;
    // Never exactly parallel to a face, which would make a distance 0 / 0.
    const dx = this.dx * cos + this.dy * sin || Number.EPSILON;
    const dy = this.dy * cos - this.dx * sin || Number.EPSILON;
    const perX = 1 / dx;
    const perY = 1 / dy;
    for (let i = -1; i < solid.parts.length; i++) {
      const block = i < 0 ? bounds : solid.parts[i]!;
      const toBack = (block.back - x) * perX;
      const toFront = (block.front - x) * perX;
      const toRight = (block.right - y) * perY;
      const toLeft = (block.left - y) * perY;
      const enterX = dx > 0 ? toBack : toFront;
      const enterY = dy > 0 ? toRight : toLeft;
      const leaveX = dx > 0 ? toFront : toBack;
      const leaveY = dy > 0 ? toLeft : toRight;
      let near = enterX > enterY ? enterX : enterY;
      let far = leaveX < leaveY ? leaveX : leaveY;
      const misses =
        near > far ||
        far <= 0 ||
        near > this.end ||
        block.bottom > this.high ||
        block.top < this.low;
      if (misses && i < 0) return;
      if (misses || i < 0) continue;
      if (block.radius > 0) {
        near = roundCorner(block, x, y, dx, dy, near, -1);
        far = roundCorner(block, x, y, dx, dy, far, 1);
      }
      if (far > 0 && near <= this.end) this.record(solid, solid.parts[i]!, near, far);
    }
  }
}

/** Moves a crossing of a block's square outline onto its rounded one; NaN if the ray passes by. */
function roundCorner(
  { back, front, right, left, radius }: Block,
  x: number,
  y: number,
  dx: number,
  dy: number,
  crossing: number,
  root: 1 | -1,
): number {
  const atX = x + dx * crossing;
  const atY = y + dy * crossing;
  const centreX = clamp(atX, back + radius, front - radius);
  const centreY = clamp(atY, right + radius, left - radius);
  if (centreX === atX || centreY === atY) return crossing;
  const squared = dx * dx + dy * dy;
  const along = (centreX - x) * dx + (centreY - y) * dy;
  const aside = (centreX - x) * dy - (centreY - y) * dx;
  return (along + root * Math.sqrt(radius * radius * squared - aside * aside)) / squared;
}
