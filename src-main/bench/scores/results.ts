import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { Usage } from '../../api/records.ts';
import { validate } from '../../api/validate.ts';
import { pathLength } from '../../geometry/path.ts';
import { Condition, type Settings } from '../settings.ts';
import { Attempt, RunHeader, Trial, type Run } from '../trial.ts';
import {
  addTools,
  addUsage,
  goalsOf,
  scoreSequence,
  scoreSingle,
  type Episode,
} from './episode.ts';
import {
  COMMON,
  intervalOf,
  metricsOf,
  samplesOf,
  valueOf,
  type CommonMetric,
  type Metric,
  type OtherMetric,
} from './metrics.ts';
import { pathOf } from './paths.ts';
import { mean, sum, type Interval } from './statistics.ts';

type ByMetric<T> = Record<CommonMetric, T> & Partial<Record<OtherMetric, T>>;

/** Rates are in percent, and the rest are means. With a `count` of 0 every figure is 0. */
export interface Figures extends ByMetric<number> {
  count: number;
  intervals: ByMetric<Interval>;
}

export interface ConditionResults extends Figures {
  /** Means an episode, as are `collisions`. */
  navigator: Usage;
  guide: Usage;
  collisions: number;
  /** How many episodes crashed or timed out. */
  crashes: number;
  /** Calls in all the episodes together. */
  tools: Record<string, number>;
  /** For sequences: over all their goals, so `nq` and the like are means a goal. */
  pooled?: Figures;
  episodes: Episode[];
}

export interface Results extends RunHeader {
  conditions: Partial<Record<Condition, ConditionResults>>;
}

/** In the order that the settings name them. */
export const conditionsOf = ({ conditions }: Results) =>
  Object.entries(conditions) as [Condition, ConditionResults][];

function figuresOf(metrics: readonly Metric[], episodes: Episode[], pooled = false): Figures {
  const each = <T>(measure: (...args: Parameters<typeof valueOf>) => T) =>
    Object.fromEntries(
      metrics.map((metric) => [metric, measure(metric, samplesOf(metric, episodes, pooled))]),
    ) as ByMetric<T>;
  const count = sum(episodes, (episode) => (pooled ? goalsOf(episode).length : 1));
  return { count, ...each(valueOf), intervals: each(intervalOf) };
}

function scoreCondition(trials: Trial[], settings: Settings): ConditionResults {
  const isSequence = settings.suite === 'sequence';
  const episodes = trials.map<Episode>(isSequence ? scoreSequence : scoreSingle);
  const meanUsage = (who: 'navigator' | 'guide') =>
    addUsage(
      episodes.map((episode) => episode[who]),
      episodes.length || 1,
    );
  return {
    ...figuresOf([...metricsOf(settings), ...(isSequence ? ['whole' as const] : [])], episodes),
    navigator: meanUsage('navigator'),
    guide: meanUsage('guide'),
    collisions: mean(episodes, ({ collisions }) => collisions),
    crashes: sum(episodes, ({ error }) => Number(error !== null)),
    tools: addTools(episodes),
    ...(isSequence && { pooled: figuresOf(COMMON, episodes, true) }),
    episodes,
  };
}

/** Scores the conditions that the settings name. Of a trial recorded twice, the later counts. */
export function resultsOf({ trials, ...header }: Run): Results {
  const places = new Map(header.episodeIds.map((id, place) => [id, place]));
  const placeOf = ({ id }: Trial) => places.get(id) ?? places.size;
  const conditions = header.settings.conditions.map((name) => {
    const own = trials.filter(({ condition }) => condition === name);
    const latest = [...new Map(own.map((trial) => [trial.id, trial])).values()];
    latest.sort((a, b) => placeOf(a) - placeOf(b));
    return [name, scoreCondition(latest, header.settings)] as const;
  });
  return { ...header, conditions: Object.fromEntries(conditions) };
}

// Parsing strips the scores, and leaves what was recorded.
const Name = Trial.pick({ id: true, world: true });
const storedWith = <Stored extends z.ZodType>(episode: Stored) =>
  z.object({ conditions: z.partialRecord(Condition, z.object({ episodes: z.array(episode) })) });
const StoredSingles = storedWith(
  Attempt.extend(Name.shape).transform(({ id, world, ...one }) => ({ id, world, attempts: [one] })),
);
const StoredSequences = storedWith(
  Name.extend({ goals: Trial.shape.attempts }).transform(({ goals, ...name }) => ({
    ...name,
    attempts: goals,
  })),
);

/** Far more than a robot drives for one goal. A stray digit would otherwise keep nDTW busy for ever. */
const MAX_PATH_KM = 20;

function checkLengths({ id, attempts }: Trial): void {
  const paths = attempts.flatMap(({ trajectory, reference }) => [trajectory, reference]);
  if (paths.every((spots) => pathLength(pathOf(spots)) <= 1000 * MAX_PATH_KM)) return;
  throw new Refusal('too_large', `the episode "${id}" has a path longer than ${MAX_PATH_KM} km`);
}

/** The run that results were worked out from, with its trials by condition. Refuses anything else. */
export function runOf(results: unknown): Run {
  const header = validate(RunHeader, results);
  const stored = header.settings.suite === 'sequence' ? StoredSequences : StoredSingles;
  const { conditions } = validate(stored, results);
  const trials = header.settings.conditions.flatMap((condition) =>
    (conditions[condition]?.episodes ?? []).map((trial) => ({ ...trial, condition })),
  );
  trials.forEach(checkLengths);
  return { ...header, trials };
}
