import type { Task } from '../api/records.ts';
import type { HelpQueue } from '../help/queue.ts';
import type { Memory } from '../memory/memory.ts';
import type { Robot } from '../robot/robot.ts';
import type { Progress } from './progress.ts';
import type { Surroundings } from './surroundings.ts';
import type { Trace } from './trace.ts';

/** All that the tools work with, from a task's start or resumption until it ends or pauses. */
export interface TaskContext {
  task: Pick<Task, 'id' | 'limits'>;
  floorId: string;
  robot: Robot;
  memory: Memory;
  help: HelpQueue;
  surroundings: Surroundings;
  progress: Progress;
  trace: Trace;
  budget: TimeBudget;
  /** Whether the operator has sent a message that the Navigator has not been shown. */
  hasUnreadMessage(): boolean;
  /** Aborts on Stop, a cancel, a lost link and shutdown. */
  signal: AbortSignal;
}

/** A task has used up one of its limits, and ends with this message. */
export class LimitReached extends Error {}

/** Charges the robot's time to a task. */
export class TimeBudget {
  readonly #clock: Pick<Robot, 'now'>;
  readonly #progress: Progress;
  readonly #limit: number;
  #chargedUpTo: number;

  constructor(clock: Pick<Robot, 'now'>, progress: Progress, limit: number) {
    this.#clock = clock;
    this.#progress = progress;
    this.#limit = limit;
    this.#chargedUpTo = clock.now;
  }

  /** Throws `LimitReached` once the time is used up. */
  charge(): void {
    this.#progress.seconds += Math.max(0, this.#clock.now - this.#chargedUpTo);
    this.#chargedUpTo = this.#clock.now;
    if (this.#progress.seconds > this.#limit) {
      throw new LimitReached(`The task reached its time limit of ${this.#limit} s.`);
    }
  }

  /** Waits for a person or a model, which costs the task nothing. */
  async excuse<T>(waiting: () => Promise<T>): Promise<T> {
    this.charge();
    const result = await waiting();
    this.#chargedUpTo = this.#clock.now;
    return result;
  }
}
