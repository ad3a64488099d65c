import { STILL, type Velocity } from './drive.ts';
import type { Simulation } from './simulation.ts';

export interface Step<Progress> {
  velocity: Velocity;
  progress: Progress;
}

/** Yields what to do in each tick, and returns how it ended. It may think between ticks. */
export type Behaviour<Progress, Ending> =
  Generator<Step<Progress>, Ending, void> | AsyncGenerator<Step<Progress>, Ending, void>;

export type Interruption = 'cancelled' | 'replaced';

export interface Observer<Progress, Ending> {
  progress(progress: Progress): void;
  end(ending: Ending | Interruption): void;
}

interface Run {
  steer(): Promise<void>;
  end(reason: Interruption): void;
}

/** Runs one behaviour at a time. While one runs, it overrides any other velocity command. */
export class Pilot {
  readonly #simulation: Simulation;
  #run?: Run;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  start<Progress, Ending>(
    behaviour: Behaviour<Progress, Ending>,
    observer: Observer<Progress, Ending>,
  ): void {
    this.#run?.end('replaced');
    const end = (ending: Ending | Interruption) => {
      this.#run = undefined;
      this.#simulation.drive(STILL);
      observer.end(ending);
    };
    const steer = async () => {
      const next = await behaviour.next();
      if (this.#run !== run) return;
      if (next.done) {
        end(next.value);
      } else {
        this.#simulation.drive(next.value.velocity);
        observer.progress(next.value.progress);
      }
    };
    const run: Run = { steer, end };
    this.#run = run;
  }

  cancel(): void {
    this.#run?.end('cancelled');
  }

  /** Chooses the next tick's velocity. Time stands still while a behaviour thinks. */
  async steer(): Promise<void> {
    await this.#run?.steer();
  }
}
