import { COLOURS, type Colour } from '../worlds/catalogue.ts';
import type { Room } from '../worlds/world.ts';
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
const LIGHT_SPACING = 2.4;
const LIGHT_SIZE = 0.6;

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

/** A covering's brightness at a point, for a pixel that spans `blurX` by `blurY` metres of it. */
export function patternLight(
  { length, width, joint, mottle }: Covering,
  x: number,
  y: number,
  blurX: number,
  blurY: number,
): number {
  const hash = Math.imul(
    Math.imul(Math.floor(x / length), 0x9e3779b1) ^ Math.floor(y / width),
    0x85ebca6b,
  );
  const tone = (Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) >> 24) / 256;
  const light = 1 + (mottle * tone * width) / (width + blurY);
  if (joint === 0) return light;
  const joints = stripe(x, length, JOINT_WIDTH, blurX) + stripe(y, width, JOINT_WIDTH, blurY);
  return light - joint * (joints < 1 ? joints : 1);
}

/** How much of such a pixel of the ceiling is a light panel. */
export const lightPanel = (x: number, y: number, blurX: number, blurY: number): number =>
  stripe(x, LIGHT_SPACING, LIGHT_SIZE, blurX) * stripe(y, LIGHT_SPACING, LIGHT_SIZE, blurY);

/** The share of a pixel that repeating stripes cover, so that distant ones fade and never flicker. */
function stripe(at: number, period: number, width: number, blur: number): number {
  const start = at - blur / 2;
  const low = start - Math.floor(start / period) * period;
  const high = low + blur;
  if (high < period) return low >= width ? 0 : ((high < width ? high : width) - low) / blur;
  const whole = Math.floor(high / period);
  return (whole * width + Math.min(high - whole * period, width) - Math.min(low, width)) / blur;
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
