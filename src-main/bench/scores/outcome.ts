import { goalsOf, type Episode, type ScoredGoal } from './episode.ts';

export const OUTCOMES = {
  success: 'Reached',
  elsewhere: 'Stopped too far away',
  unfinished: 'Gave up or hit a limit',
  crash: 'Crashed or timed out',
};
export type Outcome = keyof typeof OUTCOMES;

export function outcomeOfGoal({ success, error, stopped }: ScoredGoal): Outcome {
  if (success) return 'success';
  if (error !== null) return 'crash';
  return stopped ? 'elsewhere' : 'unfinished';
}

/** A sequence goes by its crash if it had one, and otherwise by the first goal that it missed. */
export function outcomeOf(episode: Episode): Outcome {
  if (episode.error !== null) return 'crash';
  const missed = goalsOf(episode).find(({ success }) => !success);
  return missed ? outcomeOfGoal(missed) : 'success';
}
