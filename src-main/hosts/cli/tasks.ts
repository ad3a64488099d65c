import { Refusal } from '../../api/errors.ts';
import type { TaskStatus } from '../../api/records.ts';
import type { DataOptions } from '../console/data-directory.ts';
import { withMemory } from '../console/memory.ts';
import { printResult, table, type OutputOptions } from './output.ts';

export interface ListOptions extends DataOptions, OutputOptions {
  robot?: string;
  status?: TaskStatus;
  before?: string;
  limit: number;
}

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const GOAL_COLUMNS = 80;

/** Takes "t12" and "12" for T12. */
export const taskIdFrom = (typed: string): string => typed.toUpperCase().replace(/^\d+$/, 'T$&');

export async function list(text: string, options: ListOptions): Promise<void> {
  const { robot, status, limit } = options;
  const before = options.before && taskIdFrom(options.before);
  const { robots, tasks } = await withMemory(options, async (call) => {
    const robots = await call('robots.list', {});
    const robotId = robots.find(({ name }) => name.toLowerCase() === robot?.toLowerCase())?.id;
    if (robot !== undefined && !robotId)
      throw new Refusal('not_found', `There is no robot named "${robot}".`);
    return { robots, tasks: await call('tasks.search', { text, robotId, status, before, limit }) };
  });
  const rows = tasks.map((task) => [
    task.id,
    WHEN.format(task.createdAt),
    robots.find(({ id }) => id === task.robotId)?.name ?? '(removed)',
    task.status,
    task.goal.length > GOAL_COLUMNS ? `${task.goal.slice(0, GOAL_COLUMNS - 1)}…` : task.goal,
  ]);
  const lines = table([['ID', 'GIVEN', 'ROBOT', 'STATUS', 'GOAL'], ...rows]);
  printResult(options, tasks, tasks.length > 0 ? lines : ['No tasks were found.']);
}
