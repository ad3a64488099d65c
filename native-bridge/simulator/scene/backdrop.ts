import { COLOURS, type Colour } from '../worlds/catalogue.ts';
import type { Room } from '../worlds/world.ts';
import type { Column } from './column.ts';
import type { Ray } from './ray.ts';
import type { Rgb } from './solid.ts';

/** A floor or a ceiling: a pattern of joints, with each piece between them a slightly different tone. */
export interface Covering {
  colour: Rgb;
  /** Of a piece, in metres. */
  length: number;
  width: number;
  /** How much darker the joints are, and how much the pieces vary. */
  joint: number;
  mottle: number;
}

const JOINT_WIDTH = 0.014;
/** Every fourth ceiling tile, each way, is a light panel. */
const LIT_SHARE = 1 / 4;
const PANEL_GLOW = 0.4;

const TILES = { length: 0.6, width: 0.6, joint: 0.28, mottle: 0.05 };
const BOARDS = { length: 1.8, width: 0.16, joint: 0.3, mottle: 0.16 };
const CARPET = { length: 0.025, width: 0.025, joint: 0, mottle: 0.14 };
const PATTERNS: Partial<Record<Colour, typeof TILES>> = {
  white: TILES,
  beige: TILES,
  grey: TILES,
  black: TILES,
  brown: BOARDS,
};

/** Floors are duller than furniture of the same colour, which then stands out against them. */
export function flooring(name: Colour): Covering {
  const [red, green, blue] = COLOURS[name];
  const dull = (value: number) => value * 0.55 + 70;
  return { colour: [dull(red), dull(green), dull(blue)], ...(PATTERNS[name] ?? CARPET) };
}

export const CEILING: Covering = { colour: [214, 214, 211], ...TILES, joint: 0.16, mottle: 0.015 };

/** Writes the brightness of a covering into `lights`, for a run of rows of the present column. */
export function lightCovering(
  covering: Covering,
  { depths, slopes, ray, camera }: Column,
  first: number,
  end: number,
  lights: Float64Array,
): void {
  const { joint, mottle, length, width } = covering;
  const perLength = 1 / length;
  const perWidth = 1 / width;
  const perPixel = 1 / camera.focal;
  const { x, y, dx, dy } = ray;
  for (let row = first; row < end; row++) {
    const depth = depths[row]! < ray.end ? depths[row]! : ray.end;
    const across = depth * perPixel;
    const along = across / (Math.abs(slopes[row]!) + perPixel);
    // Where the pixel is and how much it spans, counted in pieces.
    const i = (x + dx * depth) * perLength;
    const j = (y + dy * depth) * perWidth;
    const spanI = (Math.abs(dx) * along + Math.abs(dy) * across) * perLength;
    const spanJ = (Math.abs(dy) * along + Math.abs(dx) * across) * perWidth;
    const hash = Math.imul(Math.imul(Math.floor(i), 0x9e3779b1) ^ Math.floor(j), 0x85ebca6b);
    const tone = (Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) >> 24) / 256;
    let light = 1 + (mottle * tone) / (1 + spanJ);
    if (joint > 0) {
      light -=
        joint *
        (stripe(i, JOINT_WIDTH * perLength, spanI) + stripe(j, JOINT_WIDTH * perWidth, spanJ));
    }
    if (covering === CEILING) {
      const lit = stripe(i * LIT_SHARE, LIT_SHARE, spanI * LIT_SHARE);
      if (lit > 0) light += PANEL_GLOW * lit * stripe(j * LIT_SHARE, LIT_SHARE, spanJ * LIT_SHARE);
    }
    lights[row] = light;
  }
}

/** The share of a pixel that stripes 1 apart cover, so that distant ones fade and never flicker. */
function stripe(at: number, width: number, span: number): number {
  const low = at - span / 2 - Math.floor(at - span / 2);
  const high = low + span;
  if (low > width && high < 1) return 0;
  const whole = high | 0;
  return (whole * width + Math.min(high - whole, width) - Math.min(low, width)) / span;
}

/** The distances at which a ray's line enters and leaves a room, in pairs. */
export function crossings({ outline }: Room, { x, y, dx, dy }: Ray): number[] {
  const found: number[] = [];
  let last = outline.at(-1)!;
  for (const next of outline) {
    const before = (last.x - x) * dy - (last.y - y) * dx;
    const after = (next.x - x) * dy - (next.y - y) * dx;
    if (before > 0 !== after > 0) {
      const share = before / (before - after);
      const atX = last.x + (next.x - last.x) * share - x;
      const atY = last.y + (next.y - last.y) * share - y;
      found.push((atX * dx + atY * dy) / (dx * dx + dy * dy));
    }
    last = next;
  }
  return found.sort((a, b) => a - b);
}
