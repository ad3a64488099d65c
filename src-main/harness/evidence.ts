import type { ChangedPlace } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import { packGrid } from '../geometry/packed-grid.ts';
import { between, distance, type Point } from '../geometry/pose.ts';
import { latticeAround, regrid } from '../geometry/regrid.ts';
import type { Memory } from '../memory/memory.ts';
import type { NewPhoto } from '../memory/photos.ts';
import type { Evidence } from '../memory/places.ts';
import { labelOf } from '../perception/sightings.ts';
import { picturesOf } from '../robot/robot.ts';
import type { Member } from './fleet/member.ts';
import { Surroundings } from './surroundings.ts';

/** Metres around a place for its objects and its piece of the map. */
const VICINITY = 3;
const THING_DEPTH = 0.35;

/** What is stored with a place, so that it can be recognised. */
export function evidenceAt(
  spot: Point,
  photos: NewPhoto[],
  { terrain, sightings }: Surroundings,
): Omit<Evidence, 'requestIds'> {
  const { known, costs } = terrain;
  // Short of the thing itself, which is solid too.
  const isInSight = (thing: Point): boolean =>
    !costs.crossesSolid(
      spot,
      between(spot, thing, Math.max(0, 1 - THING_DEPTH / distance(spot, thing))),
    );
  const objects = sightings
    .filter((sighting) => distance(sighting, spot) < VICINITY && isInSight(sighting))
    .sort((a, b) => distance(a, spot) - distance(b, spot))
    .map(labelOf);
  const crop = packGrid(regrid(known, latticeAround(known, [spot], VICINITY)));
  return { objects: [...new Set(objects)], photos, crop };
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
  const surroundings = new Surroundings(robot, memory, localisation, []);
  const [photos] = await Promise.all([picturesOf(robot), surroundings.look()]);
  if (located().localisation !== localisation)
    throw new Refusal('conflict', 'The robot is on another floor now.');
  const { floorId, mapVersion } = localisation;
  const { result, changeId } = memory.journal.record(
    author,
    `Saved "${name}" where ${member.name} stood`,
    () => {
      surroundings.saveMap();
      const evidence = { ...evidenceAt(pose, photos, surroundings), requestIds: [] };
      return memory.places.create(
        { name, description, floorId, mapVersion, pose, origin: 'operator' },
        evidence,
      );
    },
  );
  return { ...result, changeId };
}
