import sharp from 'sharp';
import type { Stencil } from './canvas.ts';

/** More than any caption has room for. */
const MOST_LETTERS = 400;
const LINE_HEIGHT = 1.3;

export interface Type {
  /** In pixels, as is the width. */
  size: number;
  width: number;
  lines?: number;
  bold?: boolean;
}

export const linesIn = (height: number, size: number): number =>
  Math.floor(height / (LINE_HEIGHT * size));

/** sharp reads text as Pango's markup. */
const escaped = (text: string): string =>
  text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

async function typeset(text: string, { size, width, bold }: Type): Promise<Stencil> {
  // sharp crops to the ink and refuses a picture that has none, so an unseen strut holds the line's height.
  const markup = `${escaped(text)}<span alpha="1%">|</span>`;
  const font = `sans-serif ${bold ? 'Bold ' : ''}${size}px`;
  const { data, info } = await sharp({
    text: { text: markup, font, width, wrap: 'word-char', spacing: Math.round(size / 7) },
  })
    .extractChannel(0)
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, cover: data };
}

/** Sets any text in the machine's own fonts, exactly as it was typed. What does not fit ends in "…". */
export async function lettering(text: string, type: Type): Promise<Stencil> {
  const plain = text.toWellFormed().replace(/[\p{Cc}\p{Noncharacter_Code_Point}\s]+/gu, ' ');
  const letters = Array.from(plain.trim()).slice(0, MOST_LETTERS);
  const room = ((type.lines ?? 1) + 0.4) * LINE_HEIGHT * type.size;
  const whole = await typeset(letters.join(''), type);
  if (whole.height <= room) return whole;

  const cutTo = (count: number) => typeset(`${letters.slice(0, count).join('').trimEnd()}…`, type);
  let [fits, overflows] = [0, letters.length];
  while (overflows - fits > 1) {
    const count = (fits + overflows) >> 1;
    if ((await cutTo(count)).height <= room) fits = count;
    else overflows = count;
  }
  return cutTo(fits);
}
