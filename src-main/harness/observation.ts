import type { Candidate, Decision, HelpRequest, Place } from '../api/records.ts';
import { distance, type Pose } from '../geometry/pose.ts';
import { hasWord, keywordsOf } from '../memory/words.ts';
import { proposeCandidates } from '../perception/candidates.ts';
import { labelOf, type Sighting } from '../perception/sightings.ts';
import type { TaskContext } from './context.ts';
import { couldBeLandmark, PASSING_RANGE } from './surroundings.ts';
import { relative, type Relative } from './wording.ts';

const NEARBY = 6;
const PLACES_SHOWN = 10;
const ANSWERS_SHOWN = 5;
const ANSWERS_SEARCHED = 200;

/** A place as a Navigator is told of it. One on another floor has no distance. */
export type PlaceNote = Pick<Place, 'id' | 'name' | 'description' | 'floor' | 'objects'> &
  Partial<Relative>;

export interface DetectionNote extends Pick<Sighting, 'id' | 'kind' | 'colour' | 'text'>, Relative {
  label: string;
  /** False for something seen earlier in the task. */
  inView: boolean;
  /** Whether it could mark a place that the memory does not have yet. */
  isNewLandmark: boolean;
}

export interface AnswerNote extends Relative {
  goal: string;
  question: string;
  answer: string;
  placeIds: string[];
}

/** All that a Navigator knows when it decides. Bearings are degrees to the robot's left. */
export interface Observation {
  goal: string;
  /** The place that the operator chose as the goal, if they chose one. */
  goalPlaceId: string | null;
  floor: string;
  pose: Pose;
  candidates: (Candidate & Relative)[];
  detections: DetectionNote[];
  /** Those that share words with the goal, best first. */
  matchingPlaces: PlaceNote[];
  nearbyPlaces: PlaceNote[];
  /** From earlier tasks with a like goal, or given near here. */
  answers: AnswerNote[];
  history: Decision[];
  /** Where `resume_navigation` would go. */
  unfinishedJourney: string | null;
  decisionsLeft: number;
  questionsLeft: number;
}

/** Looks around, and gathers what the memory has on the goal and on this spot. */
export async function observe(context: TaskContext): Promise<Observation> {
  const { task, robot, memory, floorId, surroundings, progress, trace } = context;
  await surroundings.look();
  const { pose } = robot;
  const floor = memory.floors.get(floorId).name;
  const { decisions, questions } = memory.tasks.get(task.id);
  const note = (place: Place): PlaceNote => placeNote(place, floor, pose);

  surroundings.doors.bar(progress.barredDoors);
  const candidates = proposeCandidates(surroundings.terrain, pose, surroundings.radius, {
    ...progress,
    trail: trace.trail,
  });
  trace.show({ candidates });

  return {
    goal: task.goal,
    goalPlaceId: memory.tasks.state(task.id).placeId,
    floor,
    pose,
    candidates: candidates.map((candidate) => ({ ...candidate, ...relative(pose, candidate) })),
    detections: progress.sightings.map((sighting) => detectionNote(context, sighting)),
    matchingPlaces: findPlaces(context, task.goal).map(note),
    nearbyPlaces: memory.places
      .near(floorId, pose, NEARBY)
      .filter(({ status }) => status === 'active')
      .slice(0, PLACES_SHOWN)
      .map(note),
    answers: pastAnswers(context),
    history: memory.tasks.decisions(task.id),
    unfinishedJourney: progress.journey?.label ?? null,
    decisionsLeft: task.limits.decisions - decisions,
    questionsLeft: task.limits.questions - questions,
  };
}

/** Active places with every word of a text, and after them those with some. */
export function findPlaces({ memory }: TaskContext, text: string, limit = PLACES_SHOWN): Place[] {
  const places = (['every', 'any'] as const).flatMap((needs) =>
    memory.places.search(text, { needs, limit }),
  );
  return [...new Map(places.map((place) => [place.id, place])).values()].slice(0, limit);
}

export function placeNote(place: Place, robotFloor: string, pose: Pose): PlaceNote {
  const { id, name, description, floor, objects } = place;
  return {
    id,
    name,
    description,
    floor,
    objects,
    ...(floor === robotFloor && relative(pose, place)),
  };
}

/** What a landmark's place is called. */
export const landmarkName = ({ text, kind }: Pick<Sighting, 'text' | 'kind'>): string =>
  text ?? kind;

function detectionNote(context: TaskContext, sighting: Sighting): DetectionNote {
  const { robot, memory, floorId, surroundings } = context;
  const { id, kind, colour, text } = sighting;
  return {
    id,
    kind,
    colour,
    text,
    label: labelOf(sighting),
    ...relative(robot.pose, sighting),
    inView: surroundings.inView.includes(sighting),
    // A retired place counts as known: passing it again must not undo the operator's decision.
    isNewLandmark:
      couldBeLandmark(sighting) &&
      (text !== null || sighting.doubt < PASSING_RANGE) &&
      memory.places.named(floorId, landmarkName(sighting)).length === 0,
  };
}

function pastAnswers({ task, robot, memory, floorId }: TaskContext): AnswerNote[] {
  const wanted = keywordsOf(task.goal);
  const hasLikeGoal = ({ goal }: HelpRequest): boolean => {
    const words = keywordsOf(goal);
    return wanted.every((word) => hasWord(words, word));
  };
  const earlier = memory.dialogue
    .lasting(floorId, ANSWERS_SEARCHED)
    .filter(({ taskId }) => taskId !== task.id);
  const nearby = earlier.filter(({ pose }) => distance(pose, robot.pose) < NEARBY);
  return [...new Set([...earlier.filter(hasLikeGoal), ...nearby])]
    .slice(0, ANSWERS_SHOWN)
    .map(({ goal, question, answer, places, pose }) => ({
      goal,
      question,
      answer: answer?.text || 'The operator pointed at the map.',
      placeIds: places.map(({ id }) => id),
      ...relative(robot.pose, pose),
    }));
}
