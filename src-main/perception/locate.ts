import { clamp, distance } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import type { Box, DepthView } from '../robot/robot.ts';
import { FLOOR_HEIGHT } from './mapping.ts';
import { pointAt, projector } from './projection.ts';
import type { Threshold } from './terrain.ts';

const SAMPLES_ACROSS = 16;
/** Neighbouring points of one surface are never further apart than this. */
const SURFACE_STEP = 0.3;
const DOOR_WIDTHS = { least: 0.45, most: 3 };

/**
 * A point on the near side of whatever fills a box. Furniture has gaps, so the middle of its box
 * may show the wall behind: the nearer readings are the thing itself.
 */
export function locateInBox(view: DepthView, box: Box, floor: number): Vector | null {
  const { width, height } = view.intrinsics;
  const eye = view.transform.translation;
  const sample = (low: number, high: number, size: number, step: number): number => {
    const share = 0.15 + (0.7 * step) / (SAMPLES_ACROSS - 1);
    return clamp(Math.floor((low + (high - low) * share) * size), 0, size - 1);
  };
  const points: Vector[] = [];
  for (let i = 0; i < SAMPLES_ACROSS; i++) {
    for (let j = 0; j < SAMPLES_ACROSS; j++) {
      const column = sample(box.left, box.right, width, i);
      const point = pointAt(view, { column, row: sample(box.top, box.bottom, height, j) });
      if (point && point.z > floor + FLOOR_HEIGHT) points.push(point);
    }
  }
  const ranges = Float64Array.from(points, (point) => distance(eye, point)).sort();
  const range = ranges[Math.floor(ranges.length * 0.35)];
  if (range === undefined) return null;
  const surface = points.filter((point) => Math.abs(distance(eye, point) - range) < SURFACE_STEP);
  const mean = (axis: keyof Vector): number =>
    surface.reduce((sum, point) => sum + point[axis], 0) / surface.length;
  return { x: mean('x'), y: mean('y'), z: mean('z') };
}

/** The line across a door: the longest unbroken surface along the middle of its box. */
export function locateThreshold(view: DepthView, box: Box): Threshold | null {
  const { width, height } = view.intrinsics;
  const row = clamp(Math.floor(((box.top + box.bottom) / 2) * height), 0, height - 1);
  const last = Math.min(width, Math.floor(box.right * width)) - 1;
  let longest: Threshold | null = null;
  let run: Threshold | null = null;
  for (let column = Math.max(0, Math.ceil(box.left * width)); column <= last; column++) {
    const point = pointAt(view, { column, row });
    if (!point) continue;
    const spot = { x: point.x, y: point.y };
    const from: Threshold['from'] = run && distance(run.to, spot) < SURFACE_STEP ? run.from : spot;
    run = { from, to: spot };
    if (!longest || widthOf(run) > widthOf(longest)) longest = run;
  }
  const span = longest ? widthOf(longest) : 0;
  return span >= DOOR_WIDTHS.least && span <= DOOR_WIDTHS.most ? longest : null;
}

export const widthOf = ({ from, to }: Threshold): number => distance(from, to);

/** Whether a view shows something solid at a spot, and neither a nearer thing nor empty air. */
export function showsSurfaceAt(view: DepthView, spot: Vector, floor: number): boolean {
  const pixel = projector(view)(spot);
  if (!pixel) return false;
  const { width, height, fx } = view.intrinsics;
  const reach = Math.ceil((SURFACE_STEP * fx) / pixel.depth);
  const span = (centre: number, size: number): number[] =>
    Array.from({ length: SAMPLES_ACROSS }, (_, i) =>
      clamp(Math.round(centre + reach * ((2 * i) / (SAMPLES_ACROSS - 1) - 1)), 0, size - 1),
    );
  return span(pixel.row, height).some((row) =>
    span(pixel.column, width).some((column) => {
      const point = pointAt(view, { column, row });
      if (!point || point.z < floor + FLOOR_HEIGHT) return false;
      return Math.hypot(distance(point, spot), point.z - spot.z) < SURFACE_STEP;
    }),
  );
}
