import { Refusal } from '../../api/errors.ts';
import { distance, wrapAngle, type Pose } from '../../geometry/pose.ts';
import { titleOf } from '../meanings.ts';
import type { Condition } from '../settings.ts';
import type { Goal } from '../trial.ts';
import { differencesBetween, type Difference } from './differences.ts';
import { goalsOf, type Episode } from './episode.ts';
import { METRICS, metricsOf, samplesOf, scaleOf, valueOf, type Metric } from './metrics.ts';
import { outcomeOf, type Outcome } from './outcome.ts';
import { conditionsOf, type Results } from './results.ts';
import { bootstrap, mcNemar, pairedProportions, type Interval } from './statistics.ts';

export interface MetricChange {
  a: number;
  b: number;
  /** B less A, as is its 95% interval. */
  difference: number;
  interval: Interval;
}

export interface Pairing {
  conditions: { a: Condition; b: Condition };
  /** Of the episodes that both have. Every figure is over these alone. */
  count: number;
  unpaired: { a: string[]; b: string[] };
  metrics: Partial<Record<Metric, MetricChange>>;
  /** How many episodes only B succeeded in, how many only A did, and McNemar's exact p. */
  success: { gained: number; lost: number; p: number };
  changed: { id: string; world: string; a: Outcome; b: Outcome }[];
}

export interface Comparison {
  differences: Difference[];
  pairings: Pairing[];
}

type Conditions = readonly [a: Condition, b: Condition];
type Pair = readonly [a: Episode, b: Episode];

/** Metres and radians: enough for another machine's rounding. */
const TOLERANCE = 0.01;

const isSamePose = (a: Pose, b: Pose): boolean =>
  distance(a, b) < TOLERANCE && Math.abs(wrapAngle(a.yaw - b.yaw)) < TOLERANCE;

const eachMatches = <T>(a: T[], b: T[], match: (a: T, b: T) => boolean): boolean =>
  a.length === b.length && a.every((item, i) => match(item, b[i]!));

/** What keeps two episodes of one name from being the same task, if anything does. */
function mismatchOf([a, b]: Pair, [ofA, ofB]: Conditions): string | undefined {
  // Moving things about is what `changed` does, so against another condition only the words must match.
  const mayHaveMoved = (ofA === 'changed') !== (ofB === 'changed');
  const isSameGoal = (one: Goal, other: Goal) =>
    one.kind === other.kind &&
    one.words === other.words &&
    one.successDistance === other.successDistance &&
    (mayHaveMoved || eachMatches(one.targets, other.targets, isSamePose));
  if (a.world !== b.world) return 'world';
  // A sequence's later starts depend on how it went.
  if (!isSamePose(a.start, b.start)) return 'start';
  return eachMatches(goalsOf(a), goalsOf(b), (one, other) => isSameGoal(one.goal, other.goal))
    ? undefined
    : 'goal';
}

function changeIn(metric: Metric, pairs: Pair[]): MetricChange {
  const ofA = samplesOf(
    metric,
    pairs.map(([a]) => a),
  );
  const ofB = samplesOf(
    metric,
    pairs.map(([, b]) => b),
  );
  const changes = ofA.map(({ total, weight }, i) => ({ total: ofB[i]!.total - total, weight }));
  const counted = (total: number) => changes.filter((change) => change.total === total).length;
  const isYesOrNo =
    METRICS[metric].kind === 'proportion' && changes.every(({ weight }) => weight === 1);
  const [low, high] = isYesOrNo
    ? pairedProportions(counted(1), counted(-1), pairs.length)
    : bootstrap(changes);
  return {
    a: valueOf(metric, ofA),
    b: valueOf(metric, ofB),
    difference: valueOf(metric, changes),
    interval: [low * scaleOf(metric), high * scaleOf(metric)],
  };
}

function pairUp(a: Results, b: Results, conditions: Conditions): Pairing {
  const byId = (results: Results, condition: Condition) =>
    new Map(results.conditions[condition]?.episodes.map((episode) => [episode.id, episode]));
  const [ofA, ofB] = [byId(a, conditions[0]), byId(b, conditions[1])];
  const pairs = [...ofA].flatMap(([id, one]): Pair[] => (ofB.has(id) ? [[one, ofB.get(id)!]] : []));
  for (const pair of pairs) {
    const mismatch = mismatchOf(pair, conditions);
    if (!mismatch) continue;
    throw new Refusal(
      'conflict',
      `The episode "${pair[0].id}" has another ${mismatch} in ${conditions[0]} of A than in ${conditions[1]} of B, ` +
        `so the two cannot be paired.${hintFrom(a, b)}`,
    );
  }
  const flipped = pairs.filter(([one, other]) => one.success !== other.success);
  const gained = flipped.filter(([, other]) => other.success).length;
  const lost = flipped.length - gained;
  return {
    conditions: { a: conditions[0], b: conditions[1] },
    count: pairs.length,
    unpaired: {
      a: [...ofA.keys()].filter((id) => !ofB.has(id)),
      b: [...ofB.keys()].filter((id) => !ofA.has(id)),
    },
    metrics: Object.fromEntries(
      metricsOf(a.settings).map((metric) => [metric, changeIn(metric, pairs)]),
    ),
    success: { gained, lost, p: mcNemar(gained, lost) },
    changed: flipped.map(([one, other]) => ({
      id: one.id,
      world: one.world,
      a: outcomeOf(one),
      b: outcomeOf(other),
    })),
  };
}

/** Names those of the things that episodes are made from in which the runs differ. */
function hintFrom(a: Results, b: Results): string {
  const roots = differencesBetween(a, b).map(({ setting }) => setting.split('.')[0]);
  const causes = ['seed', 'worlds', 'episodes', 'version'].filter((name) => roots.includes(name));
  return causes.length > 0 ? ` The runs differ in ${causes.join(', ')}.` : '';
}

const namesOf = (results: Results): Condition[] => conditionsOf(results).map(([name]) => name);

function conditionsToPair(a: Results, b: Results, chosen?: Conditions): Conditions[] {
  const held = `A has ${namesOf(a).join(', ')}; B has ${namesOf(b).join(', ')}`;
  if (chosen) {
    if (chosen[0] in a.conditions && chosen[1] in b.conditions) return [chosen];
    const absent = chosen[0] in a.conditions ? `B has no ${chosen[1]}` : `A has no ${chosen[0]}`;
    throw new Refusal('not_found', `${absent} condition. ${held}.`);
  }
  const shared = namesOf(a).filter((name) => name in b.conditions);
  if (shared.length > 0) return shared.map((name) => [name, name]);
  throw new Refusal(
    'conflict',
    `The runs share no condition: ${held}. Pair two with --conditions X,Y.`,
  );
}

/** Pairs episodes by id, in each condition that the runs share or else in the two chosen. */
export function compareResults(a: Results, b: Results, chosen?: Conditions): Comparison {
  const [ofA, ofB] = [titleOf(a.settings), titleOf(b.settings)];
  if (ofA !== ofB) {
    throw new Refusal('conflict', `The runs share no episode: A is of ${ofA}, and B of ${ofB}.`);
  }
  const pairings = conditionsToPair(a, b, chosen)
    .map((conditions) => pairUp(a, b, conditions))
    .filter(({ count }) => count > 0);
  if (pairings.length === 0) {
    throw new Refusal('conflict', `The runs share no episode.${hintFrom(a, b)}`);
  }
  return { differences: differencesBetween(a, b), pairings };
}
