import type { HelpRequest, Place } from '../api/records.ts';
import { distance, type Pose } from '../geometry/pose.ts';
import { isNoIdea, withPositions } from '../help/replies.ts';
import { hasWord, keywordsOf } from '../memory/words.ts';
import type { TaskContext } from './context.ts';
import type { AnswerNote, PlaceNote } from './observation.ts';
import { relative } from './wording.ts';

const NEARBY = 6;
const PLACES_SHOWN = 10;
const ANSWERS_SHOWN = 5;
const ANSWERS_SEARCHED = 200;

export const nearbyPlaces = ({ memory, floorId, robot }: TaskContext): Place[] =>
  memory.places
    .near(floorId, robot.pose, NEARBY)
    .filter(({ status }) => status === 'active')
    .slice(0, PLACES_SHOWN);

/** Active places with every word of a text, and after them those with some: few, if any has them all. */
export function findPlaces({ memory }: TaskContext, text: string, limit = PLACES_SHOWN): Place[] {
  const whole = memory.places.search(text, { needs: 'every', limit });
  const some = memory.places.search(text, {
    needs: 'any',
    limit: whole.length > 0 ? whole.length + 2 : limit,
  });
  const places = [...whole, ...some];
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

export function pastAnswers(
  { task, robot, memory, floorId }: TaskContext,
  goal: string,
): AnswerNote[] {
  const wanted = keywordsOf(goal);
  const hasLikeGoal = (request: HelpRequest): boolean => {
    const words = keywordsOf(request.goal);
    return wanted.every((word) => hasWord(words, word));
  };
  const earlier = memory.dialogue
    .lasting(floorId, ANSWERS_SEARCHED)
    .filter(({ taskId, answer }) => taskId !== task.id && answer && !isNoIdea(answer));
  const nearby = earlier.filter(
    ({ pose, kind, answer }) =>
      kind !== 'target' && answer?.text && distance(pose, robot.pose) < NEARBY,
  );
  return [...new Set([...earlier.filter(hasLikeGoal), ...nearby])]
    .slice(0, ANSWERS_SHOWN)
    .map(({ goal, question, answer, places, pose, candidates }) => ({
      goal,
      question,
      answer:
        withPositions({ candidates }, answer?.text ?? '') || 'The operator pointed at the map.',
      placeIds: places.map(({ id }) => id),
      ...relative(robot.pose, pose),
    }));
}
