import { between, distance, distanceToSegment, type Point } from './pose.ts';

/** Straight legs from the first point to the last. */
export type Path = readonly Point[];

export function pathLength(path: Path): number {
  let length = 0;
  for (let i = 1; i < path.length; i++) length += distance(path[i - 1]!, path[i]!);
  return length;
}

/** Points along a path, at most `spacing` apart, with every corner and both ends. */
export function* samplePath(path: Path, spacing: number): Generator<Point> {
  for (let i = 1; i < path.length; i++) {
    const steps = Math.ceil(distance(path[i - 1]!, path[i]!) / spacing);
    for (let step = 0; step < steps; step++) yield between(path[i - 1]!, path[i]!, step / steps);
  }
  yield* path.slice(-1);
}

/** The first `metres` of a path. */
export function pathUpTo(path: Path, metres: number): Path {
  let left = Math.max(0, metres);
  for (let i = 1; i < path.length; i++) {
    const leg = distance(path[i - 1]!, path[i]!);
    if (leg > left) return [...path.slice(0, i), between(path[i - 1]!, path[i]!, left / leg)];
    left -= leg;
  }
  return path;
}

/** Drops the points that lie within `tolerance` of the path without them (Douglas–Peucker). */
export function simplifyPath(path: Path, tolerance: number): Path {
  if (path.length < 3) return path;
  const ends = [path[0]!, path.at(-1)!] as const;
  let farthest = 0;
  let widest = tolerance;
  path.forEach((point, i) => {
    const offset = distanceToSegment(point, ...ends);
    if (offset > widest) [farthest, widest] = [i, offset];
  });
  if (farthest === 0) return ends;
  return [
    ...simplifyPath(path.slice(0, farthest + 1), tolerance).slice(0, -1),
    ...simplifyPath(path.slice(farthest), tolerance),
  ];
}

export function distanceToPath(point: Point, path: Path): number {
  let nearest = path[0] ? distance(point, path[0]) : Infinity;
  for (let i = 1; i < path.length; i++) {
    nearest = Math.min(nearest, distanceToSegment(point, path[i - 1]!, path[i]!));
  }
  return nearest;
}
