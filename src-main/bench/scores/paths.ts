import { pathLength } from '../../geometry/path.ts';
import {
  bearingTo,
  between,
  degrees,
  distance,
  headingTo,
  type Pose,
} from '../../geometry/pose.ts';
import type { Vector } from '../../geometry/transform.ts';
import type { Spot, Stride } from '../trial.ts';

type Path = readonly Vector[];

const PAPER_STRIDE: Stride = { metres: 0.25, degrees: 15 };
const DTW_THRESHOLD = 3;
/** Metres. Less than this is rounding, not travel. */
const HAIR = 1e-6;

export const pathOf = (spots: readonly Spot[], heights: readonly number[] = []): Vector[] =>
  spots.map(([x, y], i) => ({ x, y, z: heights[i] ?? 0 }));

const gap = (a: Vector, b: Vector): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);

/** A climb counts, as it does in Habitat. */
export const lengthOf = (path: Path): number =>
  path.reduce((sum, point, i) => sum + gap(path[i - 1] ?? point, point), 0);

/** How many single moves and turns would cover this much. Not rounded. */
export const stepsFor = (metres: number, turned: number, stride = PAPER_STRIDE): number =>
  metres / stride.metres + turned / stride.degrees;

/** The steps that following a path takes, with the turn that faces its first leg. */
export function stepsAlong(path: Path, yaw: number, stride?: Stride): number {
  if (!path[0]) return 0;
  let pose: Pose = { ...path[0], yaw };
  let turned = 0;
  for (const corner of path) {
    if (distance(pose, corner) < HAIR) continue;
    turned += Math.abs(degrees(bearingTo(pose, corner)));
    pose = { ...corner, yaw: headingTo(pose, corner) };
  }
  return stepsFor(pathLength(path), turned, stride);
}

/** The start, a point after every step's length of travel, and the end, however densely it was recorded. */
export function resampled(path: Path): Vector[] {
  const points: Vector[] = [];
  let travelled = 0;
  for (let i = 1; i < path.length; i++) {
    const [from, to] = [path[i - 1]!, path[i]!];
    const leg = distance(from, to);
    while (points.length * PAPER_STRIDE.metres < travelled + leg - HAIR) {
      const share = leg > 0 ? (points.length * PAPER_STRIDE.metres - travelled) / leg : 0;
      points.push({ ...between(from, to, share), z: from.z + (to.z - from.z) * share });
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
      row[j] = gap(point, b[j - 1]!) + Math.min(diagonal, above, row[j - 1]!);
      diagonal = above;
    }
  }
  return row[b.length]!;
}

/** From 0 to 1, of two paths that have a point for each step. Neither may be empty. */
export const normalisedDtw = (travelled: Path, reference: Path): number =>
  Math.exp(-warpingCost(travelled, reference) / (reference.length * DTW_THRESHOLD));
