import { clamp, distance, type Point } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import type { Box, DepthView } from '../robot/robot.ts';
import { FLOOR_HEIGHT } from './mapping.ts';
import { pointAt, projector } from './projection.ts';
import type { Threshold } from './thresholds.ts';

const SAMPLES_ACROSS = 16;
/** The band around a box, in samples. */
const BAND = 3;
/** Half the thickness of the slice of range that is taken for one thing. */
const SLICE = 0.2;
/** Neighbouring points of one surface are never further apart than this. */
const SURFACE_STEP = 0.3;
/** A slice beside the thing's own is more of it, if at least this pure. */
const PURE = 0.8;
const STANDS_OUT = 0.7;
const SLICE_STEP = 0.1;
const DOOR_WIDTHS = { least: 0.45, most: 3 };

export interface Located extends Vector {
  /** Points on the floor plan along the side of it that was seen. */
  surface: (Point & { range: number })[];
  /** False if what lies at that range goes on outside the box, and so may be something in front. */
  standsOut: boolean;
}

/**
 * A point on whatever a box is drawn around. A box also holds the wall behind and anything in front,
 * but those go on outside it: the thing itself is at the range that spans the box and is rare around it.
 */
export function locateInBox(view: DepthView, box: Box, floor: number): Located | null {
  const { inside, around } = sampleBox(view, box, floor);
  const sliceOf = (samples: Sample[], step: number, half = SLICE): Sample[] =>
    samples.filter((sample) => Math.abs(sample.range - step * SLICE_STEP) < half);
  const purityOf = (slice: Sample[], step: number, half = SLICE): number =>
    slice.length / (slice.length + 2 * sliceOf(around, step, half).length);
  let best = { score: 0, step: 0, slice: [] as Sample[] };
  for (const step of new Set(inside.map(({ range }) => Math.round(range / SLICE_STEP)))) {
    const slice = sliceOf(inside, step);
    const score =
      Math.sqrt(slice.length) *
      purityOf(slice, step) ** 4 *
      spanOf(slice, 'across') *
      spanOf(slice, 'down');
    if (score > best.score) best = { score, step, slice };
  }
  if (best.slice.length === 0) return null;

  // A long thing, such as a bed, comes nearer than the slice that spans its box.
  let nearest = best.step;
  const isMoreOfIt = (step: number): boolean =>
    purityOf(sliceOf(inside, step, SLICE / 2), step, SLICE / 2) >= PURE;
  while (isMoreOfIt(nearest - 2)) nearest--;
  const own = inside.filter(
    ({ range }) => range > nearest * SLICE_STEP - SLICE && range < best.step * SLICE_STEP + SLICE,
  );
  const columns = Map.groupBy(own, ({ across }) => across).values();
  const mean = (axis: keyof Vector): number =>
    best.slice.reduce((sum, { point }) => sum + point[axis], 0) / best.slice.length;
  return {
    ...{ x: mean('x'), y: mean('y'), z: mean('z') },
    standsOut: purityOf(best.slice, best.step) >= STANDS_OUT,
    surface: columns
      .map((column) => column.reduce((a, b) => (b.range < a.range ? b : a)))
      .map(({ point: { x, y }, range }) => ({
        x: toCentimetres(x),
        y: toCentimetres(y),
        range: toCentimetres(range),
      }))
      .toArray(),
  };
}

const located = new WeakMap<Box, { depth: Uint16Array; floor: number; point: Located | null }>();

/** As `locateInBox`, but once: mapping and drawing each ask where every detection is. */
export function locateDetection(view: DepthView, box: Box, floor: number): Located | null {
  const known = located.get(box);
  if (known?.depth === view.millimetres && known.floor === floor) return known.point;
  const point = locateInBox(view, box, floor);
  located.set(box, { depth: view.millimetres, floor, point });
  return point;
}

const toCentimetres = (metres: number): number => Math.round(metres * 100) / 100;

interface Sample {
  point: Vector;
  /** From the camera, over the floor. */
  range: number;
  /** Its place in the box, in samples. */
  across: number;
  down: number;
}

function spanOf(samples: Sample[], axis: 'across' | 'down'): number {
  let [least, most] = [Infinity, -Infinity];
  for (const sample of samples) {
    least = Math.min(least, sample[axis]);
    most = Math.max(most, sample[axis]);
  }
  return most - least + 1;
}

/** What stands above the floor in a box, and in a band around it. */
function sampleBox(
  view: DepthView,
  box: Box,
  floor: number,
): Record<'inside' | 'around', Sample[]> {
  const { width, height } = view.intrinsics;
  const eye = view.transform.translation;
  const samples = { inside: [] as Sample[], around: [] as Sample[] };
  const pixel = (low: number, high: number, size: number, step: number): number =>
    Math.floor((low + ((high - low) * (step + 0.5)) / SAMPLES_ACROSS) * size);
  for (let i = -BAND; i < SAMPLES_ACROSS + BAND; i++) {
    for (let j = -BAND; j < SAMPLES_ACROSS + BAND; j++) {
      const column = pixel(box.left, box.right, width, i);
      const row = pixel(box.top, box.bottom, height, j);
      const point = column >= 0 && column < width ? pointAt(view, { column, row }) : null;
      if (!point || point.z < floor + FLOOR_HEIGHT) continue;
      const isInside = Math.min(i, j) >= 0 && Math.max(i, j) < SAMPLES_ACROSS;
      samples[isInside ? 'inside' : 'around'].push({
        point,
        range: distance(eye, point),
        across: i,
        down: j,
      });
    }
  }
  return samples;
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
