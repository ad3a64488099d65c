import type { Observation } from './observation.ts';

/** One tool call, as yet unchecked. */
export interface Choice {
  tool: string;
  input: unknown;
  reasoning?: string;
}

/** Picks a task's tools, one at a time, from the observation alone. */
export interface Pilot {
  decide(observation: Observation, signal: AbortSignal): Promise<Choice>;
}

export interface Navigator {
  /** As the console shows it. */
  readonly name: string;
  /** Called when a task starts, and again whenever it is resumed. */
  takeOver(): Pilot;
}
