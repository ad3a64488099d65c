import { drawing } from '../picture.ts';
import { part, shaded } from '../solid.ts';
import { ALL, BLACK, divide, four, pair, SLATE, STEEL, WHITE, WOOD, type Model } from './kit.ts';

const LANDSCAPE = drawing(
  160,
  92,
  '<path fill="#6fb1e8" d="M4 4H156V86H4Z"/><circle cx="124" cy="24" r="10" fill="#ffe9a0"/>' +
    '<path fill="#5d6f8c" d="M4 66L44 24L72 54L92 38L132 70H4Z"/>' +
    '<path fill="#4c9450" d="M4 64Q50 56 90 68T156 60V86H4Z"/>',
);

const SNACK_COLOURS = ['#e0483c', '#f2c230', '#3f9b55', '#3b7dd8', '#ef8a2c'];
const SNACKS = drawing(
  100,
  180,
  Array.from({ length: 25 }, (_, i) => {
    const x = 6 + (i % 5) * 18.5;
    const y = 8 + Math.floor(i / 5) * 35;
    const colour = SNACK_COLOURS[(i + 2 * Math.floor(i / 5)) % 5]!;
    return (
      `<path fill="${colour}" d="M${x + 4} ${y}h6v4l4 4v17h-14v-17l4-4Z"/>` +
      `<path fill="#fff" d="M${x} ${y + 13}h14v5h-14Z"/><path fill="#99a" d="M${x - 3} ${y + 26}h20v3h-20Z"/>`
    );
  }).join(''),
);

const KEYPAD = drawing(
  30,
  90,
  '<path fill="#7fe0a0" d="M4 5H26V17H4Z"/><path stroke="#ccc" stroke-width="3" d="M15 66V80"/>' +
    '<path stroke="#eee" stroke-width="5" stroke-dasharray="0 8" d="M7 28H24M7 37H24M7 46H24M7 55H24"/>',
);

const INDICATOR = drawing(
  96,
  32,
  '<path fill="#ffb020" d="M14 25L26 6L38 25Z"/><path fill="#ff5a3c" d="M58 7L70 26L82 7Z"/>',
);

const CALL_BUTTONS = drawing(
  32,
  72,
  '<circle cx="16" cy="20" r="12" fill="#ffd77a"/><circle cx="16" cy="52" r="12" fill="#eee"/>' +
    '<path fill="#222" d="M9 25L16 12L23 25ZM9 47L16 60L23 47Z"/>',
);

const BRUSHED = drawing(
  64,
  8,
  '<linearGradient id="sheen"><stop stop-color="#fff" stop-opacity="0"/>' +
    '<stop offset=".35" stop-color="#fff" stop-opacity=".55"/>' +
    '<stop offset="1" stop-color="#fff" stop-opacity="0"/></linearGradient>' +
    '<path fill="url(#sheen)" d="M0 0H64V8H0Z"/>',
);

const BOLT = drawing(40, 60, '<path fill="#5fe08a" d="M26 4L8 34H19L14 56L33 24H22Z"/>');

export const chargingDock: Model = (colour) => [
  part(SLATE, [0, 96], ALL, [0, 40]),
  part(colour, [0, 70], [8, 92], [40, 100]),
  ...pair(part(STEEL, [96, 100], [28, 42], [16, 34])),
  part(BLACK, [70, 74], [28, 72], [48, 94], { picture: BOLT, finish: 'glow' }),
];

export const lift: Model = (colour) => [
  part(BLACK, [0, 50], [14, 86], [0, 88]),
  ...pair(part(shaded(colour, 1.2), [50, 62], [16, 49.5], [0.6, 87], { picture: BRUSHED })),
  ...pair(part(shaded(colour, 0.75), [0, 92], [0, 15.5], ALL)),
  part(shaded(colour, 0.75), [0, 92], ALL, [87.5, 100]),
  ...pair(part(STEEL, [60, 100], [12.5, 16], [0, 87])),
  part(STEEL, [60, 100], [12.5, 87.5], [87, 89.5]),
  part(BLACK, [92, 98], [38, 62], [91.5, 98], { picture: INDICATOR, finish: 'glow' }),
  part(BLACK, [92, 98], [90, 97.5], [44, 57], { picture: CALL_BUTTONS, finish: 'glow' }),
];

export const fridge: Model = (colour) => [
  part(shaded(colour, 0.92), [0, 84], ALL, ALL),
  part(BLACK, [84, 86], [1, 99], [0, 99]),
  part(colour, [86, 94], ALL, [4, 64], { round: 0.8 }),
  part(colour, [86, 94], ALL, [65.2, 100], { round: 0.8 }),
  part(SLATE, [94, 100], [9, 13], [38, 60]),
  part(SLATE, [94, 100], [9, 13], [69, 83]),
  part([240, 214, 96], [93, 94], [56, 72], [78, 85]),
  part([200, 70, 60], [93, 95], [62, 67], [84, 86]),
];

export const printer: Model = (colour) => [
  part(SLATE, [2, 88], [4, 88], [0, 5]),
  part(shaded(colour, 0.7), [0, 88], [2, 90], [5, 62]),
  ...divide([6, 61], 3, 1.5).flatMap((z) => [
    part(colour, [2, 91], [1, 91], z),
    part(SLATE, [91, 92], [32, 60], [z[1] - 6, z[1] - 3]),
  ]),
  part(BLACK, [2, 60], [4, 88], [62, 76]),
  part(colour, [0, 90], [2, 20], [62, 76]),
  part(WHITE, [40, 98], [32, 68], [64, 66], { finish: 'glow' }),
  part(SLATE, [30, 94], [26, 74], [62, 64]),
  part(colour, [0, 90], [2, 90], [76, 88]),
  part(SLATE, [2, 84], [3, 89], [88, 93]),
  part(colour, [8, 76], [4, 38], [93, 100]),
  part(WHITE, [22, 62], [38, 80], [96, 98], { finish: 'glow' }),
  part(BLACK, [88, 98], [56, 100], [78, 90]),
  part([110, 190, 240], [97, 99], [60, 84], [80, 88], { finish: 'glow' }),
  part([90, 200, 110], [97, 99], [89, 96], [82, 86], { finish: 'glow' }),
];

export const television: Model = (colour) => [
  ...four(part(BLACK, [6, 16], [6, 9], [0, 8])),
  part(WOOD, [0, 98], [2, 98], [8, 34]),
  part(shaded(WOOD, 0.35), [96, 98], [35, 65], [12, 30]),
  ...pair(part(shaded(WOOD, 1.15), [98, 100], [4, 33], [11, 31])),
  part(colour, [25, 75], [35, 65], [34, 36]),
  part(colour, [42, 52], [46, 54], [36, 46]),
  part(colour, [46, 58], ALL, [41, 100], { picture: LANDSCAPE, finish: 'glow' }),
];

export const vendingMachine: Model = (colour) => [
  part(BLACK, [2, 94], [2, 98], [0, 4]),
  part(colour, [0, 98], ALL, [4, 100]),
  part([36, 44, 58], [96, 99], [6, 70], [27, 90], { picture: SNACKS, finish: 'glow' }),
  part(BLACK, [96, 99], [76, 95], [46, 78], { picture: KEYPAD }),
  part(WHITE, [96, 99], [6, 94], [93, 97], { finish: 'glow' }),
  part(BLACK, [96, 100], [10, 66], [10, 20]),
];
