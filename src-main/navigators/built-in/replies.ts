import { distance } from '../../geometry/pose.ts';
import { isAboutTheWay } from '../../help/replies.ts';
import { Reply } from '../../harness/tools/ask.ts';
import { readDirections } from './directions.ts';
import type { Errand } from './errand.ts';

// What a task's history says of its answers, so that a resumed policy need not ask again.

const SAME_SPOT = 1;

/** The stage's answers about where the goal is. */
export const repliesSoFar = ({
  now: { history, stage },
}: Errand): { number: number; reply: Reply }[] =>
  history.slice(stage.firstDecision - 1).flatMap(({ number, feedback }) => {
    const reply = Reply.safeParse(feedback).data;
    return reply && !isAboutTheWay(reply.kind) ? [{ number, reply }] : [];
  });

/** Whether a resumed task had been told "yes, you are there", and the robot still is. */
export function wasJustConfirmed({ now: { history, pose } }: Errand): boolean {
  const last = history.at(-1);
  const reply = Reply.safeParse(last?.feedback).data;
  const isHere = last !== undefined && distance(last.pose, pose) < 0.5;
  return isHere && reply?.kind === 'target' && reply.verdict === true && !reply.pointed;
}

/** Whether an answer of several legs is not the first that the robot has had at this spot. */
export function wasSentFromHere(errand: Errand, { answer }: Reply): boolean {
  const { history, pose } = errand.now;
  const hasCorner = (words: string): boolean => readDirections(words).length > 1;
  const here = repliesSoFar(errand).filter(
    ({ number, reply }) =>
      hasCorner(reply.answer) && distance(history[number - 1]!.pose, pose) < SAME_SPOT,
  );
  return hasCorner(answer) && here.length > 1;
}

/** A resumed task acts on the answer that it had just been given, or on a spot still pointed at. */
export function replyBeforePause(errand: Errand): Reply | null {
  const { history } = errand.now;
  const replies = repliesSoFar(errand);
  const last = replies.at(-1);
  if (last?.number === history.length && !last.reply.verdict) return last.reply;
  return replies.findLast(({ reply }) => reply.pointed === 'map')?.reply ?? null;
}
