import type { Task, TaskStatus } from '../../src-main/api/records.ts';
import { backOf, view, type OpenDialog } from '../shared/view.svelte.ts';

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

/** Insight, if that is where the way to this dialog began. */
function insightBehind(dialog: OpenDialog | null | undefined): 'insight' | undefined {
  if (!dialog) return undefined;
  return dialog === 'insight' ? dialog : insightBehind(backOf(dialog));
}

export function openReplay(taskId: string, atDecision?: number): void {
  view.open({ replayOf: taskId, atDecision, back: insightBehind(view.dialog) });
}

/** Shows a decision of the open replay in full, and then comes back to it. */
export function openDecision(task: Task, decision: number): void {
  const back = { replayOf: task.id, atDecision: decision, back: backOf(view.dialog) };
  view.open({ task, decision, back });
}

export const browseTasks = (): void => openReplay(NO_TASK);
