import type { Database } from '../database.ts';
import { singular } from '../words.ts';
import { isUnspaced } from './tokens.ts';

const LETTERS = { least: 3, most: 40 };
const MOST_GUESSES = 20;
const LAST_CHARACTER = '\u{10ffff}';

/** A number is never a typo for another: room 625 is not room 626. */
const canBeMistyped = (word: string): boolean =>
  word.length >= LETTERS.least &&
  word.length <= LETTERS.most &&
  !/\p{N}/u.test(word) &&
  !isUnspaced(word);

const backwards = (word: string): string => Array.from(word).reverse().join('');

/** Whether one letter has been added, dropped or changed, or two neighbours swapped. */
export function isTypoOf(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const agreeFrom = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && agreeFrom(2, 2);
  return isSwap || agreeFrom(1, 1) || agreeFrom(1, 0) || agreeFrom(0, 1);
}

/** The words that places have, for guessing what a mistyped one meant. */
export class Spellings {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  learn(words: readonly string[]): void {
    for (const word of new Set([...words, ...words.map(singular)])) {
      if (canBeMistyped(word))
        this.#database.run('INSERT OR IGNORE INTO spellings VALUES (?, ?)', word, backwards(word));
    }
  }

  /** In the singular. */
  guesses(typed: string): string[] {
    const forms = [...new Set([typed, singular(typed)])].filter(canBeMistyped);
    const guesses = forms.flatMap((form) => this.#neighbours(form)).map(singular);
    return [...new Set(guesses)].slice(0, MOST_GUESSES);
  }

  /** One typo leaves whole either the letters before the middle one or those after it. */
  #neighbours(typed: string): string[] {
    const middle = Math.floor(typed.length / 2);
    return this.#database
      .all<{ word: string }>(
        `SELECT word FROM spellings
         WHERE (word BETWEEN :head AND :head || :last OR backwards BETWEEN :tail AND :tail || :last)
           AND abs(length(word) - length(:typed)) <= 1`,
        {
          typed,
          head: typed.slice(0, middle),
          tail: backwards(typed.slice(middle + 1)),
          last: LAST_CHARACTER,
        },
      )
      .map(({ word }) => word)
      .filter((word) => isTypoOf(typed, word));
  }
}
