import { Dice } from '../dice.ts';

/** 95%. */
export type Interval = [low: number, high: number];

/** What one episode adds to a mean. Its weight is 1, or its number of goals where goals are pooled. */
export interface Sample {
  total: number;
  weight: number;
}

const Z = 1.959964;
const RESAMPLES = 2000;

export const sum = <T>(items: readonly T[], of: (item: T, index: number) => number): number =>
  items.reduce((total, item, index) => total + of(item, index), 0);

/** 0 for no items. */
export const mean = <T>(items: readonly T[], of: (item: T) => number): number =>
  sum(items, of) / (items.length || 1);

/** 0 for no samples. */
export const pooledMean = (samples: readonly Sample[]): number =>
  sum(samples, ({ total }) => total) / (sum(samples, ({ weight }) => weight) || 1);

export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const centre = successes + Z ** 2 / 2;
  const spread = Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4);
  const scale = trials + Z ** 2;
  return [
    successes === 0 ? 0 : (centre - spread) / scale,
    successes === trials ? 1 : (centre + spread) / scale,
  ];
}

/** The percentile bootstrap of `pooledMean`. The same samples always give the same interval. */
export function bootstrap(samples: readonly Sample[]): Interval {
  if (samples.length === 0) return [0, 0];
  // Dice hashes at every roll, too slow for millions of draws, so it only seeds a xorshift.
  let state = Math.floor(new Dice('bootstrap').between(1, 2 ** 31));
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let total = 0;
    let weight = 0;
    for (let left = samples.length; left > 0; left--) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      const drawn = samples[Math.floor(((state >>> 0) / 2 ** 32) * samples.length)]!;
      total += drawn.total;
      weight += drawn.weight;
    }
    return total / weight;
  }).sort();
  const tail = RESAMPLES * 0.025;
  return [means[tail]!, means[RESAMPLES - 1 - tail]!];
}

/** McNemar's exact test, two-sided, from the pairs that went each way. */
export function mcNemar(gained: number, lost: number): number {
  const changed = gained + lost;
  // In logarithms, since 2 to the power of a thousand pairs does not fit a number.
  let logChance = -changed * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(gained, lost); k++) {
    tail += Math.exp(logChance);
    logChance += Math.log((changed - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

/** Of the difference between two proportions of the same pairs (Bonett and Price). Never of no width. */
export function pairedProportions(gained: number, lost: number, pairs: number): Interval {
  const difference = (gained - lost) / (pairs + 2);
  const changed = (gained + lost + 2) / (pairs + 2);
  const spread = Z * Math.sqrt((changed - difference ** 2) / (pairs + 2));
  return [Math.max(-1, difference - spread), Math.min(1, difference + spread)];
}
