import { Dice } from '../src-main/bench/dice.ts';

const longestWordOf = (name: string): string =>
  name.split(/[ ']/).sort((a, b) => b.length - a.length)[0]!;

const swapped = (word: string): string =>
  word.slice(0, 1) + word.slice(2, 3) + word.slice(1, 2) + word.slice(3);

/** Each makes a query of a stored name, so a word is asked for as often as places have it. */
const FORMS: ((name: string) => string)[] = [
  (name) => name,
  (name) => `Go to the ${name.toLowerCase()}`,
  (name) => name.split(' ').reverse().join(' '),
  (name) => name.split(' ').at(-1)!,
  longestWordOf,
  (name) => name.slice(0, 3),
  (name) => name.slice(0, -1),
  (name) => name.replace(longestWordOf(name), swapped),
  (name) => `${longestWordOf(name)} submarine`,
];

/** Whole names, errands, rare and common words, prefixes, typos and misses, and one empty text. */
export function queriesFor(places: readonly { name: string }[], rounds: number): string[] {
  const dice = new Dice('queries');
  const round = () => FORMS.map((form) => form(dice.oneOf(places)!.name));
  return [...Array.from({ length: rounds }, round).flat(), ''];
}
