import type { ChangedPlace } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import { packGrid } from '../geometry/packed-grid.ts';
import { between, distance, type Point } from '../geometry/pose.ts';
import { latticeAround, regrid } from '../geometry/regrid.ts';
import type { Memory } from '../memory/memory.ts';
import type { NewPhoto } from '../memory/photos.ts';
import type { Evidence } from '../memory/places.ts';
import { subjectAmong, type Survey } from '../memory/staleness/survey.ts';
import { outlineOf } from '../perception/outline.ts';
import { labelOf, type Sighting } from '../perception/sightings.ts';
import { picturesOf } from '../robot/robot.ts';
import type { Member } from './fleet/member.ts';
import { Surroundings } from './surroundings.ts';

/** Metres around a place for its objects and its piece of the map. */
const VICINITY = 3;
const THING_DEPTH = 0.35;
const MAX_LANDMARKS = 8;
/** Within this many metres of a spot, a robot sees what can be seen from it; within `exactly`, its outline. */
const STANDING = { near: 1, exactly: 0.3 };
/** They come and go, so their going says nothing. */
const FLEETING = /\b(?:door|person)$/;

/** Nearest first. */
function sightingsAt(spot: Point, { terrain, sightings, inView, pose }: Surroundings): Sighting[] {
  // Short of the thing itself, which is solid too.
  const isInSight = (thing: Sighting): boolean =>
    (distance(pose, spot) < STANDING.near && inView.includes(thing)) ||
    !terrain.costs.crossesSolid(
      spot,
      between(spot, thing, Math.max(0, 1 - THING_DEPTH / distance(spot, thing))),
    );
  return sightings
    .filter((sighting) => distance(sighting, spot) < VICINITY && isInSight(sighting))
    .sort((a, b) => distance(a, spot) - distance(b, spot));
}

export const objectsAt = (spot: Point, surroundings: Surroundings): string[] => [
  ...new Set(sightingsAt(spot, surroundings).map(labelOf)),
];

/** The landmarks of a place of this name. `about` is the thing that it was made for, if that is known. */
export function surveyAt(
  spot: Point,
  name: string,
  surroundings: Surroundings,
  about?: Sighting,
): Survey {
  const { lookout, scan, pose } = surroundings;
  const all = [...new Set([...(about ? [about] : []), ...sightingsAt(spot, surroundings)])]
    .filter(({ kind }) => !FLEETING.test(kind))
    .flatMap((sighting) => lookout.landmarkOf(sighting) ?? []);
  const subject = subjectAmong(name, all);
  const away = distance(pose, spot);
  return {
    x: spot.x,
    y: spot.y,
    landmarks: all.filter((landmark, i) => i < MAX_LANDMARKS || landmark === subject),
    outline: scan && away < STANDING.exactly ? outlineOf(scan) : null,
    isFromVisit: away < STANDING.near && all.length > 0,
  };
}

/** What is stored with a place, so that it can be recognised. */
export function evidenceAt(
  spot: Point,
  name: string,
  photos: NewPhoto[],
  surroundings: Surroundings,
  about?: Sighting,
): Required<Omit<Evidence, 'requestIds'>> {
  const { known } = surroundings.terrain;
  return {
    objects: objectsAt(spot, surroundings),
    photos,
    crop: packGrid(regrid(known, latticeAround(known, [spot], VICINITY))),
    survey: surveyAt(spot, name, surroundings, about),
  };
}

/** Makes a place of the spot where a robot stands, on an operator's word. */
export async function saveSpot(
  member: Member,
  memory: Memory,
  { name, description, author }: ValidInput<'places.saveHere'>,
): Promise<ChangedPlace> {
  const located = () => {
    const { robot, localisation, problem } = member;
    if (!robot || !localisation) throw new Refusal('conflict', problem ?? '');
    if (!robot.linkIsFresh)
      throw new Refusal(
        'unavailable',
        "The robot's link is stale, so its pose is too old to save.",
      );
    return { robot, localisation, pose: robot.pose };
  };
  const { robot, localisation, pose } = located();
  const surroundings = await Surroundings.of(robot, memory, localisation);
  surroundings.checkOnFloor();
  const [photos] = await Promise.all([picturesOf(robot), surroundings.look()]);
  await surroundings.shareMap();
  if (located().localisation !== localisation)
    throw new Refusal('conflict', 'The robot is on another floor now.');
  const { floorId, mapVersion } = localisation;
  const { result, changeId } = memory.journal.record(
    author,
    `Saved "${name}" where ${member.name} stood`,
    () => {
      const evidence = { ...evidenceAt(pose, name, photos, surroundings), requestIds: [] };
      return memory.places.create(
        { name, description, floorId, mapVersion, pose, origin: 'operator' },
        evidence,
      );
    },
  );
  return { ...result, changeId };
}
