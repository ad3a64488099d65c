import type { TaskStatus } from '../../src-main/api/records.ts';
import { view } from '../shared/view.svelte.ts';

/** In place of a task's id, this has the dialog list the tasks to choose from. */
export const NO_TASK = '';

interface Filter {
  text: string;
  robotId: string;
  status: TaskStatus | '';
  /** The last task of each page that has been turned. */
  pagesAfter: string[];
}

/** Kept while a replay is watched, so that the list is as it was left. */
export const filter = $state<Filter>({ text: '', robotId: '', status: '', pagesAfter: [] });

let wantedDecision: number | undefined;

export function openReplay(taskId: string, decision?: number): void {
  wantedDecision = decision;
  view.dialog = { replayOf: taskId };
}

/** The decision that the replay was asked to open at, once. */
export function takeWantedDecision(): number | undefined {
  const decision = wantedDecision;
  wantedDecision = undefined;
  return decision;
}

export const browseTasks = (): void => openReplay(NO_TASK);
