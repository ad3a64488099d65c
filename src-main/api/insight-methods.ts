import { z } from 'zod';
import { id } from './inputs.ts';
import { Point } from './records.ts';

const MOST_DAYS = 732;
const DAY_MS = 86_400_000;

/** Of tasks that succeeded or failed, review checks apart. A null is unknown, and never 0. */
export const TaskFigures = z.object({
  tasks: z.int(),
  succeeded: z.int(),
  /** From 0 to 1. */
  successRate: z.number().nullable(),
  questionsPerTask: z.number().nullable(),
  decisionsPerTask: z.number().nullable(),
  medianSeconds: z.number().nullable(),
  /** Over the `pricedTasks` alone: those that called a model, and had a price for every call. */
  costPerTask: z.number().nullable(),
  pricedTasks: z.int(),
  answersReused: z.int(),
});
export type TaskFigures = z.infer<typeof TaskFigures>;

/** How long robots waited for people. An answer that several robots shared counts once. */
export const WaitingFigures = z.object({
  answered: z.int(),
  /** Withdrawn with no answer. They are in none of the times. */
  unanswered: z.int(),
  medianSeconds: z.number().nullable(),
  longestSeconds: z.number().nullable(),
});
export type WaitingFigures = z.infer<typeof WaitingFigures>;

export const Figures = z.object({
  all: TaskFigures,
  firstVisits: TaskFigures,
  revisits: TaskFigures,
  /** How many of `all` the built-in policy drove. */
  builtIn: z.int(),
  cancelled: z.int(),
  waiting: WaitingFigures,
});
export type Figures = z.infer<typeof Figures>;

export const Trends = z.object({
  /** Every day of the period, oldest first. */
  days: z.array(Figures.extend({ date: z.string() })),
  total: Figures,
});
export type Trends = z.infer<typeof Trends>;

export const HoldupCause = z.enum([
  'door',
  'obstacle',
  'robot',
  'stalled',
  'stack',
  'noWay',
  'manoeuvre',
]);
export type HoldupCause = z.infer<typeof HoldupCause>;

/** One task's failure to get on at one spot. */
export const Holdup = z.object({
  taskId: z.string(),
  robotId: z.string(),
  goal: z.string(),
  cause: HoldupCause,
  detail: z.string(),
  heldAt: z.number(),
});
export type Holdup = z.infer<typeof Holdup>;

export const StuckSpot = Point.extend({
  floor: z.string(),
  /** The name of the nearest active place, if one is within 5 m. */
  near: z.string().nullable(),
  count: z.int(),
  /** Commonest first. */
  causes: z.array(z.object({ cause: HoldupCause, count: z.int() })),
  /** The newest 10, newest first. */
  holdups: z.array(Holdup),
});
export type StuckSpot = z.infer<typeof StuckSpot>;

export const ShiftSummary = z.object({
  tasks: TaskFigures,
  cancelled: z.int(),
  waiting: WaitingFigures,
  holdups: z.int(),
  placesAdded: z.int(),
  journalEntries: z.int(),
  /** The newest 20 tasks that failed, newest first. */
  failures: z.array(
    z.object({
      taskId: z.string(),
      robotId: z.string(),
      goal: z.string(),
      reason: z.string().nullable(),
      endedAt: z.number(),
    }),
  ),
});
export type ShiftSummary = z.infer<typeof ShiftSummary>;

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

const date = z.iso.date({ error: 'must be a date such as 2026-03-29', abort: true });

const period = z
  .object({
    from: date,
    to: date,
    timeZone: z
      .string()
      .max(64)
      .refine(isTimeZone, 'must be a time zone such as Europe/London')
      .optional(),
    robotId: id.optional(),
  })
  .refine(({ from, to }) => from <= to, 'The period ends before it begins.')
  .refine(
    ({ from, to }) => Date.parse(to) - Date.parse(from) < MOST_DAYS * DAY_MS,
    `A period has ${MOST_DAYS} days at most.`,
  );
export type Period = z.infer<typeof period>;

export const INSIGHT_METHODS = {
  'insight.trends': {
    does:
      `Gives figures for each day from \`from\` to \`to\`, both included, and for them all: ${MOST_DAYS} days ` +
      "at most. Days are written 2026-03-29, and are those of `timeZone`, or else of the console's.",
    input: period,
    result: Trends,
  },
  'insight.stuckSpots': {
    does: 'Lists where robots were held up in such a period, worst first: up to 50 spots a floor.',
    input: period,
    result: z.array(StuckSpot),
  },
  'insight.summary': {
    does: 'Says what has happened since a time.',
    input: z.object({ since: z.number().min(0) }),
    result: ShiftSummary,
  },
} as const;
