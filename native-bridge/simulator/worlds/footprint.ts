import type { Lattice } from '../../../src-main/geometry/grid.ts';
import {
  between,
  distance,
  fromFrame,
  headingTo,
  intoFrame,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import type { Door, Furniture, Wall } from './world.ts';

const DOOR_THICKNESS = 0.05;

/** A rectangle of floor, centred on `x, y`, with its length along `yaw`. */
export interface Footprint extends Pose {
  length: number;
  breadth: number;
}

export const strip = (from: Point, to: Point, breadth: number, overhang = 0): Footprint => ({
  ...between(from, to, 0.5),
  yaw: headingTo(from, to),
  length: distance(from, to) + 2 * overhang,
  breadth,
});

export const wallFootprint = ({ from, to, thickness }: Wall): Footprint =>
  strip(from, to, thickness, thickness / 2);

export const doorFootprint = ({ from, to }: Door): Footprint => strip(from, to, DOOR_THICKNESS);

export const furnitureFootprint = ({ x, y, yaw, size }: Furniture): Footprint => ({
  x,
  y,
  yaw,
  length: size.depth,
  breadth: size.width,
});

export function cornersOf(footprint: Footprint, margin = 0): Point[] {
  const x = footprint.length / 2 + margin;
  const y = footprint.breadth / 2 + margin;
  return [
    { x, y },
    { x: -x, y },
    { x: -x, y: -y },
    { x, y: -y },
  ].map((corner) => fromFrame(footprint, corner));
}

/** Zero inside. */
export function distanceTo(footprint: Footprint, point: Point): number {
  const { x, y } = intoFrame(footprint, point);
  return Math.hypot(
    Math.max(0, Math.abs(x) - footprint.length / 2),
    Math.max(0, Math.abs(y) - footprint.breadth / 2),
  );
}

export const overlap = (a: Footprint, b: Footprint): boolean =>
  !liesBeyondASide(a, b) && !liesBeyondASide(b, a);

function liesBeyondASide(own: Footprint, other: Footprint): boolean {
  const { x, y } = intoFrame(own, other);
  const cos = Math.abs(Math.cos(other.yaw - own.yaw));
  const sin = Math.abs(Math.sin(other.yaw - own.yaw));
  return (
    2 * Math.abs(x) >= own.length + other.length * cos + other.breadth * sin ||
    2 * Math.abs(y) >= own.breadth + other.length * sin + other.breadth * cos
  );
}

/** A run of cells in one row, from `first` up to but not including `end`. */
type Run = [first: number, end: number];

/** The cells whose centres lie inside a polygon. */
export function* runsInside(lattice: Lattice, outline: readonly Point[]): Generator<Run> {
  const { width, height, resolution, origin } = lattice;
  const corners = outline.map((corner) => {
    const { x, y } = intoFrame(origin, corner);
    return { x: x / resolution - 0.5, y: y / resolution - 0.5 };
  });
  const rows = corners.map(({ y }) => y);
  const lastRow = Math.min(height - 1, Math.max(...rows));
  for (let row = Math.max(0, Math.ceil(Math.min(...rows))); row <= lastRow; row++) {
    const crossings: number[] = [];
    corners.forEach((a, i) => {
      const b = corners.at(i - 1)!;
      if (a.y > row !== b.y > row) crossings.push(a.x + ((b.x - a.x) * (row - a.y)) / (b.y - a.y));
    });
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) {
      const first = Math.max(0, Math.ceil(crossings[i]!));
      const end = Math.min(width, Math.ceil(crossings[i + 1]!));
      if (first < end) yield [row * width + first, row * width + end];
    }
  }
}

/** The cells that a footprint reaches into, however thin it is. */
export const runsUnder = (lattice: Lattice, footprint: Footprint): Generator<Run> =>
  runsInside(lattice, cornersOf(footprint, lattice.resolution * 0.499));
