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
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const FEET = 0.3048;

const TOKEN = new RegExp(
  [
    String.raw`(?<amount>\d+(?:[.,]\d+)?|\b(?:${NUMBERS.join('|')}))\s*(?<unit>m|met(?:re|er)s?|ft|feet|foot)\b`,
    String.raw`\b(?<compass>(?:north|south)(?:[ -]?(?:east|west))?|east|west)\b(?! (?:of|wing|side|end))`,
    String.raw`\b(?<turn>left|right|straight|ahead|forwards?|behind|(?<=(?:go|turn|head|come|drive) )(?:back|a?round))\b(?! (?:of|next|by|here|there|beside|behind|in front|the))`,
  ].join('|'),
  'gi',
);
const CLAUSE_END = /[;!]|[.,](?!\d)|\b(?:then|and(?! to the))\b/i;

/** Reads directions such as "turn left, go 5 m, then right". Words that it does not know are passed over. */
export function readDirections(text: string): Leg[] {
  const legs: Leg[] = [];
  for (const clause of text.split(CLAUSE_END)) {
    const { heading, metres } = readClause(clause);
    const last = legs.at(-1);
    const goesOn = !heading || (heading.from === 'heading' && heading.angle === 0);
    // "Turn left and go straight for 5 m" is one leg, not two.
    if (goesOn && last?.metres === 'onwards') last.metres = metres ?? 'onwards';
    else if (heading || metres !== undefined) {
      legs.push({ angle: 0, from: 'heading', ...heading, metres: metres ?? 'onwards' });
    }
  }
  return legs;
}

function readClause(clause: string): { heading?: Omit<Leg, 'metres'>; metres?: number } {
  const result: ReturnType<typeof readClause> = {};
  const turns: number[] = [];
  for (const { groups = {} } of clause.toLowerCase().matchAll(TOKEN)) {
    const { amount, unit, compass, turn } = groups;
    if (amount) {
      const count = NUMBERS.includes(amount)
        ? NUMBERS.indexOf(amount)
        : Number(amount.replace(',', '.'));
      result.metres = count * (unit?.startsWith('f') ? FEET : 1);
    }
    if (compass) result.heading = { angle: COMPASS[compass.replace(/[ -]/, '')]!, from: 'east' };
    if (turn) turns.push(TURNS[turn.replace(/s$/, '')]!);
  }
  if (turns.length > 0) {
    // "Ahead and to the left" lies between the two.
    const sum = (part: (radians: number) => number): number =>
      turns.reduce((total, angle) => total + part((angle * Math.PI) / 180), 0);
    const angle = Math.round((Math.atan2(sum(Math.sin), sum(Math.cos)) * 180) / Math.PI);
    result.heading ??= { angle, from: 'heading' };
  }
  return result;
}
