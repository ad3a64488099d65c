import type { NewTranscript } from '../memory/decision-log.ts';
import type { NavigatorLabel } from '../memory/task-log.ts';
import type { Observation, Profile } from './observation.ts';

/** The Navigator failed, and the robot did not. The task pauses with this message. */
export class NavigatorFault extends Error {}

/** One tool call, as yet unchecked. */
export interface Choice {
  tool: string;
  input: unknown;
  reasoning?: string;
  transcript?: NewTranscript;
}

/** Picks a task's tools, one at a time, from the observation alone. */
export interface Pilot {
  /** Each observation's history ends with the choice made before it, and that choice's feedback. */
  decide(observation: Observation, signal: AbortSignal): Promise<Choice>;
}

export interface Navigator extends NavigatorLabel {
  /** `full` unless given. */
  readonly profile?: Profile;
  /** Called when a task starts, when it is resumed, for each further stage, and when the settings switch to it. */
  takeOver(taskId: string): Pilot;
}

export interface Navigators {
  /** The one that the settings choose: the same object for as long as they choose the same. */
  usual(): Navigator;
  /** The one that waits for an outside agent. */
  agent: Navigator;
}
