import { part, shaded, type Part, type Rgb } from '../solid.ts';
import {
  ALL,
  BLACK,
  divide,
  four,
  pair,
  ROUND,
  SLATE,
  SOFT,
  STEEL,
  WHITE,
  WOOD,
  type Model,
} from './kit.ts';

function upholstered(colour: Rgb, seats: number, arm: number): Part[] {
  const cushion = shaded(colour, 1.18);
  return [
    ...four(part(WOOD, [8, 15], [arm / 4, arm * 0.7], [0, 12])),
    part(shaded(colour, 0.8), [2, 94], [2, 98], [12, 36]),
    part(shaded(colour, 0.8), [0, 20], [3, 97], [12, 92], SOFT),
    ...pair(part(colour, [2, 100], [0, arm], [12, 68], { round: 0.7 })),
    ...pair(part(colour, [4, 98], [arm * 0.15, arm * 0.85], [68, 71], ROUND)),
    ...divide([arm, 100 - arm], seats, 0.8).flatMap((y) => [
      part(cushion, [20, 99], y, [37, 53], { round: 0.25 }),
      part(cushion, [14, 38], y, [54, 97], { round: 0.8 }),
      part(cushion, [17, 35], [y[0] + 1.5, y[1] - 1.5], [97, 100], ROUND),
    ]),
  ];
}

export const sofa: Model = (colour) => upholstered(colour, 3, 10);

export const armchair: Model = (colour) => upholstered(colour, 1, 19);

export const chair: Model = (colour) => [
  ...four(part(shaded(colour, 0.8), [2, 11], [2, 11], [0, 48])),
  ...pair(part(shaded(colour, 0.8), [2, 11], [2, 11], [48, 98])),
  part(colour, ALL, ALL, [47, 53], { round: 0.2 }),
  part(colour, [4, 12], [2, 98], [86, 100]),
  part(colour, [4, 10], [10, 90], [66, 76]),
];

export const officeChair: Model = (colour) => [
  part(SLATE, [12, 92], [46, 54], [6, 10]),
  part(SLATE, [46, 54], [6, 94], [6, 10]),
  ...pair(part(BLACK, [45, 55], [4, 14], [0, 6], ROUND)),
  part(BLACK, [10, 20], [45, 55], [0, 6], ROUND),
  part(BLACK, [84, 94], [45, 55], [0, 6], ROUND),
  part(STEEL, [45, 55], [45, 55], [10, 40], ROUND),
  part(shaded(colour, 1.15), [12, 98], [10, 90], [40, 48], { round: 0.5 }),
  part(SLATE, [2, 10], [43, 57], [40, 70]),
  part(colour, [6, 20], [14, 86], [55, 94], ROUND),
  part(colour, [7, 19], [18, 82], [94, 98], ROUND),
  part(colour, [8, 18], [26, 74], [98, 100], ROUND),
  ...pair(part(SLATE, [46, 54], [4, 10], [42, 62])),
  ...pair(part(BLACK, [26, 78], [0, 12], [62, 65], ROUND)),
];

export const bench: Model = (colour) => [
  ...four(part(BLACK, [4, 16], [7, 11], [0, 88])),
  ...pair(part(BLACK, [4, 96], [7, 11], [78, 88])),
  part(BLACK, [45, 55], [7, 93], [36, 44]),
  ...pair(part(BLACK, [4, 96], [7, 11], [36, 44])),
  ...divide(ALL, 4, 6).map((x, i) => part(shaded(colour, 1 + (i % 2) * 0.15), x, ALL, [88, 100])),
];

export const bed: Model = (colour) => [
  ...four(part(WOOD, [1, 5], [1, 7], [0, 16])),
  part(WOOD, ALL, [1, 99], [14, 32]),
  part(WOOD, [0, 4], ALL, [14, 100]),
  part(WHITE, [4, 98], [3, 97], [32, 54], { round: 0.12 }),
  part(colour, [34, 99], ALL, [28, 58], { round: 0.12 }),
  part(shaded(colour, 1.35), [30, 42], ALL, [34, 60], { round: 0.3 }),
  ...pair(part(WHITE, [6, 25], [9, 46], [54, 67], { round: 0.6 })),
  ...pair(part(WHITE, [7, 21], [12, 43], [67, 71], { round: 0.8 })),
];
