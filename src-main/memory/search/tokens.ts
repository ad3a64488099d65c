import { hash } from 'node:crypto';
import type { Point } from '../../geometry/pose.ts';
import { literalOf, runTogether, singular } from '../words.ts';

// What the index holds. A plain token is a word, `~` marks a piece of one, and `#` a tag.

const UNSPACED =
  /[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/gu;
const TILE_METRES = 16;
const MOST_TILES = 64;

export const isUnspaced = (word: string): boolean => word.search(UNSPACED) >= 0;

/** Scripts with no spaces go in a character at a time, so that any run of them can be found. */
export const tokenOf = (word: string): string => singular(word).replace(UNSPACED, ' $& ');

/** "3", "414" and "a" of "3.414a". */
export const partsOf = (word: string): string[] => word.match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? [];

/** What else a word is found by: its parts, "414a" of "3.414a", and a plural as it was spelt. */
function piecesOf(word: string): string[] {
  if (isUnspaced(word)) return [];
  const pieces = new Set([word, ...word.split('.'), ...partsOf(word)]);
  pieces.delete(singular(word));
  return [...pieces].map((piece) => `~${piece}`);
}

export const tokensOf = (words: readonly string[]): string =>
  [...words.map(tokenOf), ...words.flatMap(piecesOf)].join(' ');

/** For a name such as "***" or "☕", which has no words to be found by. */
export const symbolTagsOf = (text: string): string[] =>
  (text.match(/[\p{P}\p{S}]/gu) ?? []).map((symbol) => `#symbol${symbol.codePointAt(0)!}`);

const digestTag = (text: string): string => `#${hash('sha1', text).slice(0, 14)}`;

export const literalTagOf = (name: string): string => digestTag(literalOf(name));

export const runTogetherTagOf = (words: readonly string[]): string =>
  digestTag(` ${runTogether(words)}`);

export const RETIRED_TAG = '#retired';

export const floorTagOf = (floorId: string): string => `#floor${floorId}`;

const tileOf = (metres: number): number => Math.floor(metres / TILE_METRES);
const tileTag = (column: number, row: number): string =>
  `#tile${column}.${row}`.replaceAll('-', '~');

export const tileTagOf = ({ x, y }: Point): string => tileTag(tileOf(x), tileOf(y));

/** Those of the tiles that a circle touches, or none if it is so large that they would not help. */
export function tileTagsWithin({ x, y, within }: Point & { within: number }): string[] {
  if ((2 * (within / TILE_METRES) + 1) ** 2 > MOST_TILES) return [];
  const tags: string[] = [];
  for (let column = tileOf(x - within); column <= tileOf(x + within); column++) {
    for (let row = tileOf(y - within); row <= tileOf(y + within); row++)
      tags.push(tileTag(column, row));
  }
  return tags;
}
