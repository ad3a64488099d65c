import { TWO_STOREYS, type Box } from './scenes.ts';

const [STEPS, RISE, TREAD, FOOT] = [8, 0.17, 0.27, 5.6];
const [LANDING, UPSTAIRS, TURN] = [STEPS * RISE, 2 * STEPS * RISE, FOOT + STEPS * TREAD];

const box = (category, from, to): Box => ({ category, from, to });
const flight = (step: (i: number) => Box) => Array.from({ length: STEPS }, (_, i) => step(i));

/** TWO_STOREYS, but with two flights side by side in its north-east corner, and a landing between. */
export const SWITCHBACK: Box[] = [
  ...TWO_STOREYS.filter(({ category, from }) => {
    const isUpstairs = from[2] > 0 && ['floor', 'wall'].includes(category);
    return !isUpstairs && !['stairs', 'railing'].includes(category);
  }),
  ...flight((i) =>
    box('stairs', [FOOT + i * TREAD, 2.7, 0], [FOOT + (i + 1) * TREAD, 3.8, (i + 1) * RISE]),
  ),
  box('floor', [TURN, 2.7, 0], [9, 5, LANDING]),
  ...flight((i) =>
    box(
      'stairs',
      [TURN - (i + 1) * TREAD, 3.85, 0],
      [TURN - i * TREAD, 5, LANDING + (i + 1) * RISE],
    ),
  ),
  box('railing', [FOOT, 3.8, 0], [TURN, 3.85, UPSTAIRS + 1]),
  box('wall', [FOOT, 2.6, 0], [9, 2.7, UPSTAIRS + 1]),
  box('wall', [4.95, 0, UPSTAIRS], [5.05, 1.2, UPSTAIRS + 2.6]),
  box('wall', [9, 2.6, 0], [10, 5, UPSTAIRS + 2.6]),
  box('railing', [FOOT - 0.05, 2.6, UPSTAIRS], [FOOT, 3.85, UPSTAIRS + 1]),
  box('floor', [0, 0, 2.6], [10, 2.6, UPSTAIRS]),
  box('floor', [0, 2.6, 2.6], [FOOT, 5, UPSTAIRS]),
];
