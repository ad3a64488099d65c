import { around, part, shaded, type Part, type Rgb } from '../solid.ts';
import { BLACK, cone, ROUND, scatter, SLATE, WOOD, type Model } from './kit.ts';

const TERRACOTTA: Rgb = [178, 98, 62];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LEAVES = 46;

/** Leaves spiral up an egg-shaped crown, each a tall part crossed by a wide one. */
function leaf(colour: Rgb, index: number): Part[] {
  const rise = (index + 0.5) / LEAVES;
  const reach = 39 * Math.sin(Math.PI * (0.14 + 0.82 * rise)) * (0.6 + 0.4 * scatter(index + 1));
  const x = 50 + reach * Math.cos(index * GOLDEN_ANGLE);
  const y = 50 + reach * Math.sin(index * GOLDEN_ANGLE);
  const z = 40 + 55 * rise;
  const green = shaded(colour, 0.7 + 0.65 * scatter(index + 50));
  return [
    part(green, around(x, 4), around(y, 4), around(z, 5), ROUND),
    part(green, around(x, 7.5), around(y, 7.5), around(z - 0.5, 3.6), ROUND),
    part(green, around(x, 10), around(y, 10), around(z - 1, 1.9), ROUND),
  ];
}

export const plant: Model = (colour) => [
  ...cone(TERRACOTTA, [22, 30], [0, 24]),
  part(shaded(TERRACOTTA, 1.1), around(50, 33), around(50, 33), [24, 28], ROUND),
  part(BLACK, around(50, 28), around(50, 28), [27, 28], ROUND),
  part(shaded(WOOD, 0.7), around(50, 3), around(50, 3), [28, 80], ROUND),
  ...Array.from({ length: LEAVES }, (_, index) => leaf(colour, index)).flat(),
];

export const lamp: Model = (colour) => [
  ...cone(SLATE, [26, 20], [0, 11]),
  ...cone(SLATE, [18, 6], [11, 15]),
  part(SLATE, around(50, 5), around(50, 5), [15, 82], ROUND),
  ...cone(shaded(colour, 1.15), [50, 29], [80, 100]),
];
