import { drawing } from '../picture.ts';
import { part, shaded } from '../solid.ts';
import { ALL, BLACK, divide, four, pair, ROUND, SLATE, STEEL, WHITE, type Model } from './kit.ts';

const DESKTOP = drawing(
  96,
  60,
  '<path fill="#2f6fb8" d="M3 3H93V56H3Z"/><path fill="#f2f4f7" d="M12 10H62V44H12Z"/>' +
    '<path fill="#1b2738" d="M50 22H87V49H50ZM3 52H93V56H3Z"/>' +
    '<path stroke="#8a94a3" stroke-width="2" d="M17 17H52M17 24H44M17 31H46M17 38H36"/>',
);

const NOTES = drawing(
  210,
  150,
  '<g stroke-width="2.4"><path stroke="#2456b0" d="M18 22q5-12 9 0t9 0t9 0t9 0m10 0q5-12 9 0t9 0t9 0' +
    'M18 44q4-9 8 0t8 0t8 0m9 0q4-9 8 0t8 0t8 0t8 0M20 78H56V102H20ZM56 90H80l-6-5m6 5l-6 5"/>' +
    '<circle stroke="#2456b0" cx="96" cy="90" r="14"/><path stroke="#333" d="M128 24V84H194"/>' +
    '<path stroke="#c8352e" d="M133 76Q155 78 162 52T192 30"/>' +
    '<path stroke="#2c8248" d="M110 126q4-9 8 0t8 0t8 0t8 0m9 0q4-9 8 0t8 0t8 0"/></g>',
);

export const table: Model = (colour) => [
  ...four(part(shaded(colour, 0.85), [6, 14], [4, 8.5], [0, 94])),
  part(shaded(colour, 0.75), [8, 92], [5, 95], [83, 94]),
  part(colour, ALL, ALL, [94, 100], { round: 0.08 }),
];

export const coffeeTable: Model = (colour) => [
  ...four(part(shaded(colour, 0.85), [6, 15], [5, 10.5], [0, 84])),
  part(shaded(colour, 0.8), [8, 92], [6, 94], [26, 32]),
  part(colour, ALL, ALL, [76, 86], { round: 0.25 }),
  part([190, 70, 60], [30, 68], [18, 46], [86, 91]),
  part(WHITE, [46, 59], [68, 76], [86, 100], ROUND),
];

export const sideTable: Model = (colour) => [
  ...four(part(shaded(colour, 0.85), [6, 16], [6, 16], [0, 94])),
  part(shaded(colour, 0.8), [8, 92], [8, 92], [24, 28]),
  part(shaded(colour, 0.8), [6, 94], [6, 94], [66, 94]),
  part(colour, [94, 96], [16, 84], [70, 90]),
  part(STEEL, [95, 100], [45, 55], [77, 84]),
  part(colour, ALL, ALL, [94, 100]),
];

export const desk: Model = (colour) => [
  part(SLATE, [5, 12], [2, 5.5], [0, 61]),
  part(SLATE, [88, 95], [2, 5.5], [0, 61]),
  part(shaded(colour, 0.65), [4, 92], [68, 98], [0, 61]),
  ...divide([4, 59], 3, 1.5).flatMap((z) => [
    part(colour, [92, 95], [69, 97], z),
    part(SLATE, [95, 97], [78, 88], [z[1] - 6, z[1] - 4.5]),
  ]),
  part(colour, ALL, ALL, [61, 64.5]),
  part(BLACK, [14, 38], [37, 53], [64.5, 65.5], ROUND),
  part(BLACK, [18, 23], [43, 47], [65, 80]),
  part(BLACK, [23, 28], [25, 65], [71, 100], { picture: DESKTOP, finish: 'glow' }),
  part(SLATE, [60, 82], [28, 58], [64.5, 66.5]),
  part(BLACK, [64, 79], [64, 69], [64.5, 67], ROUND),
];

export const counter: Model = (colour) => [
  part(BLACK, [0, 86], [1, 99], [0, 11]),
  part(shaded(colour, 0.6), [0, 92], [1, 99], [11, 95]),
  ...divide([1.5, 98.5], 3, 0.8).flatMap((y) => [
    part(colour, [92, 95], y, [12, 74]),
    part(colour, [92, 95], y, [76, 93]),
    part(SLATE, [95, 99], [y[0] + 10, y[1] - 10], [83.5, 85.5]),
    part(SLATE, [95, 99], [y[1] - 4, y[1] - 2.8], [52, 69]),
  ]),
  part([70, 68, 70], ALL, ALL, [95, 100]),
];

export const whiteboard: Model = (colour) => [
  ...four(part(BLACK, [2, 14], [0, 3.5], [0, 4], ROUND)),
  ...pair(part(SLATE, ALL, [0, 3.5], [4, 12])),
  ...pair(part(SLATE, [45, 55], [0.3, 3.2], [12, 96])),
  part(SLATE, [47, 53], [3, 97], [9, 12]),
  part(STEEL, [46, 54], [2, 98], [42, 100]),
  part(colour, [45, 55], [3.5, 96.5], [43.5, 98.8], { picture: NOTES, finish: 'glow' }),
  part(STEEL, [54, 68], [22, 78], [41, 43]),
];
