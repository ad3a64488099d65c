import { z } from 'zod';
import type { GoalOutcome } from '../../robot.ts';

const ENDINGS: Partial<Record<number, GoalOutcome['status']>> = {
  4: 'succeeded',
  5: 'cancelled',
  6: 'failed',
};

export const hasEnded = (status: number): boolean => status in ENDINGS;

/** From Jazzy on. Humble's result is empty. */
const ERRORS: Partial<Record<number, string>> = {
  101: 'the controller is not configured',
  102: 'the controller could not look up a transform',
  103: 'the path is invalid',
  104: 'the controller ran out of patience',
  105: 'it made no progress',
  106: 'the controller found no safe command',
  107: 'the controller timed out',
  201: 'the planner is not configured',
  202: 'the planner could not look up a transform',
  203: 'the robot is off the map',
  204: 'the goal is off the map',
  205: 'the robot stands in an obstacle',
  206: 'the goal is in an obstacle',
  207: 'the planner timed out',
  208: 'there is no path',
  9001: 'its behaviour tree did not load',
  9002: 'it could not look up a transform',
  9003: 'it timed out',
};

const Details = z.object({ error_code: z.int().default(0), error_msg: z.string().default('') });

/** Older bridges put the status inside `values`, or leave it out. */
export const ActionResult = z.object({
  op: z.literal('action_result'),
  /** Whether the bridge could run the action at all, which is not whether the goal was reached. */
  result: z.boolean().default(true),
  status: z.int().optional(),
  values: z
    .union([z.string(), Details.extend({ status: z.int().optional(), result: Details.optional() })])
    .nullish(),
});

export function outcomeOf({ result, status, values }: z.infer<typeof ActionResult>): GoalOutcome {
  if (typeof values === 'string') return { status: 'failed', reason: values.slice(0, 300) };
  const { error_code = 0, error_msg = '' } = values?.result ?? values ?? {};
  const words = error_msg.slice(0, 300) || (ERRORS[error_code] ?? '');
  const reason = error_code === 0 ? words : `${words} (error ${error_code})`.trim();
  const ending = ENDINGS[status ?? values?.status ?? 0];
  return { status: ending ?? (result && error_code === 0 ? 'unknown' : 'failed'), reason };
}
