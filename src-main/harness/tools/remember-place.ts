import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { HelpRequest, Place } from '../../api/records.ts';
import { distance, headingTo, type Pose } from '../../geometry/pose.ts';
import type { NewPhoto } from '../../memory/photos.ts';
import { subjectAmong } from '../../memory/staleness/survey.ts';
import { sharesWord } from '../../memory/words.ts';
import { labelOf, type Sighting } from '../../perception/sightings.ts';
import { standingPose } from '../../perception/standing.ts';
import { nearestWithinReach, touchedFrom } from '../../perception/within-reach.ts';
import { picturesOf } from '../../robot/robot.ts';
import { evidenceAt, surveyAt } from '../evidence.ts';
import { fateOf } from '../findings.ts';
import { landmarkName } from '../observation.ts';
import type { Surroundings } from '../surroundings.ts';
import { counted } from '../wording.ts';
import { activePlace, defineTool, sightingNamed, type ToolContext } from './tool.ts';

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
    allNewLandmarks: z
      .boolean()
      .default(false)
      .describe('Instead of listing them, take all that are not in the memory yet'),
  })
  .refine(
    (input) => input.name ?? input.place ?? (input.allNewLandmarks || input.landmarks.length > 0),
    {
      error: 'give a name, a place or landmarks',
    },
  );
type Input = z.output<typeof Input>;

interface Remembered {
  here: Place | null;
  /** For each landmark; null where it had a place already. */
  made: (Place | null)[];
}

function landmarksOf({ landmarks, allNewLandmarks }: Input, context: ToolContext): Sighting[] {
  const fresh = context.observation.detections.filter(
    ({ isNewLandmark }) => allNewLandmarks && isNewLandmark,
  );
  const ids = new Set([...landmarks, ...fresh.map(({ id }) => id)]);
  return [...ids].slice(0, MAX_LANDMARKS).map((id) => sightingNamed(context, id));
}

export const rememberPlace = defineTool({
  description:
    'Remember the spot where the robot stands, with its views and the answers that led here, ' +
    'so that any robot can come back without asking. Can remember landmarks as well, or instead.',
  input: Input,

  summarise(input, context) {
    const { name, place } = input;
    const landmarks = landmarksOf(input, context);
    const here = name === undefined ? place : `this spot as "${name}"`;
    const passed =
      landmarks.length > 0 && `${counted(landmarks.length, 'landmark')} seen on the way`;
    return `Remember ${[here, passed].filter(Boolean).join(', and ') || 'any new landmarks'}`;
  },

  async run(input, context) {
    const { robot, memory, surroundings } = context;
    const isAboutHere = input.name !== undefined || input.place !== undefined;
    if (isAboutHere) surroundings.checkOnFloor();
    const views = isAboutHere ? await picturesOf(robot) : [];
    const sightings = landmarksOf(input, context);
    const photos = await Promise.all(sightings.map((sighting) => surroundings.photoOf(sighting)));
    context.signal.throwIfAborted();

    const summary = ({ here, made }: Remembered): string => {
      const landmarks = made.filter(Boolean).length;
      const what = [here && `"${here.name}"`, landmarks > 0 && counted(landmarks, 'landmark')];
      return `Remembered ${what.filter(Boolean).join(' and ')}, in task ${context.task.id}`;
    };
    const { result } = memory.journal.record(context.traffic.me.name, summary, (): Remembered => {
      const here = isAboutHere ? rememberHere(input, views, context) : null;
      return {
        here,
        made: sightings.map((sighting, i) => rememberLandmark(sighting, photos[i], here, context)),
      };
    });
    const { here, made } = result;
    const places = [here, ...made].filter((place) => place !== null);
    const skipped = sightings.filter((_, i) => made[i] === null).map(({ id }) => id);
    const message = [
      places.length > 0 &&
        `Remembered ${places.map(({ id, name }) => `${id} "${name}"`).join(', ')}.`,
      skipped.length > 0 && `There is a place already for ${skipped.join(', ')}.`,
    ];
    return {
      outcome: 'done',
      message: message.filter(Boolean).join(' ') || 'There was nothing new to remember.',
      placeIds: places.map(({ id }) => id),
    };
  },
});

function rememberHere(input: Input, photos: NewPhoto[], context: ToolContext): Place {
  const { robot, memory, floorId } = context;
  const isHere = (place: Place): boolean =>
    place.floor === context.observation.floor && distance(place, robot.pose) <= SAME_PLACE;
  const existing = input.place
    ? activePlace(context, input.place)
    : memory.places
        .named(floorId, input.name ?? '', { ...robot.pose, radius: SAME_PLACE })
        .find((place) => place.status === 'active' && isHere(place) && !hasLostIt(place, context));
  if (existing && !isHere(existing)) {
    throw new Refusal('conflict', `${existing.id} is somewhere else. Go there to update it.`);
  }

  const answers = answersThatLedHere(context);
  const name = input.name ?? existing?.name ?? '';
  const evidence = {
    ...evidenceAt(robot.pose, name, photos, context.surroundings),
    requestIds: answers.map(({ id }) => id),
  };
  const expiresAt = expiryOf(answers);
  const description = input.description ?? existing?.description ?? '';
  if (!existing) {
    return memory.places.create(
      { ...madeIn(context), pose: robot.pose, name, description, origin: 'visit', expiresAt },
      evidence,
    );
  }
  // A new answer gives a place whose last one ran out a new life, and never shortens one.
  if (existing.expiresAt !== null && answers.some(tellsWhere))
    memory.places.change(existing.id, { expiresAt });
  return memory.places.update(existing.id, { name, description }, evidence);
}

/** Whether what a place is about has gone from it, and stands near here now. That is a new place. */
function hasLostIt(place: Place, { robot, surroundings }: ToolContext): boolean {
  const pass = surroundings.lookout.passOf(place);
  if (!pass.subject || fateOf(pass.subject, pass) !== 'gone') return false;
  const { landmarks } = surveyAt(robot.pose, place.name, surroundings);
  return subjectAmong(place.name, landmarks) !== undefined;
}

function rememberLandmark(
  sighting: Sighting,
  photo: NewPhoto | null | undefined,
  here: Place | null,
  context: ToolContext,
): Place | null {
  const { memory, floorId, surroundings } = context;
  const name = landmarkName(sighting).slice(0, 200);
  const pose = poseBefore(sighting, surroundings);
  const namesakes = [
    ...memory.places.named(floorId, name, { ...pose, radius: SAME_PLACE }),
    ...(here && sharesWord(here.name, name) ? [here] : []),
  ];
  if (namesakes.some((place) => distance(place, pose) <= SAME_PLACE)) return null;
  const description = `In front of the ${labelOf(sighting)}`;
  const evidence = {
    ...evidenceAt(pose, name, photo ? [photo] : [], surroundings, sighting),
    requestIds: [],
  };
  return memory.places.create(
    { ...madeIn(context), pose, name, description, origin: 'landmark' },
    evidence,
  );
}

/** Squarely in front if that is within reach of it; a chair in the way may leave only a side. */
function poseBefore(sighting: Sighting, { terrain: { costs }, radius }: Surroundings): Pose {
  const { seenFrom, surface, text } = sighting;
  const square = standingPose(costs, sighting, radius);
  if (text !== null || touchedFrom(costs, square, surface)) return square;
  const spot = nearestWithinReach(costs, radius, seenFrom, [surface]);
  return spot ? { ...spot, yaw: headingTo(spot, sighting) } : square;
}

const madeIn = ({ floorId, task, surroundings }: ToolContext) => ({
  floorId,
  taskId: task.id,
  mapVersion: surroundings.map.mapVersion,
});

/** The answers that the goal has acted on since it last made a place. */
const answersThatLedHere = ({ memory, progress }: ToolContext): HelpRequest[] =>
  progress.answerIds
    .splice(0)
    .map((id) => memory.dialogue.get(id))
    .filter(({ retraction }) => retraction === null);

const tellsWhere = ({ kind, answer }: HelpRequest): boolean =>
  kind === 'direction' || Boolean(kind === 'target' && answer?.point);

/** A place lasts as long as the last answer that said where it is. */
const expiryOf = (answers: HelpRequest[]): number | null =>
  answers.findLast(tellsWhere)?.answer?.expiresAt ?? null;
