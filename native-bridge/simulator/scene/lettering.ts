import { GLYPHS } from '../../../src-main/geometry/stroke-font.ts';
import { drawing } from './picture.ts';

/** In the font's units, where a capital is 10 high. */
const PLATE_HEIGHT = 19;
const MARGIN = 5;
const GAP = 2.9;
const STROKE = 1.5;
const PIXELS_PER_UNIT = 4;
const MOST_PIXELS = 2048;

/** A capital's share of its plate's height. */
export const LETTER_SHARE = (10 + STROKE) / PLATE_HEIGHT;

/** Words in other scripts stay whole, since their letters may join or run from right to left. */
const PIECES =
  /[^\p{Script=Latin}\p{Script=Common}\p{M}](?:[^\p{Script=Latin}\p{Script=Common}]|\p{M})*|\P{M}\p{M}*/gu;
const FULL_WIDTH = /[\p{Ideographic}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;

interface Piece {
  width: number;
  svg: string;
}

/** A line of white text for a sign's plate, and the plate's width over its height. */
export function lettering(text: string): { picture: string; aspect: number } {
  let pen = MARGIN;
  let content = '';
  for (const characters of text
    .replace(/[\s\p{C}]+/gu, ' ')
    .trim()
    .match(PIECES) ?? []) {
    const { width, svg } = stroked(characters) ?? typeset(characters);
    content += `<g transform="translate(${pen} 4.2)">${svg}</g>`;
    pen += width + GAP;
  }
  const width = Math.max(pen - GAP, MARGIN) + MARGIN;
  const across = Math.min(PIXELS_PER_UNIT, MOST_PIXELS / width);
  return {
    aspect: width / PLATE_HEIGHT,
    picture: drawing(
      Math.ceil(width * across),
      PLATE_HEIGHT * PIXELS_PER_UNIT,
      `<g transform="scale(${across} ${PIXELS_PER_UNIT})" stroke="#fff" stroke-width="${STROKE}">${content}</g>`,
    ),
  };
}

function stroked(characters: string): Piece | undefined {
  const [letter = '', ...accents] = characters.normalize('NFD');
  const glyph = GLYPHS[letter === 'i' && accents.length > 0 ? 'ı' : letter];
  if (!glyph) return undefined;
  const [width, path] = glyph;
  const isCapital = letter !== letter.toLowerCase();
  const marks = accents.map((accent) => {
    const lift = isCapital && accent !== '\u0327' ? -2.6 : 0;
    const mark = GLYPHS[accent]?.[1] ?? '';
    return `<path transform="translate(${width / 2} ${lift})" stroke-width="1.1" d="${mark}"/>`;
  });
  return { width, svg: `<path d="${path}"/>${marks.join('')}` };
}

/** Left to the machine's fonts, whose widths we can only estimate. */
function typeset(characters: string): Piece {
  const letters = Array.from(characters);
  const width = letters.reduce((sum, letter) => sum + (FULL_WIDTH.test(letter) ? 13 : 9), 0);
  const escaped = letters.map((letter) => `&#${letter.codePointAt(0)!};`).join('');
  const style =
    'font-family="sans-serif" font-size="13" text-anchor="middle" fill="#fff" stroke-width=".3"';
  return { width, svg: `<text x="${width / 2}" y="10.3" ${style}>${escaped}</text>` };
}
