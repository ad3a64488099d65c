import { degrees, radians } from '../../geometry/pose.ts';

/** One step of spoken directions: a change of heading, then a stretch to drive. */
export interface Leg {
  /** Degrees to the left of the present heading, or of the map's east for a point of the compass. */
  angle: number;
  from: 'heading' | 'east';
  /** As far as the way goes when no distance was given. */
  metres: number | 'onwards';
}

const TURNS: Record<string, number> = {
  straight: 0,
  ahead: 0,
  forward: 0,
  left: 90,
  right: -90,
  back: 180,
  behind: 180,
  around: 180,
  round: 180,
};
const COMPASS: Record<string, number> = {
  east: 0,
  northeast: 45,
  north: 90,
  northwest: 135,
  west: 180,
  southwest: -135,
  south: -90,
  southeast: -45,
};
const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const FEET = 0.3048;

const [ANY_UNIT, ANY_TEN] = [UNITS.join('|'), TENS.join('|')];
const NUMBER = String.raw`\d+(?:[.,]\d+)?|\b(?:(?:${ANY_TEN})(?:[ -]?(?:${ANY_UNIT}))?|${ANY_UNIT})`;
const TOKEN = new RegExp(
  [
    String.raw`(?<amount>${NUMBER})\s*(?<unit>m|met(?:re|er)s?|ft|feet|foot)\b`,
    String.raw`\b(?<compass>(?:north|south)(?:[ -]?(?:east|west))?|east|west)\b(?! (?:of|wing|side of|end))`,
    String.raw`\b(?<turn>left|right|straight|ahead|forwards?|behind|(?<=(?:go|turn|head|come|drive) )(?:back|a?round))\b(?! (?:of|side of|next|by|here|there|beside|behind|in front|the))`,
  ].join('|'),
  'g',
);
const CLAUSE_END = /[;!]|[.,](?!\d)|\b(?:then|but|and(?! to the))\b/;
const NEGATION = /\b(?:not|never|avoid|\w+n['’]t)\b/;

interface Phrase {
  headings: Omit<Leg, 'metres'>[];
  metres?: number;
}

/** Reads directions such as "turn left, go 5 m, then right". Words that it does not know are passed over. */
export function readDirections(text: string): Leg[] {
  const clauses = text
    .toLowerCase()
    .split(CLAUSE_END)
    .filter((clause) => !NEGATION.test(clause));
  const legs: Leg[] = [];
  for (const { headings, metres = 'onwards' } of clauses.flatMap(phrasesOf)) {
    const heading = blend(headings);
    const last = legs.at(-1);
    // "Turn left and go straight for 5 m" is one leg, not two.
    if (heading.from === 'heading' && heading.angle === 0 && last?.metres === 'onwards')
      last.metres = metres;
    else legs.push({ ...heading, metres });
  }
  return legs;
}

/** "East 4 m north 1 m" has two phrases, and so has "4 m east 1 m north". */
function phrasesOf(clause: string): Phrase[] {
  const phrases: Phrase[] = [];
  let leadsWithDistance = false;
  for (const { groups: { amount, unit, compass, turn } = {}, index } of clause.matchAll(TOKEN)) {
    if (phrases.length === 0) leadsWithDistance = amount !== undefined;
    const isWhole =
      phrases.at(-1)?.metres !== undefined && (amount !== undefined || !leadsWithDistance);
    if (phrases.length === 0 || isWhole) phrases.push({ headings: [] });
    const phrase = phrases.at(-1)!;
    if (amount) phrase.metres = numberOf(amount) * (unit?.startsWith('f') ? FEET : 1);
    if (compass)
      phrase.headings.push({ angle: COMPASS[compass.replace(/[ -]/, '')]!, from: 'east' });
    if (turn)
      phrase.headings.push({ angle: angleOf(turn, clause.slice(0, index)), from: 'heading' });
  }
  return phrases;
}

/** "Bear left" is half a turn to the left, and "sharp left" one and a half. */
function angleOf(turn: string, before: string): number {
  const angle = TURNS[turn.replace(/s$/, '')]!;
  if (Math.abs(angle) !== 90) return angle;
  if (/\b(?:bear|veer|half|slight(?:ly)?)[ -](?:to (?:the|your) )?$/.test(before)) return angle / 2;
  return /\b(?:sharp(?:ly)?|hard) (?:to (?:the|your) )?$/.test(before) ? 1.5 * angle : angle;
}

function numberOf(amount: string): number {
  if (/^\d/.test(amount)) return Number(amount.replace(',', '.'));
  const tens = TENS.findIndex((word) => amount.startsWith(word));
  const units = UNITS.indexOf(amount.slice(TENS[tens]?.length ?? 0).replace(/^[ -]/, ''));
  return (tens < 0 ? 0 : 20 + 10 * tens) + Math.max(0, units);
}

/** "Ahead and to the left" lies between the two. A point of the compass needs no help. */
function blend(headings: Phrase['headings']): Omit<Leg, 'metres'> {
  const sum = (part: (angle: number) => number): number =>
    headings.reduce((total, { angle }) => total + part(radians(angle)), 0);
  const angle = Math.round(degrees(Math.atan2(sum(Math.sin), sum(Math.cos))));
  return headings.find(({ from }) => from === 'east') ?? { angle, from: 'heading' };
}
