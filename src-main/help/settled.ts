import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import type { Answer, HelpRequest } from '../api/records.ts';
import { distance, type Point } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import { goalKeyOf, keywordsOf } from '../memory/words.ts';
import { candidateIn, isAboutTheWay, isNoIdea, verdictOf } from './replies.ts';

/** Words such as "left, then 5 m" or "yes, that one" hold only this near to where they were said. */
const SAME_SPOT = 1;
/** Two points further apart than this are not the same place. */
const ELSEWHERE = 3;
/** The share of their words that two questions must have in common to be one. */
const SAME_WORDS = 0.7;

type Question = Pick<HelpRequest, 'kind' | 'question' | 'goal' | 'goalPhoto' | 'pose'>;

/** How long an answer holds. A door that was opened shuts again, and "you are there" is true for a moment. */
export function lifeOf(
  request: HelpRequest,
  given: ValidInput<'help.answer'>,
): Pick<Answer, 'life' | 'expiresAt'> {
  const now = Date.now();
  const { until, life = until === undefined ? 'lasting' : 'until' } = given;
  const isArrival = request.kind === 'target' && !given.point;
  if (life === 'once' || isArrival || isAboutTheWay(request.kind))
    return { life: 'once', expiresAt: now };
  if (life === 'lasting') return { life, expiresAt: null };
  if (until === undefined || until <= now) {
    throw new Refusal('invalid_input', 'until: must be a time to come, in milliseconds since 1970');
  }
  return { life, expiresAt: Math.round(until) };
}

/** The spot that an answer gives, on the map or by a candidate. */
export const spotOf = (request: HelpRequest): Point | undefined =>
  request.answer?.point ?? candidateIn(request, request.answer?.text ?? '');

/** The standing answer that makes a question a repeat, if there is one and nothing speaks against it. */
export function settledAnswer(
  memory: Memory,
  floorId: string,
  taskId: string,
  question: Question,
): HelpRequest | undefined {
  return answersTo(memory, floorId, question).find(
    ({ id, contradicts, places }) =>
      contradicts.length === 0 &&
      !memory.answers.isSpent(id, taskId) &&
      places.every((place) => memory.places.get(place.id).doubt === null),
  );
}

/** Sends an answer to review with each standing one from another task that says otherwise. */
export function noteContradictions(memory: Memory, request: HelpRequest): void {
  const { answer, kind, taskId } = request;
  if (!answer || answer.life === 'once') return;
  const verdict = verdictOf(answer, kind);
  for (const earlier of answersTo(memory, memory.floors.named(request.floor).id, request)) {
    if (earlier.taskId === taskId || !earlier.answer) continue;
    const { point } = earlier.answer;
    const pointsElsewhere = answer.point && point && distance(answer.point, point) > ELSEWHERE;
    const saysOtherwise =
      kind === 'landmark' && verdict !== null && verdictOf(earlier.answer, kind) === !verdict;
    if (pointsElsewhere === true || saysOtherwise || turnsOtherwise(earlier, request)) {
      memory.answers.noteContradiction(earlier.id, request.id);
    }
  }
}

/** Standing answers to the same question, newest first. */
function answersTo(memory: Memory, floorId: string, asked: Question): HelpRequest[] {
  if (isAboutTheWay(asked.kind) || asked.goalPhoto !== null) return [];
  const goalKey = goalKeyOf(asked.goal);
  return memory.dialogue
    .standing(floorId, { goalKey, spot: asked.pose, radius: SAME_SPOT })
    .filter((earlier) => {
      if (!earlier.answer || isNoIdea(earlier.answer) || earlier.goalPhoto !== null) return false;
      const isHere = distance(earlier.pose, asked.pose) <= SAME_SPOT;
      const hasSameGoal = goalKeyOf(earlier.goal) === goalKey;
      const hasSameWords =
        earlier.kind === asked.kind && overlap(earlier.question, asked.question) >= SAME_WORDS;
      // However it is worded, "which way?" is about the goal. So is a point given to "am I there?".
      const asksTheWay =
        hasSameGoal &&
        asked.kind === 'direction' &&
        earlier.kind !== 'landmark' &&
        namesGoal(earlier) &&
        namesGoal(asked);
      if (earlier.answer.point && asked.kind === 'direction')
        return asksTheWay || (hasSameGoal && hasSameWords);
      return isHere && hasSameGoal && (asksTheWay || hasSameWords);
    });
}

/** A question on the way to a goal may be about something else, such as a landmark of its instructions. */
function namesGoal({ goal, question }: Question): boolean {
  const words = keywordsOf(question);
  const isBare =
    /^\W*(?:which way|where)\b(?: (?:is it|now|next|to|do|should|i|go|from here))*\W*$/i.test(
      question,
    );
  return isBare || keywordsOf(goal).every((word) => words.includes(word));
}

function overlap(a: string, b: string): number {
  const [first, second] = [new Set(keywordsOf(a)), new Set(keywordsOf(b))];
  // "Room 12" and "room 13" differ by one word, and are not alike at all.
  const differsInNumber = first
    .symmetricDifference(second)
    .values()
    .some((word) => /\d/.test(word));
  return differsInNumber ? 0 : first.intersection(second).size / first.union(second).size;
}

/** Whether two answers to robots that faced the same way send them to opposite sides. */
function turnsOtherwise(earlier: HelpRequest, later: HelpRequest): boolean {
  const [first, second] = [earlier, later].map(({ answer }) =>
    /\b(?:left|right|north|south|east|west)\b/i.exec(answer?.text ?? '')?.[0].toLowerCase(),
  );
  const pair = [first, second].sort().join();
  const facedAlike = Math.cos(earlier.pose.yaw - later.pose.yaw) > 0.7;
  return pair === 'north,south' || pair === 'east,west' || (pair === 'left,right' && facedAlike);
}
