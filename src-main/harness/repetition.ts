import type { Decision, Message } from '../api/records.ts';
import { distance, radians, wrapAngle } from '../geometry/pose.ts';
import { LimitReached } from './context.ts';

const SAME_POSE = { metres: 0.3, turn: radians(7) };
/** Enough for three full turns on the spot, one step at a time. */
const LOOKBACK = 120;
const REPEATS = { warned: 3, ended: 5 };
const REFUSALS = { warned: 3, ended: 6 };

const wentNowhere = ({ feedback }: Decision): boolean =>
  feedback?.outcome === 'arrived' && (feedback.travelled ?? Infinity) < SAME_POSE.metres;

const isSameCall = (a: Decision, b: Decision): boolean =>
  (a.summary === b.summary || (wentNowhere(a) && wentNowhere(b))) &&
  distance(a.pose, b.pose) < SAME_POSE.metres &&
  // Only a turn on the spot makes headway by its heading alone.
  (a.tool !== 'move' || Math.abs(wrapAngle(a.pose.yaw - b.pose.yaw)) < SAME_POSE.turn);

/**
 * Warns a Navigator that makes the same call from the same spot, however much it does in between,
 * or whose calls keep being refused. Throws `LimitReached` if it goes on regardless.
 */
export function repetitionWarning(
  history: readonly Decision[],
  messages: readonly Message[],
): string | null {
  // An answer, a message or a new stage changes the situation, and a pause is not the Navigator's doing.
  const news = history.findLast(
    ({ feedback }) => feedback?.outcome === 'answered' || feedback?.stage !== undefined,
  );
  const since = Math.max(
    news?.number ?? 0,
    messages.at(-1)?.afterDecision ?? 0,
    history.length - LOOKBACK,
  );
  const recent = history.slice(since).filter(({ feedback }) => feedback?.outcome !== 'interrupted');
  const last = recent.at(-1);
  if (!last) return null;

  const refusals =
    recent.length - 1 - recent.findLastIndex(({ feedback }) => feedback?.outcome !== 'refused');
  if (refusals >= REFUSALS.ended) {
    throw new LimitReached(
      `The Navigator's last ${refusals} calls were all refused. The last: ${last.feedback?.message ?? ''}`,
    );
  }
  const repeats = recent.filter((decision) => isSameCall(decision, last)).length;
  if (repeats >= REPEATS.ended) {
    throw new LimitReached(
      `The Navigator was in a loop: "${last.summary}" ${repeats} times from the same spot.`,
    );
  }
  const advice = 'Do something different, ask, or stop: otherwise the task will be ended.';
  if (repeats >= REPEATS.warned)
    return `You have chosen "${last.summary}" ${repeats} times from the same spot. ${advice}`;
  return refusals >= REFUSALS.warned ? `Your last ${refusals} calls were refused. ${advice}` : null;
}
