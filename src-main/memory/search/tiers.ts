import { singular, spellingsOf, synonymsOf } from '../words.ts';
import {
  isUnspaced,
  literalTagOf,
  partsOf,
  runTogetherTagOf,
  symbolTagsOf,
  tokenOf,
} from './tokens.ts';

// A search is a list of FTS5 queries, from the strictest to the loosest. The first that finds a place ranks it.

const NAMES = 'name aliases';
const DETAILS = `${NAMES} description objects`;
const EVERYTHING = `${DETAILS} dialogue`;
/** Shorter words are one letter from too many others: lift, gift, left, list. */
const TELLING_LETTERS = 5;

/** Quoted, so that nothing typed is ever FTS5 syntax. */
export const quoted = (tokens: string): string => `"${tokens.replaceAll('"', '""')}"`;

export const anyOf = (terms: readonly string[]): string => `(${[...new Set(terms)].join(' OR ')})`;

const exact = (word: string): string[] => [quoted(tokenOf(word))];

const close = (word: string): string[] => [
  ...synonymsOf(singular(word)).flatMap(exact),
  ...(isUnspaced(word) ? [] : [quoted(`~${word}`), quoted(partsOf(word).join(' '))]),
];

const begun = (word: string): string[] => [
  ...close(word),
  ...(isUnspaced(word) ? [] : [word, `~${word}`].map((start) => `${quoted(start)}*`)),
];

const matching = (columns: string, words: readonly string[], terms: (word: string) => string[]) =>
  `{${columns}}: (${words.map((word) => anyOf(terms(word))).join(' AND ')})`;

export const wholeNameTiers = (text: string): string[] =>
  ['name', 'aliases'].map((column) => `${column}: ${quoted(literalTagOf(text))}`);

export function symbolTiers(text: string): string[] {
  const tags = symbolTagsOf(text);
  return tags.length > 0 ? [`{${NAMES}}: ${quoted(tags.join(' '))}`] : [];
}

export const runTogetherTier = (text: string): string =>
  `{${NAMES}}: ${quoted(runTogetherTagOf(spellingsOf(text)))}`;

export const wordTiers = (text: string, words: readonly string[]): string[] => [
  matching('name', words, exact),
  matching(NAMES, words, exact),
  runTogetherTier(text),
  ...[NAMES, DETAILS, EVERYTHING].map((columns) => matching(columns, words, close)),
  ...[NAMES, EVERYTHING].map((columns) => matching(columns, words, begun)),
];

/** Whether no tier that needs this word can find anything. The cheapest query is tried first. */
export const isHopeless = (
  word: string,
  guessesAt: (word: string) => string[],
  isKnown: (query: string) => boolean,
): boolean =>
  !isKnown(anyOf([...exact(word), ...close(word)])) &&
  !isKnown(anyOf([...begun(word), ...guessesAt(word).flatMap(close)]));

/** Words that no place has are mended first, then the long ones, and the rest only as a last resort. */
export function typoTiers(
  words: readonly string[],
  guessesAt: (word: string) => string[],
  isKnown: (query: string) => boolean,
): { likely: string[]; lastResort: string[] } {
  const guesses = new Map(words.map((word) => [word, guessesAt(word).flatMap(close)]));
  const doubtful = words.filter((word) => guesses.get(word)!.length > 0);
  const unknown = doubtful.filter((word) => !isKnown(anyOf(close(word))));
  const long = doubtful.filter((word) => word.length >= TELLING_LETTERS);
  const mending = (some: readonly string[]): string[] =>
    some.length === 0
      ? []
      : [NAMES, EVERYTHING].map((columns) =>
          matching(columns, words, (word) => [
            ...close(word),
            ...(some.includes(word) ? guesses.get(word)! : []),
          ]),
        );
  return {
    likely: [...mending(long.filter((word) => unknown.includes(word))), ...mending(long)],
    lastResort: [...mending(unknown), ...mending(doubtful)],
  };
}
