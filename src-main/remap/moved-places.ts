import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AlignmentPreview } from '../api/curation.ts';
import type { Place } from '../api/records.ts';
import { cellAt, cellsWithin, isOccupied, UNKNOWN, type Grid } from '../geometry/grid.ts';
import { localAgreement } from '../geometry/matching/align.ts';
import { poseIntoFrame, type Point, type Pose } from '../geometry/pose.ts';

/** Metres round a place in which the two maps are compared, and how alike they must be there. */
const SURROUNDINGS = { radius: 2.5, agreement: 0.55 };
/** A place is walled in if no floor is left within this many metres. */
const FOOTING = 0.15;
const PLACES_PER_TURN = 10;

const hasFooting = (map: Grid, spot: Point): boolean =>
  cellsWithin(map, spot, Math.max(FOOTING, map.resolution)).some(
    (cell) => map.cells[cell] !== UNKNOWN && !isOccupied(map.cells[cell]!),
  );

/** Where a floor's places lie on a new map of it, and which of them that map puts in doubt. */
export async function placesOnMap(
  places: readonly Place[],
  map: Grid,
  floor: Grid | null,
  transform: Pose,
): Promise<AlignmentPreview['places']> {
  const result: AlignmentPreview['places'] = [];
  for (const { id, name, x, y, yaw } of places) {
    const onMap = poseIntoFrame(transform, { x, y, yaw });
    const isCovered = (map.cells[cellAt(map, onMap)] ?? UNKNOWN) !== UNKNOWN;
    let doubt: string | null = null;
    if (isCovered && floor && hasFooting(floor, { x, y }) && !hasFooting(map, onMap)) {
      doubt = 'A new map has a wall or an obstacle where it is.';
    } else if (isCovered && floor) {
      const agreement = localAgreement(map, floor, transform, { x, y }, SURROUNDINGS.radius) ?? 1;
      if (agreement < SURROUNDINGS.agreement)
        doubt = 'The walls round it are different on a new map.';
    }
    if (result.push({ id, name, x, y, yaw, onMap, isCovered, doubt }) % PLACES_PER_TURN === 0)
      await nextTurn();
  }
  return result;
}
