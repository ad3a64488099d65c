import { BENCHMARKS } from './datasets/benchmarks.ts';
import type { Condition, Dataset, Settings, Suite } from './settings.ts';

// A line for each, for the command's help and the report.

export const SUITE_MEANINGS: Record<Suite, string> = {
  route: 'follow an instruction, and stop within 3 m of its end',
  object: 'find any thing of a category',
  instance: 'find one of several look-alikes',
  sequence: '5 to 10 goals in a row, by category, description or photo',
};

export const CONDITION_MEANINGS: Record<Condition, string> = {
  cold: 'no memory and no questions',
  first: 'no memory, with questions',
  unconfirmed: 'first, stopped at its first "am I there?"',
  revisit: "the same task with the first visit's memory, no questions",
  'revisit-no-text': "revisit without places' names and descriptions",
  'revisit-no-photos': 'revisit without photos',
  'revisit-no-dialogue': 'revisit without past answers',
  'revisit-no-routes': 'revisit without driven routes',
  'revisit-no-map': 'revisit without the map, its doors and its things',
  changed: 'with memory and questions, after things have been moved',
  transfer: "a new start and goal with the first visit's memory",
  reset: "transfer's task with no memory",
};

export const titleOf = ({ suite, dataset }: Settings): string =>
  dataset ? BENCHMARKS[dataset.benchmark].title : `the ${suite} suite`;

export function taskOf({ suite, dataset }: Settings): string {
  if (!dataset) return SUITE_MEANINGS[suite];
  const { task, successDistance } = BENCHMARKS[dataset.benchmark];
  return `${task}, and stop within ${successDistance} m`;
}

/** A version that is no number is not Habitat's own, but a stand-in's. */
export const isRealHabitat = ({ habitat }: Dataset): boolean => /^\d/.test(habitat);

export function simulatorOf({ dataset }: Settings): string {
  if (!dataset) return 'the EvoLife simulator';
  return isRealHabitat(dataset) ? `Habitat-Sim ${dataset.habitat}` : 'a stand-in for Habitat-Sim';
}
