import { COLOURS } from '../../worlds/catalogue.ts';
import { part, shaded, type Part, type Span } from '../solid.ts';
import {
  ALL,
  BLACK,
  cone,
  divide,
  four,
  pair,
  ROUND,
  scatter,
  SLATE,
  STEEL,
  WHITE,
  type Model,
} from './kit.ts';
import { drawing } from '../picture.ts';

const SPINES = (
  ['red', 'blue', 'beige', 'green', 'yellow', 'white', 'black', 'orange'] as const
).map((name) => COLOURS[name]);

const LITTER = drawing(
  40,
  60,
  '<path stroke="#fff" stroke-width="3.5" d="M6 14H34M16 8H24M9 14L12 52H28L31 14M17 23V44M23 23V44"/>',
);

function books([bottom, top]: Span, shelf: number): Part[] {
  return divide([5, 95], 15, 0.5)
    .slice(0, 15 - ((shelf * 3) % 5))
    .map((y, i) => {
      const seed = shelf * 17 + i + 1;
      const spine = SPINES[Math.floor(scatter(seed) * SPINES.length)]!;
      const height = (top - bottom) * (0.62 + 0.28 * scatter(seed + 100));
      return part(spine, [20, 78 + 12 * scatter(seed + 200)], y, [bottom, bottom + height]);
    });
}

export const bookshelf: Model = (colour) => [
  part(shaded(colour, 0.55), [0, 6], ALL, ALL),
  part(colour, ALL, ALL, [0, 5]),
  ...divide([5, 98.5], 5, 1.5).flatMap((z, shelf) => [
    ...books(z, shelf),
    part(colour, ALL, ALL, [z[1], z[1] + 1.5]),
  ]),
  ...pair(part(colour, ALL, [0, 3.5], ALL)),
];

export const cabinet: Model = (colour) => [
  part(BLACK, [2, 86], [3, 97], [0, 6]),
  part(shaded(colour, 0.85), [0, 92], [1, 99], [6, 98]),
  part(BLACK, [90, 92], [48, 52], [8, 96]),
  ...pair(part(colour, [92, 95], [3, 49.3], [8, 96])),
  ...pair(part(shaded(colour, 0.9), [94, 95], [9, 39], [14, 90])),
  ...pair(part(BLACK, [95, 100], [43, 45.5], [48, 64])),
  part(colour, [0, 97], ALL, [97, 100]),
];

export const dresser: Model = (colour) => [
  ...four(part(shaded(colour, 0.7), [4, 16], [3, 9], [0, 12])),
  part(shaded(colour, 0.9), [0, 90], [1, 99], [11, 96]),
  part(shaded(colour, 0.45), [89, 90], [3, 97], [13, 95]),
  ...divide([14.5, 93.5], 3, 2).flatMap((z) => [
    part(colour, [90, 94], [4, 96], z),
    ...pair(part(STEEL, [94, 100], [22, 32], [z[0] + 11, z[1] - 11])),
  ]),
  part(colour, [0, 97], ALL, [96, 100]),
];

export const bin: Model = (colour) => [
  ...cone(colour, [38, 46], [0, 90]),
  part(shaded(colour, 0.9), [80, 95], [33, 67], [36, 70], { picture: LITTER }),
  part(WHITE, [2, 98], [2, 98], [84, 92], ROUND),
  part(SLATE, ALL, ALL, [92, 100], ROUND),
  part(BLACK, [12, 88], [12, 88], [99, 100], ROUND),
];

export const box: Model = (colour) => [part(colour, ALL, ALL, ALL)];
