import type { HelpRequest, Place } from '../api/records.ts';
import { degrees, distance, wrapAngle, type Point } from '../geometry/pose.ts';
import { isNoIdea, withPositions } from '../help/replies.ts';
import { isOffered } from '../memory/places.ts';
import { goalKeyOf, hasWord, keywordsOf } from '../memory/words.ts';
import type { TaskContext } from './context.ts';
import type { AnswerNote, LastTime, PlaceNote } from './observation.ts';
import { relative } from './wording.ts';

const NEARBY = 6;
const PLACES_SHOWN = 10;
const ANSWERS_SHOWN = 5;
const ANSWERS_SEARCHED = 200;

type Whereabouts = Pick<TaskContext, 'memory' | 'floorId'> & { robot: { pose: Point } };

export const nearbyPlaces = ({ memory, floorId, robot }: Whereabouts): Place[] =>
  memory.places.nearest(floorId, robot.pose, NEARBY, PLACES_SHOWN);

/** Active places with every word of a text, and after them those with some: few, if any has them all. */
export function findPlaces(
  { memory }: Pick<TaskContext, 'memory'>,
  text: string,
  limit = PLACES_SHOWN,
): Place[] {
  const whole = memory.places.search(text, { needs: 'every', limit });
  const some = memory.places.search(text, {
    needs: 'any',
    limit: whole.length > 0 ? whole.length + 2 : limit,
  });
  const places = [...whole, ...some].filter(isOffered);
  return [...new Map(places.map((place) => [place.id, place])).values()].slice(0, limit);
}

export function placeNote({ memory, floorId, robot }: TaskContext, place: Place): PlaceNote {
  const { id, name, aliases, description, floor, objects, confidence, doubt } = place;
  const theirs = memory.floors.named(floor).id;
  return {
    ...{ id, name, aliases, description, floor, objects, confidence, doubt },
    ...(theirs === floorId && relative(robot.pose, place)),
    isReachable: theirs === floorId || memory.routes.crossingTowards(floorId, theirs) !== undefined,
  };
}

/** Withheld with its place, like the answers that led there. */
export function lastTime({ memory, floorId, robot }: TaskContext, goal: string): LastTime | null {
  const earlier = memory.tasks.lastWithGoal(floorId, goal);
  if (!earlier) return null;
  const { arrived, summary, start, placeIds } = earlier;
  const places = placeIds.map((id) => memory.places.resolve(id));
  const offered = places.filter((place) => place.status === 'active' && isOffered(place));
  if (offered.length === 0 && places.length > 0) return null;
  const facing = Math.round(degrees(wrapAngle(start.yaw - robot.pose.yaw)));
  return {
    arrived,
    summary,
    start: { ...relative(robot.pose, start), facing },
    placeIds: offered.map(({ id }) => id),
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
    .standing(floorId, {
      goalKey: goalKeyOf(goal),
      spot: robot.pose,
      radius: NEARBY,
      newest: ANSWERS_SEARCHED,
    })
    .filter(({ taskId, answer }) => taskId !== task.id && answer && !isNoIdea(answer));
  const nearby = earlier.filter(
    ({ pose, kind, answer }) =>
      kind !== 'target' && answer?.text && distance(pose, robot.pose) < NEARBY,
  );
  const offered = [...new Set([...earlier.filter(hasLikeGoal), ...nearby])].slice(0, ANSWERS_SHOWN);
  // The built-in policy is offered them too, but reads none.
  if (memory.tasks.get(task.id).navigatorKind !== 'built-in') {
    for (const request of offered) memory.answers.noteReuse(request, task.id, 'offered');
  }
  return offered.map(({ goal, question, answer, places, pose, candidates, contradicts }) => ({
    goal,
    question,
    answer: [
      withPositions({ candidates }, answer?.text ?? ''),
      answer?.point &&
        `[pointed at x ${answer.point.x.toFixed(1)}, y ${answer.point.y.toFixed(1)}]`,
    ]
      .filter(Boolean)
      .join(' '),
    isDisputed: contradicts.length > 0,
    placeIds: places.map(({ id }) => id),
    ...relative(robot.pose, pose),
  }));
}
