import { drawing } from '../picture.ts';
import { around, part, shaded, type Part, type Span } from '../solid.ts';
import {
  ALL,
  BLACK,
  cone,
  divide,
  pair,
  ROUND,
  SLATE,
  SOFT,
  STEEL,
  WATER,
  type Model,
} from './kit.ts';

const WASHER_FRONT = drawing(
  120,
  160,
  '<path stroke="#8b9098" stroke-width="1.5" d="M0 30H120M8 8H42V23H8Z"/>' +
    '<circle cx="62" cy="15" r="8" fill="#70757d"/><path fill="#1c3a3a" d="M80 9H112V21H80Z"/>' +
    '<circle cx="60" cy="88" r="43" fill="#9aa0a8"/><circle cx="60" cy="88" r="33" fill="#1f2c3d"/>' +
    '<path fill="#4d7fb5" d="M30 96Q45 84 60 96T90 96A31 31 0 0 1 30 96"/>' +
    '<path stroke="#c9d8e8" stroke-width="3" d="M38 78A24 24 0 0 1 56 64"/>',
);

/** A mixer tap rising from the back, with its spout over the middle. */
const tap = (y: Span, [bottom, top]: Span, thickness: number): Part[] => [
  part(SLATE, [6, 13], y, [bottom, top], ROUND),
  part(SLATE, [6, 42], y, [top - thickness, top], ROUND),
  part(SLATE, [35, 42], y, [top - 2.2 * thickness, top], ROUND),
];

export const bathtub: Model = (colour) => [
  part(shaded(colour, 0.93), [3, 97], [1.5, 98.5], [0, 70], { round: 0.3 }),
  part(WATER, [10, 90], [5, 95], [70, 72], { round: 0.3 }),
  part(colour, [0, 14], [1, 99], [68, 80], ROUND),
  part(colour, [88, 100], [1, 99], [68, 80], ROUND),
  ...pair(part(colour, [2, 98], [0, 7], [68, 80], ROUND)),
  ...tap([48.5, 51.5], [80, 100], 5),
  ...pair(part(SLATE, [4, 12], [40, 44], [80, 89], ROUND)),
];

export const sink: Model = (colour) => [
  part(colour, [10, 56], [34, 66], [0, 62], ROUND),
  ...divide([58, 78], 5).map((z, i) =>
    part(colour, [0, 68 + 7 * i], around(50, 26 + 5.5 * i), z, { round: 0.7 }),
  ),
  part(colour, ALL, ALL, [78, 83], { round: 0.5 }),
  part([158, 178, 192], [24, 91], [11, 89], [82, 83], { round: 0.8 }),
  part(colour, [0, 5], [4, 96], [83, 88]),
  ...tap([47, 53], [83, 100], 3),
  part([190, 60, 54], [8, 18], [28, 36], [83, 89], ROUND),
  part([60, 104, 190], [8, 18], [64, 72], [83, 89], ROUND),
];

export const toilet: Model = (colour) => [
  part(colour, [10, 76], [24, 76], [0, 28], ROUND),
  ...divide([24, 50], 5).map((z, i) =>
    part(colour, [16, 80 + 4.5 * i], around(50, 29 + 4.3 * i), z, ROUND),
  ),
  part(shaded(colour, 0.6), [28, 97], [6, 94], [50, 51.5], ROUND),
  part(colour, [26, 100], [2, 98], [51.5, 55], ROUND),
  part([112, 150, 176], [42, 90], [22, 78], [54, 55], ROUND),
  part(shaded(colour, 0.95), [1, 27], [4, 96], [46, 93], SOFT),
  part(colour, [0, 29], ALL, [93, 98], SOFT),
  part(SLATE, [10, 19], [42, 58], [98, 100], ROUND),
  part(SLATE, [27, 30], [12, 32], [83, 86]),
];

export const washingMachine: Model = (colour) => [
  part(SLATE, [3, 95], [3, 97], [0, 4]),
  part(colour, ALL, ALL, [4, 100], { picture: WASHER_FRONT }),
];

export const waterCooler: Model = (colour) => [
  part(colour, [0, 92], [4, 96], [0, 68], { round: 0.2 }),
  part(SLATE, [88, 93], [20, 80], [42, 62]),
  part([200, 56, 50], [92, 100], [30, 43], [54, 59]),
  part([56, 110, 210], [92, 100], [57, 70], [54, 59]),
  part(STEEL, [90, 100], [20, 80], [40, 42]),
  ...cone(WATER, [12, 39], [68, 75]),
  ...cone(WATER, [39, 39], [75, 97]),
  ...cone(WATER, [38, 28], [97, 100]),
  part(BLACK, [30, 70], [30, 70], [68, 69], ROUND),
];
