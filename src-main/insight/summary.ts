import type { ShiftSummary } from '../api/insight-methods.ts';
import { pacing } from '../memory/pace.ts';
import type { PastTask, Statistics } from '../memory/statistics.ts';
import { oncePerAnswer, TaskTally, WaitingTally } from './tallies.ts';

const FAILURES_LISTED = 20;

/** What has happened since a time, counted as the trends count it. */
export async function summaryOf(statistics: Statistics, since: number): Promise<ShiftSummary> {
  const pace = pacing();
  const span = { start: since, end: Infinity };

  const tasks = new TaskTally();
  const failed: PastTask[] = [];
  let cancelled = 0;
  for (const task of statistics.tasksEnded(span)) {
    if (task.status === 'cancelled') cancelled++;
    else tasks.add(task, statistics.effortOf(task.id));
    if (task.status === 'failed') failed.push(task);
    await pace();
  }

  const waiting = new WaitingTally();
  const isNewWait = oncePerAnswer();
  for (const question of statistics.questionsAsked(span)) {
    if (isNewWait(question)) waiting.add(question);
    await pace();
  }

  return {
    tasks: tasks.figures(),
    cancelled,
    waiting: waiting.figures(),
    ...statistics.countsSince(since),
    failures: failed
      .slice(-FAILURES_LISTED)
      .reverse()
      .map(({ id, robotId, reason, endedAt }) => {
        return { taskId: id, robotId, goal: statistics.goalOf(id), reason, endedAt };
      }),
  };
}
