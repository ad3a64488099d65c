import { WHEREABOUTS } from '../../memory/staleness/survey.ts';
import { subjectOf } from '../../memory/words.ts';
import { readDirections } from './directions.ts';

/** What the built-in policy makes of a goal's words. */
export interface Sought {
  /**
   * `any`: "a chair". `the`: "the chair", which is a question if there are two. `particular`: "the chair
   * by the window", which no detector can vouch for. `directions`: "turn left, and go 5 m".
   */
  kind: 'any' | 'the' | 'particular' | 'directions';
  /** What to call it, in questions and in the memory. */
  name: string;
  /** What a detector would call it, and what it is by. */
  thing: string;
  beside: string | null;
}

const LONGEST_NAME = 200;
const SETS_OFF =
  /^\W*(?:please\W+)?(?:turn|bear|(?:go|drive|head|walk|move)(?! (?:back )?(?:to|into)\b))\b/i;
const ENDING = /\b(?:stop|wait) ((?:at|by|beside|near|next to|in front of) [^.,;]+)/i;

export function readGoal(goal: string): Sought {
  if (SETS_OFF.test(goal) && readDirections(goal).some(({ metres }) => metres !== 'onwards')) {
    const name = `end of the directions ${ENDING.exec(goal)?.[1] ?? ''}`.trim();
    return { kind: 'directions', name: name.slice(0, LONGEST_NAME), thing: '', beside: null };
  }
  const subject = subjectOf(goal);
  const name = subject.slice(0, LONGEST_NAME);
  const [thing = name, ...rest] = name.split(WHEREABOUTS);
  if (rest.length > 0) return { kind: 'particular', name, thing, beside: rest.join(' ') };
  const opening = goal.replace(/\s+/g, ' ').split(subject)[0]!;
  const isAny = /\b(?:an?|any) $/.test(opening);
  return { kind: isAny ? 'any' : 'the', name, thing, beside: null };
}
