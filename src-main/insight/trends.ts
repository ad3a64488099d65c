import type { Period, Trends } from '../api/insight-methods.ts';
import { pacing } from '../memory/pace.ts';
import type { Statistics } from '../memory/statistics.ts';
import { Arrivals } from './arrivals.ts';
import { Calendar } from './calendar.ts';
import { oncePerAnswer, Tally } from './tallies.ts';

/** A task counts on the day that it ended, and a wait on the day that it began. */
export async function trendsOf(statistics: Statistics, period: Period): Promise<Trends> {
  const pace = pacing();
  const calendar = new Calendar(period.timeZone);
  const isWanted = ({ robotId }: { robotId: string }) => robotId === (period.robotId ?? robotId);

  const arrivals = new Arrivals();
  for (const task of statistics.tasksEnded({ start: 0, end: calendar.spanOf(period).start })) {
    arrivals.note(task);
    await pace();
  }

  const days: Trends['days'] = [];
  const total = new Tally();
  const isNewWait = oncePerAnswer();
  for (const day of calendar.daysOf(period)) {
    const today = new Tally();
    for (const task of statistics.tasksEnded(day)) {
      if (isWanted(task)) {
        const effort = statistics.effortOf(task.id);
        const isRevisit = arrivals.hadReached(task, effort.startedAt ?? task.endedAt);
        for (const tally of [today, total]) tally.add(task, effort, isRevisit);
      }
      arrivals.note(task);
      await pace();
    }
    for (const question of statistics.questionsAsked(day)) {
      if (isWanted(question) && isNewWait(question))
        for (const { waiting } of [today, total]) waiting.add(question);
      await pace();
    }
    days.push({ date: day.date, ...today.figures() });
    await pace();
  }
  return { days, total: total.figures() };
}
