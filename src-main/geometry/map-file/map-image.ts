import { Refusal } from '../../api/errors.ts';
import { MAX_GRID_CELLS } from '../grid.ts';

/** Added to the shade of a pixel that is not fully opaque. */
export const TRANSPARENT = 256;

/** Shades of grey from 0 to 255, top row first. */
export interface MapImage {
  width: number;
  height: number;
  shades: Uint16Array;
}

const SIGNATURES = {
  pgm: /^P[2356][\s#]/,
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8\xff/,
  // The zeros are the top of the header's length, which no text file has.
  bmp: /^BM.{14}\0\0/s,
};

type ImageFormat = keyof typeof SIGNATURES;

export const imageFormat = (head: Buffer): ImageFormat | undefined =>
  (Object.keys(SIGNATURES) as ImageFormat[]).find((format) =>
    SIGNATURES[format].test(head.toString('latin1')),
  );

/** Decoders call this before they allocate, since a header can claim anything. */
export function checkSize(width: number, height: number): void {
  const claim = `its header claims ${width} × ${height} pixels`;
  if (width < 1 || height < 1) throw new Error(claim);
  if (width * height > MAX_GRID_CELLS) {
    throw new Refusal('too_large', `${claim}, and the limit is ${MAX_GRID_CELLS} in all`);
  }
}

export function checkLength(bytes: Buffer, needed: number): void {
  if (bytes.length >= needed) return;
  throw new Error(`it is truncated, with ${bytes.length} bytes where it needs ${needed}`);
}

/** Rec. 601 luma, by which Nav2's image library turns colour to grey. */
export const luma = (red: number, green: number, blue: number): number =>
  0.299 * red + 0.587 * green + 0.114 * blue;

/** From pixels of 1 to 4 samples each (grey or RGB, then any alpha), which run from 0 to `white`. */
export function fromSamples(
  { width, height, channels }: { width: number; height: number; channels: number },
  white: number,
  nextSample: () => number,
): MapImage {
  const shades = new Uint16Array(width * height);
  for (let pixel = 0; pixel < shades.length; pixel++) {
    const grey = channels < 3 ? nextSample() : luma(nextSample(), nextSample(), nextSample());
    const isTransparent = channels % 2 === 0 && nextSample() < white;
    shades[pixel] = Math.round((grey * 255) / white) + (isTransparent ? TRANSPARENT : 0);
  }
  return { width, height, shades };
}
