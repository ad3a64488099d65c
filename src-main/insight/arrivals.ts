import type { Stage } from '../api/records.ts';
import type { PastTask } from '../memory/statistics.ts';
import { goalKeyOf } from '../memory/words.ts';

/** When each goal was first reached, by any robot. That tells a revisit from a first visit. */
export class Arrivals {
  readonly #firstAt = new Map<string, number>();
  /** Goals recur, and finding the words of one is slow. */
  readonly #goalKeys = new Map<string, string>();

  /** Tasks must be noted in the order that they ended. */
  note(task: PastTask): void {
    for (const stage of task.stages.filter(({ status }) => status === 'reached')) {
      for (const name of this.#namesOf(stage, task))
        if (!this.#firstAt.has(name)) this.#firstAt.set(name, task.endedAt);
    }
  }

  /** Whether every goal of a task had been reached by a time. */
  hadReached(task: PastTask, time: number): boolean {
    return task.stages.every((stage) =>
      this.#namesOf(stage, task).some((name) => (this.#firstAt.get(name) ?? Infinity) <= time),
    );
  }

  /** A goal goes by its words and photo on its floor, and by its place if it was given as one. */
  #namesOf({ goal, photo }: Stage, { floorId, placeId }: PastTask): string[] {
    const key = this.#goalKeys.get(goal) ?? (goalKeyOf(goal) || goal);
    this.#goalKeys.set(goal, key);
    const inWords = [floorId, photo, key].join(' ');
    return placeId === null ? [inWords] : [inWords, placeId];
  }
}
