import type { HelpRequest } from '../../api/records.ts';
import type { RefereeLink } from '../referee-link.ts';
import type { Attempt, Spot } from '../trial.ts';

export const MOST_WORDS = 40;
/** The author of its answers, in the memory. */
export const SIGNATURE = 'Guide';

/** A question, and the way to all that a Guide may know and the Navigator may not. */
export interface Case {
  request: Pick<HelpRequest, 'goal' | 'kind' | 'question'>;
  /** The robot's cameras, as it asked. */
  views(): Promise<{ camera: string; jpeg: Buffer }[]>;
  dialogue: Attempt['dialogue'];
  referee: RefereeLink;
  successDistance: number;
  /** The way that an instruction describes. */
  reference: Spot[] | null;
}

/** Stands in for the operator, in simulation. Nothing but its words reaches the robot. */
export interface Guide {
  answer(question: Case, signal: AbortSignal): Promise<string>;
}
