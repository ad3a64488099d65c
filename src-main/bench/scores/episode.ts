import type { Usage } from '../../api/records.ts';
import { pathLength } from '../../geometry/path.ts';
import type { Attempt, Spot, Trial } from '../trial.ts';
import { lengthOf, normalisedDtw, pathOf, resampled, stepsAlong, stepsFor } from './paths.ts';
import { mean, sum } from './statistics.ts';

/** Shares are from 0 to 1 here; only a condition has them in percent. */
interface Scores {
  success: boolean;
  oracleSuccess: boolean;
  /** Metres travelled. */
  length: number;
  ne: number;
  spl: number;
  ndtw: number;
  nq: number;
  nd: number;
  steps: number;
}

export interface ScoredGoal extends Attempt, Scores {
  /** The ground truth that CGT weighs by. */
  referenceSteps: number;
}

type Name = Pick<Trial, 'id' | 'world'>;

export interface SingleEpisode extends Name, ScoredGoal {}

type Totals = Omit<
  Attempt,
  | 'reference'
  | 'referenceHeights'
  | 'trajectoryHeights'
  | 'stride'
  | 'stopped'
  | 'finalDistance'
  | 'leastDistance'
  | 'decisions'
  | 'dialogue'
  | 'summary'
>;

/** `goal` is the last one and `error` the first. `ne`, `spl` and `ndtw` are means; the rest, totals. */
export interface SequenceEpisode extends Name, Scores, Totals {
  isr: number;
  csr: number;
  cgt: number;
  goals: ScoredGoal[];
}

export type Episode = SingleEpisode | SequenceEpisode;

export const goalsOf = (episode: Episode): ScoredGoal[] =>
  'goals' in episode ? episode.goals : [episode];

function scoreGoal(attempt: Attempt): ScoredGoal {
  const { goal, start, shortest, stopped, error, finalDistance, leastDistance } = attempt;
  const { trajectoryHeights, referenceHeights, stride } = attempt;
  const orStart = (spots: Spot[]): Spot[] => (spots.length > 0 ? spots : [[start.x, start.y]]);
  const travelled = pathOf(orStart(attempt.trajectory), trajectoryHeights);
  const reference = pathOf(orStart(attempt.reference), referenceHeights);
  // A data set's ground truth has a point for each step already, and is used as it is.
  const isStepped = goal.kind === 'instruction' && referenceHeights !== undefined;
  const length = lengthOf(travelled);
  const success = stopped && error === null && finalDistance < goal.successDistance;
  const efficiency = length > shortest ? shortest / length : 1;
  return {
    success,
    oracleSuccess:
      Math.min(leastDistance, finalDistance) < (goal.oracleDistance ?? goal.successDistance),
    length,
    ne: finalDistance,
    spl: success ? efficiency : 0,
    ndtw: normalisedDtw(resampled(travelled), isStepped ? reference : resampled(reference)),
    nq: attempt.dialogue.length,
    nd: attempt.decisions,
    steps: stepsFor(pathLength(travelled), attempt.turned, stride),
    referenceSteps: goal.groundTruthSteps ?? stepsAlong(reference, start.yaw, stride),
    ...attempt,
  };
}

/** Divided by `shares`. The cost is null unless every call had a price. */
export function addUsage(usages: Usage[], shares = 1): Usage {
  const add = (field: keyof Usage) => sum(usages, (usage) => usage[field] ?? 0) / shares;
  const isPriced =
    usages.some(({ cost }) => cost !== null) &&
    usages.every(({ cost, calls }) => cost !== null || calls === 0);
  return {
    seconds: add('seconds'),
    calls: add('calls'),
    inputTokens: add('inputTokens'),
    cachedTokens: add('cachedTokens'),
    outputTokens: add('outputTokens'),
    cost: isPriced ? add('cost') : null,
  };
}

/** The most used first. */
export function addTools(users: Pick<Attempt, 'tools'>[]): Record<string, number> {
  // A Map, since a model may call a tool by any name, "constructor" included.
  const counts = new Map<string, number>();
  for (const [name, calls] of users.flatMap(({ tools }) => Object.entries(tools))) {
    counts.set(name, (counts.get(name) ?? 0) + calls);
  }
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

/** LH-VLN's rates, in which a goal counts for more when the one before it was reached too. */
function chainRates(goals: ScoredGoal[]) {
  const count = goals.length;
  const credits = goals.map(
    ({ success }, i) => Number(success) * (1 + (count - 1) * Number(goals[i - 1]?.success ?? true)),
  );
  const allSteps = sum(goals, ({ referenceSteps }) => referenceSteps);
  const weightOf = ({ referenceSteps }: ScoredGoal) =>
    allSteps > 0 ? referenceSteps / allSteps : 1 / count;
  return {
    isr: mean(goals, ({ success }) => Number(success)),
    csr: sum(credits, (credit) => credit) / count ** 2,
    cgt: sum(goals, (goal, i) => credits[i]! * weightOf(goal)) / count,
  };
}

/** LH-VLN's SPL, which is of the whole task. */
function splBySteps(goals: ScoredGoal[]): number {
  const [least, taken] = [sum(goals, (it) => it.referenceSteps), sum(goals, (it) => it.steps)];
  if (goals.some(({ success }) => !success)) return 0;
  return taken > least ? least / taken : 1;
}

/** LH-VLN's TAR: 1 within the success distance, and less by the share of the way that is left. */
export const approachOf = ({ ne, shortest, goal }: Episode | ScoredGoal): number =>
  ne > goal.successDistance ? 1 - (ne - goal.successDistance) / Math.max(ne, shortest) : 1;

/** Each goal begins where the last one ended; that point is kept once. */
function joinTrajectories(goals: ScoredGoal[]): Spot[] {
  return goals.flatMap(({ trajectory }, i) => {
    const end = goals[i - 1]?.trajectory.at(-1);
    return end && String(end) === String(trajectory[0]) ? trajectory.slice(1) : trajectory;
  });
}

export function scoreSingle({ id, world, attempts }: Trial): SingleEpisode {
  return { id, world, ...scoreGoal(attempts[0]!) };
}

export function scoreSequence({ id, world, attempts }: Trial): SequenceEpisode {
  const goals = attempts.map(scoreGoal);
  return {
    id,
    world,
    success: goals.every((goal) => goal.success),
    oracleSuccess: goals.every((goal) => goal.oracleSuccess),
    ...chainRates(goals),
    length: sum(goals, (goal) => goal.length),
    ne: mean(goals, (goal) => goal.ne),
    spl:
      goals[0]!.goal.groundTruthSteps === undefined
        ? mean(goals, (goal) => goal.spl)
        : splBySteps(goals),
    ndtw: mean(goals, (goal) => goal.ndtw),
    nq: sum(goals, (goal) => goal.nq),
    nd: sum(goals, (goal) => goal.nd),
    steps: sum(goals, (goal) => goal.steps),
    start: goals[0]!.start,
    goal: goals.at(-1)!.goal,
    shortest: sum(goals, (goal) => goal.shortest),
    trajectory: joinTrajectories(goals),
    turned: sum(goals, (goal) => goal.turned),
    collisions: sum(goals, (goal) => goal.collisions),
    tools: addTools(goals),
    seconds: sum(goals, (goal) => goal.seconds),
    navigator: addUsage(goals.map((goal) => goal.navigator)),
    guide: addUsage(goals.map((goal) => goal.guide)),
    error: goals.find((goal) => goal.error !== null)?.error ?? null,
    goals,
  };
}
