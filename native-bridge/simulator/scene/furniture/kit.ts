import { around, part, type Part, type Rgb, type Span, type Trim } from '../solid.ts';

/**
 * A kind of furniture in a given colour. Each span is in hundredths of the piece's size: back to
 * front, then left to right as one faces it, then floor to top. Where faces coincide the later part
 * shows. Nothing juts out at ankle height alone, where a depth camera would take it for the floor.
 */
export type Model = (colour: Rgb) => Part[];

export const ALL: Span = [0, 100];
export const ROUND: Trim = { round: 1 };
export const SOFT: Trim = { round: 0.35 };

export const WHITE: Rgb = [244, 244, 240];
export const STEEL: Rgb = [184, 189, 196];
export const SLATE: Rgb = [84, 88, 96];
export const BLACK: Rgb = [30, 31, 35];
export const WOOD: Rgb = [150, 108, 68];
export const WATER: Rgb = [126, 186, 226];

/** A part and its twin on the other side. */
export const pair = (one: Part): Part[] => [
  one,
  { ...one, right: 100 - one.left, left: 100 - one.right },
];

/** A leg at the back left, and its three fellows. */
export const four = (leg: Part): Part[] => [
  ...pair(leg),
  ...pair({ ...leg, back: 100 - leg.front, front: 100 - leg.back }),
];

/** A span cut into equal pieces, with `gap` between them. */
export function divide([low, high]: Span, count: number, gap = 0): Span[] {
  const pitch = (high - low + gap) / count;
  return Array.from({ length: count }, (_, i) => [low + i * pitch, low + (i + 1) * pitch - gap]);
}

/** A round shape on the piece's axis, whose radius runs from the first given to the second. */
export function cone(colour: Rgb, [foot, head]: Span, z: Span, trim: Trim = {}): Part[] {
  const slices = 6;
  return divide(z, slices).map((slice, i) => {
    const across = around(50, foot + ((head - foot) * i) / (slices - 1));
    return part(colour, across, across, slice, { ...trim, ...ROUND });
  });
}

/** Between 0 and 1, with no pattern to the eye and the same on every run. */
export const scatter = (index: number): number =>
  Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;
