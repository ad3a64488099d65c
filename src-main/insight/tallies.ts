import type { Figures, TaskFigures, WaitingFigures } from '../api/insight-methods.ts';
import type { Effort, PastQuestion, PastTask } from '../memory/statistics.ts';

const ratio = (sum: number, count: number): number | null => (count > 0 ? sum / count : null);

/** The median and the greatest, or nulls of nothing. */
function spreadOf(values: number[]): { median: number | null; most: number | null } {
  if (values.length === 0) return { median: null, most: null };
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
  return { median, most: sorted.at(-1)! };
}

/** Never negative, even if the clock was set back meanwhile. */
const secondsBetween = (start: number, end: number): number => Math.max(0, end - start) / 1000;

/** Adds up tasks that succeeded or failed. */
export class TaskTally {
  readonly #seconds: number[] = [];
  readonly #sums = {
    tasks: 0,
    succeeded: 0,
    questions: 0,
    decisions: 0,
    reuses: 0,
    cost: 0,
    priced: 0,
  };

  add({ status, endedAt }: PastTask, effort: Effort): void {
    const sums = this.#sums;
    sums.tasks++;
    sums.succeeded += Number(status === 'succeeded');
    sums.questions += effort.questions;
    sums.decisions += effort.decisions;
    sums.reuses += effort.answersReused;
    sums.cost += effort.cost ?? 0;
    sums.priced += Number(effort.cost !== null);
    if (effort.startedAt !== null) this.#seconds.push(secondsBetween(effort.startedAt, endedAt));
  }

  figures(): TaskFigures {
    const { tasks, succeeded, questions, decisions, reuses, cost, priced } = this.#sums;
    return {
      tasks,
      succeeded,
      successRate: ratio(succeeded, tasks),
      questionsPerTask: ratio(questions, tasks),
      decisionsPerTask: ratio(decisions, tasks),
      medianSeconds: spreadOf(this.#seconds).median,
      costPerTask: ratio(cost, priced),
      pricedTasks: priced,
      answersReused: reuses,
    };
  }
}

/** Adds up waits for an answer. */
export class WaitingTally {
  readonly #seconds: number[] = [];
  #unanswered = 0;

  add({ askedAt, answeredAt }: PastQuestion): void {
    if (answeredAt === null) this.#unanswered++;
    else this.#seconds.push(secondsBetween(askedAt, answeredAt));
  }

  figures(): WaitingFigures {
    const { median, most } = spreadOf(this.#seconds);
    return {
      answered: this.#seconds.length,
      unanswered: this.#unanswered,
      medianSeconds: median,
      longestSeconds: most,
    };
  }
}

/** Robots at one door share an answer. This passes only the first of them to ask, who waited longest. */
export function oncePerAnswer(): (question: PastQuestion) => boolean {
  const shared = new Set<string>();
  return ({ doorId, answeredAt }) => {
    if (doorId === null || answeredAt === null) return true;
    const answer = `${doorId} ${answeredAt}`;
    if (shared.has(answer)) return false;
    shared.add(answer);
    return true;
  };
}

/** Adds up a day, or a period. */
export class Tally {
  readonly waiting = new WaitingTally();
  readonly #all = new TaskTally();
  readonly #firstVisits = new TaskTally();
  readonly #revisits = new TaskTally();
  #builtIn = 0;
  #cancelled = 0;

  add(task: PastTask, effort: Effort, isRevisit: boolean): void {
    if (task.status === 'cancelled') {
      this.#cancelled++;
      return;
    }
    this.#all.add(task, effort);
    (isRevisit ? this.#revisits : this.#firstVisits).add(task, effort);
    this.#builtIn += Number(task.navigatorKind === 'built-in');
  }

  figures(): Figures {
    return {
      all: this.#all.figures(),
      firstVisits: this.#firstVisits.figures(),
      revisits: this.#revisits.figures(),
      builtIn: this.#builtIn,
      cancelled: this.#cancelled,
      waiting: this.waiting.figures(),
    };
  }
}
