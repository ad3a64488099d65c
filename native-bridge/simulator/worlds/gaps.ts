import {
  between,
  distance,
  headingTo,
  intoFrame,
  type Point,
} from '../../../src-main/geometry/pose.ts';
import type { Wall } from './world.ts';

/** How far beyond a wall's face a gap may be drawn and still count as in it. */
const SLACK = 0.05;

export interface Gap {
  from: Point;
  to: Point;
}

/** The walls that are left once the gaps are clear from end to end. */
export const cutGaps = (walls: Wall[], gaps: Gap[]): Wall[] =>
  gaps.reduce((left, gap) => left.flatMap((wall) => cutGap(wall, gap)), walls);

function cutGap(wall: Wall, gap: Gap): Wall[] {
  const frame = { x: wall.from.x, y: wall.from.y, yaw: headingTo(wall.from, wall.to) };
  const a = intoFrame(frame, gap.from);
  const b = intoFrame(frame, gap.to);
  const overhang = wall.thickness / 2;
  if (Math.max(Math.abs(a.y), Math.abs(b.y)) > overhang + SLACK) return [wall];
  const length = distance(wall.from, wall.to);
  const start = Math.min(a.x, b.x) - overhang;
  const end = Math.max(a.x, b.x) + overhang;
  if (end <= 0 || start >= length) return [wall];
  const left: Wall[] = [];
  if (start > 0) left.push({ ...wall, to: between(wall.from, wall.to, start / length) });
  if (end < length) left.push({ ...wall, from: between(wall.from, wall.to, end / length) });
  return left;
}
