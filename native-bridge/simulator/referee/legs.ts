import type { Path } from '../../../src-main/geometry/path.ts';
import { distance, distanceToSegment, type Point } from '../../../src-main/geometry/pose.ts';

/** Nobody mentions a swerve smaller than this, or a leg shorter. */
const SWERVE = 0.6;
const SHORTEST_LEG = 0.8;

/** The ends of the few straight legs that a person would tell a path in. */
export function cornersOf(path: Path): Point[] {
  const corners: Point[] = [];
  for (let from = 0; from < path.length - 1;) {
    const start = path[from]!;
    const willDo = (end: Point, to: number): boolean =>
      to > from &&
      (distance(start, path[to - 1]!) < SHORTEST_LEG ||
        path.slice(from, to).every((point) => distanceToSegment(point, start, end) <= SWERVE));
    from = path.findLastIndex(willDo);
    corners.push(path[from]!);
  }
  const [before, end] = corners.slice(-2);
  if (before && end && distance(before, end) < SHORTEST_LEG) corners.splice(-2, 1);
  return corners;
}
