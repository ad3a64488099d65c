import { distance } from '../../geometry/pose.ts';
import { isAboutTheWay } from '../../help/replies.ts';
import { Reply } from '../../harness/tools/ask.ts';
import type { Errand } from './errand.ts';

// What a task's history says of its answers, so that a resumed policy need not ask again.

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

/** A resumed task acts on the answer that it had just been given, or on a spot still pointed at. */
export function replyBeforePause(errand: Errand): Reply | null {
  const { history } = errand.now;
  const replies = repliesSoFar(errand);
  const last = replies.at(-1);
  if (last?.number === history.length && !last.reply.verdict) return last.reply;
  return replies.findLast(({ reply }) => reply.pointed === 'map')?.reply ?? null;
}
