import type { DetectionNote, PlaceNote } from '../../harness/observation.ts';
import { WHEREABOUTS } from '../../memory/staleness/survey.ts';
import { hasWord, keywordsOf, subjectOf } from '../../memory/words.ts';

/** "Room 625", "office 625" and "625" are the same place. */
const BEFORE_A_NUMBER = new Set(['room', 'office', 'number', 'no', '房间', '室']);

function tellingWords(text: string): string[] {
  const words = keywordsOf(text);
  const hasNumber = words.some((word) => /\d/.test(word));
  return hasNumber ? words.filter((word) => !BEFORE_A_NUMBER.has(word)) : words;
}

/** The words of what a name is about, and of where that is. */
function partsOf(name: string): [string[], string[]] {
  const [head = '', ...rest] = name.split(WHEREABOUTS);
  return [tellingWords(head), tellingWords(rest.join(' '))];
}

const hasAll = (words: readonly string[], wanted: readonly string[]): boolean =>
  wanted.length > 0 && wanted.every((word) => hasWord(words, word));

/** Whether each number follows the same word in both: "bay 2" is not in "bay 1 shelf 2". */
const numbersAgree = (words: readonly string[], wanted: readonly string[]): boolean =>
  wanted.every((word, i) => {
    const before = wanted[i - 1];
    if (!/\d/.test(word) || before === undefined) return true;
    const next = words[words.indexOf(before) + 1] ?? '';
    return next === word || !/\d/.test(next) || !words.includes(before);
  });

const onThisFloor = (places: readonly PlaceNote[]): PlaceNote[] =>
  places.filter((place) => place.distance !== undefined);

/**
 * The place that a goal means. Every word of the goal must be accounted for, because going to the
 * wrong place is worse than asking: "the printer upstairs" is not "printer".
 */
export function placeFor(goal: string, places: readonly PlaceNote[]): PlaceNote | undefined {
  const wanted = tellingWords(goal);
  const [wantedHead, wantedWhereabouts] = partsOf(subjectOf(goal));
  const misfit = ({ name, aliases, description }: PlaceNote): number =>
    Math.min(...[name, ...aliases].map((called) => misfitOf(called, description)));
  const misfitOf = (name: string, description: string): number => {
    const words = tellingWords(name);
    if (!numbersAgree(words, wanted)) return Infinity;
    // "Printer in 3.302" is a printer, and not room 3.302.
    const [head, whereabouts] = partsOf(name);
    const isAboutIt = head.some((word) => hasWord(wantedHead, word));
    // Nor is "chair by the table" the same as "table by the chair", or "chair by the side table".
    const isElsewhere =
      whereabouts.length > 0 &&
      wantedWhereabouts.length > 0 &&
      !(hasAll(head, wantedHead) && hasAll(wantedWhereabouts, whereabouts));
    if (isElsewhere) return Infinity;
    if (hasAll(words, wanted) && isAboutIt) return words.length - wanted.length;
    // A description may narrow a name down, as a colour does, but cannot stand in for it.
    const isDescribed =
      hasAll(wanted, words) && hasAll([...words, ...keywordsOf(description)], wanted);
    return isDescribed ? 100 : Infinity;
  };
  const fitting = places.filter((place) => misfit(place) < Infinity);
  const byFit = (a: PlaceNote, b: PlaceNote): number =>
    misfit(a) - misfit(b) ||
    Number(a.doubt !== null) - Number(b.doubt !== null) ||
    (a.distance ?? 0) - (b.distance ?? 0);
  return (
    onThisFloor(fitting).sort(byFit)[0] ??
    fitting.filter(({ isReachable }) => isReachable).sort(byFit)[0]
  );
}

/** The place that a goal means, where that is on a floor that no remembered route leads to. */
export const placeOutOfReach = (
  goal: string,
  places: readonly PlaceNote[],
): PlaceNote | undefined =>
  placeFor(
    goal,
    places
      .filter(({ isReachable }) => !isReachable)
      .map((place) => ({ ...place, isReachable: true })),
  );

/** The detections that could be the goal, nearest first. Signs with the same words count once. */
export function detectionsFor(goal: string, detections: readonly DetectionNote[]): DetectionNote[] {
  const wanted = tellingWords(goal);
  const fits = ({ kind, colour, text }: DetectionNote): boolean => {
    if (text !== null)
      return hasAll([...tellingWords(text), kind], wanted) && hasAll(wanted, tellingWords(text));
    const words = keywordsOf(kind);
    return hasAll([...words, colour ?? ''], wanted) && hasWord(wanted, words.at(-1) ?? '');
  };
  const matches = detections.filter(fits);
  const objects = matches.filter(({ text }) => text === null);
  return objects.length > 0 ? objects.sort((a, b) => a.distance - b.distance) : matches.slice(0, 1);
}

/** The place that an answer such as "next to the kitchen" names; the longest name if it has several. */
export function placeNamedIn(answer: string, places: readonly PlaceNote[]): PlaceNote | undefined {
  const said = keywordsOf(answer);
  return onThisFloor(places)
    .filter(({ id, name }) => said.includes(id.toLowerCase()) || hasAll(said, tellingWords(name)))
    .sort((a, b) => b.name.length - a.name.length)[0];
}

/** The nearest sign or object that an answer names. */
export function detectionNamedIn(
  answer: string,
  detections: readonly DetectionNote[],
): DetectionNote | undefined {
  const said = keywordsOf(answer);
  return detections
    .filter(({ kind, text }) => kind !== 'door' && hasAll(said, tellingWords(text ?? kind)))
    .sort((a, b) => a.distance - b.distance)[0];
}
