import { pathLength, type Path } from '../../geometry/path.ts';
import {
  bearingTo,
  between,
  degrees,
  distance,
  headingTo,
  type Point,
  type Pose,
} from '../../geometry/pose.ts';
import type { Spot } from '../trial.ts';

const STEP_METRES = 0.25;
const STEP_DEGREES = 15;
const DTW_THRESHOLD = 3;
/** Metres. Less than this is rounding, not travel. */
const HAIR = 1e-6;

export const pathOf = (spots: readonly Spot[]): Point[] => spots.map(([x, y]) => ({ x, y }));

/** How many of the paper's single moves and turns would cover this much. Not rounded. */
export const stepsFor = (metres: number, turned: number): number =>
  metres / STEP_METRES + turned / STEP_DEGREES;

/** The steps that following a path takes, with the turn that faces its first leg. */
export function stepsAlong(path: Path, yaw: number): number {
  if (!path[0]) return 0;
  let pose: Pose = { ...path[0], yaw };
  let turned = 0;
  for (const corner of path) {
    if (distance(pose, corner) < HAIR) continue;
    turned += Math.abs(degrees(bearingTo(pose, corner)));
    pose = { ...corner, yaw: headingTo(pose, corner) };
  }
  return stepsFor(pathLength(path), turned);
}

/** The start, a point after every step's length of travel, and the end, however densely it was recorded. */
function resampled(path: Path): Point[] {
  const points: Point[] = [];
  let travelled = 0;
  for (let i = 1; i < path.length; i++) {
    const leg = distance(path[i - 1]!, path[i]!);
    while (points.length * STEP_METRES < travelled + leg - HAIR) {
      const share = leg > 0 ? (points.length * STEP_METRES - travelled) / leg : 0;
      points.push(between(path[i - 1]!, path[i]!, share));
    }
    travelled += leg;
  }
  return [...points, ...path.slice(-1)];
}

/** Exact dynamic time warping, keeping one row of its table. */
function warpingCost(a: Path, b: Path): number {
  const row = new Float64Array(b.length + 1).fill(Infinity);
  row[0] = 0;
  for (const point of a) {
    let diagonal: number = row[0];
    row[0] = Infinity;
    for (let j = 1; j <= b.length; j++) {
      const above = row[j]!;
      row[j] = distance(point, b[j - 1]!) + Math.min(diagonal, above, row[j - 1]!);
      diagonal = above;
    }
  }
  return row[b.length]!;
}

/** From 0 to 1. Neither path may be empty. */
export function normalisedDtw(travelled: Path, reference: Path): number {
  const dense = resampled(reference);
  return Math.exp(-warpingCost(resampled(travelled), dense) / (dense.length * DTW_THRESHOLD));
}
