import { cellCentre, cellsWithin, type Lattice } from '../geometry/grid.ts';
import { samplePath } from '../geometry/path.ts';
import { between, distance, headingTo, intoFrame, type Point } from '../geometry/pose.ts';

/** The line across a doorway. */
export interface Threshold {
  from: Point;
  to: Point;
  /** How far to either side of the line the door itself may be. */
  depth?: number;
}

/** Half the thickness of a door, with its handles and the error in placing it by a camera. */
const DOOR_DEPTH = 0.14;

export const middleOf = ({ from, to }: Threshold): Point => between(from, to, 0.5);

export function cellsOfDoor(
  lattice: Lattice,
  { from, to, depth = DOOR_DEPTH }: Threshold,
): number[] {
  const frame = { ...from, yaw: headingTo(from, to) };
  const width = distance(from, to);
  return [...cellsWithin(lattice, from, width + depth)].filter((cell) => {
    const { x, y } = intoFrame(frame, cellCentre(lattice, cell));
    return x >= 0 && x <= width && Math.abs(y) <= depth;
  });
}

/** The share of a doorway's width, away from its frame, in which some cell passes a test. */
export function shareOfDoor(
  lattice: Lattice,
  { from, to, depth = DOOR_DEPTH }: Threshold,
  test: (cell: number) => boolean,
): number {
  const margin = Math.min(depth, distance(from, to) / 3);
  const spots = [...samplePath([from, to], 0.05)].filter(
    (point) => Math.min(distance(point, from), distance(point, to)) > margin,
  );
  return (
    spots.filter((spot) => cellsWithin(lattice, spot, 0.7 * depth).some(test)).length / spots.length
  );
}
