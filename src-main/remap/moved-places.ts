import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AlignmentPreview } from '../api/curation.ts';
import type { Place } from '../api/records.ts';
import { cellAt, cellsWithin, isOccupied, UNKNOWN, type Grid } from '../geometry/grid.ts';
import { localAgreement } from '../geometry/matching/align.ts';
import { intoFrame, poseIntoFrame, type Point, type Pose } from '../geometry/pose.ts';
import { subjectAmong } from '../memory/staleness/survey.ts';
import type { Surveys } from '../memory/staleness/surveys.ts';
import type { Landmark } from '../perception/landmarks.ts';

/** Metres round a place in which the two maps are compared, and how alike they must be there. */
const SURROUNDINGS = { radius: 2.5, agreement: 0.55 };
/** A place is walled in if no floor is left within this many metres. */
const FOOTING = 0.15;
const STILL_DRAWN = 0.9;
const PLACES_PER_TURN = 10;

const hasFooting = (map: Grid, spot: Point): boolean =>
  cellsWithin(map, spot, Math.max(FOOTING, map.resolution)).some(
    (cell) => map.cells[cell] !== UNKNOWN && !isOccupied(map.cells[cell]!),
  );

/** Whether both maps draw a thing where robots saw it. */
function stillStands(thing: Landmark, map: Grid, floor: Grid, transform: Pose): boolean {
  const isDrawn = (grid: Grid, spot: Point): boolean =>
    cellsWithin(grid, spot, FOOTING).some((cell) => isOccupied(grid.cells[cell]!));
  const drawn = thing.surface.filter((spot) => isDrawn(floor, spot));
  const kept = drawn.filter((spot) => isDrawn(map, intoFrame(transform, spot)));
  return thing.text === null && drawn.length > 0 && kept.length >= STILL_DRAWN * drawn.length;
}

/** Where a floor's places lie on a new map of it, and which of them that map puts in doubt. */
export async function placesOnMap(
  places: readonly Place[],
  map: Grid,
  floor: Grid | null,
  transform: Pose,
  surveys: Surveys,
): Promise<AlignmentPreview['places']> {
  const result: AlignmentPreview['places'] = [];
  for (const place of places) {
    const { id, name, x, y, yaw } = place;
    const onMap = poseIntoFrame(transform, { x, y, yaw });
    const isCovered = (map.cells[cellAt(map, onMap)] ?? UNKNOWN) !== UNKNOWN;
    let doubt: string | null = null;
    // A place about one thing is right while that stands, whatever has been moved round it.
    const subject = subjectAmong(name, surveys.of(place)?.landmarks ?? []);
    const isJudged =
      isCovered && floor && !(subject && stillStands(subject, map, floor, transform));
    if (isJudged && hasFooting(floor, { x, y }) && !hasFooting(map, onMap)) {
      doubt = 'A new map has a wall or an obstacle where it is.';
    } else if (isJudged) {
      const agreement = localAgreement(map, floor, transform, { x, y }, SURROUNDINGS.radius) ?? 1;
      if (agreement < SURROUNDINGS.agreement)
        doubt = 'The walls round it are different on a new map.';
    }
    if (result.push({ id, name, x, y, yaw, onMap, isCovered, doubt }) % PLACES_PER_TURN === 0)
      await nextTurn();
  }
  return result;
}
