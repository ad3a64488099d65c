import { distanceToSegment, type Point } from '../../geometry/pose.ts';
import type { Door } from '../../memory/doors.ts';

/** The robot waits this far from a closed door, clear of its swing. */
export const DOOR_DISTANCE = 1;

export function firstDoorOn(points: Iterable<Point>, doors: readonly Door[]): Door | undefined {
  if (doors.length === 0) return undefined;
  for (const point of points) {
    const door = doors.find(({ from, to }) => distanceToSegment(point, from, to) < 0.15);
    if (door) return door;
  }
  return undefined;
}
