import type { Benchmark, Settings } from '../settings.ts';
import { approachOf, goalsOf, type Episode, type ScoredGoal } from './episode.ts';
import { bootstrap, pooledMean, sum, wilson, type Interval, type Sample } from './statistics.ts';

export const COMMON = ['sr', 'osr', 'ne', 'spl', 'ndtw', 'nq', 'nd', 'steps', 'seconds'] as const;
export type CommonMetric = (typeof COMMON)[number];
export type OtherMetric = 'whole' | 'isr' | 'csr' | 'cgt' | 'sdtw' | 'tar' | 'partial';
export type Metric = CommonMetric | OtherMetric;

const OWN: Partial<Record<Benchmark, Metric[]>> = {
  r2r: ['sdtw'],
  rxr: ['sdtw'],
  lhpr: ['tar'],
  goat: ['partial'],
};
const ALWAYS_POOLED: Metric[] = ['isr', 'tar'];

interface Definition {
  label: string;
  /** A proportion counts successes; it and a rate are given in percent. */
  kind: 'proportion' | 'rate' | 'amount';
  digits: number;
  of: (scored: Episode | ScoredGoal) => number;
}

const define =
  (kind: Definition['kind']) =>
  (label: string, of: Definition['of'], digits = 1): Definition => ({ label, kind, digits, of });
const proportion = define('proportion');
const rate = define('rate');
const amount = define('amount');

export const METRICS: Record<Metric, Definition> = {
  sr: proportion('SR', (one) => Number(one.success)),
  osr: proportion('OSR', (one) => Number(one.oracleSuccess)),
  ne: amount('NE', (one) => one.ne, 2),
  spl: rate('SPL', (one) => one.spl),
  ndtw: rate('nDTW', (one) => one.ndtw),
  nq: amount('NQ', (one) => one.nq, 2),
  nd: amount('ND', (one) => one.nd),
  steps: amount('steps', (one) => one.steps),
  seconds: amount('seconds', (one) => one.seconds),
  whole: proportion('whole', (one) => Number(one.success)),
  isr: proportion('ISR', (one) => Number(one.success)),
  csr: rate('CSR', (one) => Number('csr' in one ? one.csr : one.success)),
  cgt: rate('CGT', (one) => Number('cgt' in one ? one.cgt : one.success)),
  sdtw: rate('SDTW', (one) => Number(one.success) * one.ndtw),
  tar: rate('TAR', approachOf),
  partial: rate('partial', (one) => Number('isr' in one ? one.isr : one.success)),
};

/** Those that only its data set has. */
export const ownMetricsOf = ({ dataset }: Settings): Metric[] =>
  (dataset && OWN[dataset.benchmark]) ?? [];

/** Those worth a column: `whole` is SR under another name. */
export const metricsOf = (settings: Settings): Metric[] => [
  'sr',
  ...(settings.suite === 'sequence' ? (['isr', 'csr', 'cgt'] as const) : []),
  ...ownMetricsOf(settings),
  ...COMMON.slice(1),
];

export const scaleOf = (metric: Metric): number => (METRICS[metric].kind === 'amount' ? 1 : 100);

export const figure = (metric: Metric, value: number): string =>
  value.toFixed(METRICS[metric].digits);

/** With `pooled`, every goal counts once, and not every episode. */
export function samplesOf(metric: Metric, episodes: Episode[], pooled = false): Sample[] {
  return episodes.map((episode) => {
    const parts = pooled || ALWAYS_POOLED.includes(metric) ? goalsOf(episode) : [episode];
    return { total: sum<Episode | ScoredGoal>(parts, METRICS[metric].of), weight: parts.length };
  });
}

export const valueOf = (metric: Metric, samples: Sample[]): number =>
  scaleOf(metric) * pooledMean(samples);

export function intervalOf(metric: Metric, samples: Sample[]): Interval {
  const [low, high] =
    METRICS[metric].kind === 'proportion' ? proportionInterval(samples) : bootstrap(samples);
  return [low * scaleOf(metric), high * scaleOf(metric)];
}

function proportionInterval(samples: Sample[]): Interval {
  const trials = sum(samples, ({ weight }) => weight);
  const successes = sum(samples, ({ total }) => total);
  const [low, high] = wilson(successes, trials);
  if (trials === samples.length) return [low, high];
  // The goals of one sequence tend to fail together, which Wilson's interval alone would miss.
  const clustered = bootstrap(samples);
  return [Math.min(low, clustered[0]), Math.max(high, clustered[1])];
}
