import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { Place } from '../../api/records.ts';
import { packGrid } from '../../geometry/packed-grid.ts';
import { distance, type Point } from '../../geometry/pose.ts';
import { latticeAround, regrid } from '../../geometry/regrid.ts';
import type { NewPhoto } from '../../memory/photos.ts';
import type { Evidence } from '../../memory/places.ts';
import { labelOf, type Sighting } from '../../perception/sightings.ts';
import { standingPose } from '../../perception/standing.ts';
import { landmarkName } from '../observation.ts';
import { counted } from '../wording.ts';
import { activePlace, defineTool, sightingNamed, type ToolContext } from './tool.ts';

/** Metres around a place for its objects and its piece of the map. */
const VICINITY = 3;
/** Remembering the same name again within this distance updates the place instead of doubling it. */
const SAME_PLACE = 1.5;
export const MAX_LANDMARKS = 30;

const Input = z
  .object({
    name: z.string().trim().min(1).max(200).optional().describe('What people would call this spot'),
    description: z.string().trim().max(2000).optional().describe('What tells it from others'),
    place: z.string().optional().describe('The id of the place here, to update it'),
    landmarks: z
      .array(z.string())
      .max(MAX_LANDMARKS)
      .default([])
      .describe('Ids of detections seen on the way. Each becomes a place in front of that thing'),
  })
  .refine(({ name, place, landmarks }) => name ?? place ?? landmarks.length > 0, {
    error: 'give a name, a place or landmarks',
  });

export const rememberPlace = defineTool({
  description:
    'Remember the spot where the robot stands, with its views and the answers that led here, ' +
    'so that any robot can come back without asking. Can remember landmarks as well, or instead.',
  input: Input,

  summarise({ name, place, landmarks }) {
    const here = name === undefined ? place : `this spot as "${name}"`;
    const passed =
      landmarks.length > 0 && `${counted(landmarks.length, 'landmark')} seen on the way`;
    return `Remember ${[here, passed].filter(Boolean).join(', and ')}`;
  },

  async run(input, context) {
    const { robot, memory, surroundings } = context;
    const isAboutHere = input.name !== undefined || input.place !== undefined;
    const cameras = isAboutHere ? robot.cameras : [];
    const views = await Promise.all(cameras.map((camera) => robot.picture(camera)));
    const sightings = input.landmarks.map((id) => sightingNamed(context, id));
    const photos = await Promise.all(sightings.map((sighting) => surroundings.photoOf(sighting)));
    context.signal.throwIfAborted();

    const places = memory.together(() => [
      ...(isAboutHere ? [rememberHere(input, views, context)] : []),
      ...sightings.flatMap((sighting, i) => rememberLandmark(sighting, photos[i], context) ?? []),
    ]);
    const names = places.map(({ id, name }) => `${id} "${name}"`).join(', ');
    return {
      outcome: 'done',
      message: names === '' ? 'The memory has those already.' : `Remembered ${names}.`,
      placeIds: places.map(({ id }) => id),
    };
  },
});

function rememberHere(
  input: z.output<typeof Input>,
  photos: NewPhoto[],
  context: ToolContext,
): Place {
  const { robot, memory, floorId } = context;
  const isHere = (place: Place): boolean =>
    place.floor === context.observation.floor && distance(place, robot.pose) <= SAME_PLACE;
  const existing = input.place
    ? activePlace(context, input.place)
    : memory.places
        .named(floorId, input.name ?? '')
        .find((place) => place.status === 'active' && isHere(place));
  if (existing && !isHere(existing)) {
    throw new Refusal('conflict', `${existing.id} is somewhere else. Go there to update it.`);
  }

  const evidence = {
    ...evidenceAt(robot.pose, photos, context),
    requestIds: unboundAnswers(context),
  };
  const name = input.name ?? existing?.name ?? '';
  const description = input.description ?? existing?.description ?? '';
  if (!existing) {
    return memory.places.create(
      { floorId, pose: robot.pose, name, description, origin: 'visit' },
      evidence,
    );
  }
  const words = existing.origin === 'operator' ? existing : { name, description };
  return memory.places.update(existing.id, words, evidence);
}

function rememberLandmark(
  sighting: Sighting,
  photo: NewPhoto | null | undefined,
  context: ToolContext,
): Place | null {
  const { memory, floorId, surroundings } = context;
  const name = landmarkName(sighting).slice(0, 200);
  const pose = standingPose(surroundings.terrain.costs, sighting, surroundings.radius);
  if (memory.places.named(floorId, name).some((place) => distance(place, pose) < VICINITY))
    return null;
  const description = `In front of the ${labelOf(sighting)}`;
  const evidence = { ...evidenceAt(pose, photo ? [photo] : [], context), requestIds: [] };
  return memory.places.create({ floorId, pose, name, description, origin: 'landmark' }, evidence);
}

function evidenceAt(
  spot: Point,
  photos: NewPhoto[],
  context: ToolContext,
): Omit<Evidence, 'requestIds'> {
  const { known } = context.surroundings.terrain;
  const objects = context.progress.sightings
    .filter((sighting) => distance(sighting, spot) < VICINITY)
    .sort((a, b) => distance(a, spot) - distance(b, spot))
    .map(labelOf);
  const crop = packGrid(regrid(known, latticeAround(known, [spot], VICINITY)));
  return { objects: [...new Set(objects)], photos, crop };
}

/** The stage's answers since it last made a place: they are what led to this one. */
const unboundAnswers = ({ memory, task, observation }: ToolContext): string[] =>
  memory.dialogue
    .ofStage(task.id, observation.stage.index)
    .filter(({ answer, places }) => answer !== null && places.length === 0)
    .map(({ id }) => id);
