import type { Task, TaskStatus } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';

export const STATUS: Record<TaskStatus, { name: string; colour?: string }> = {
  queued: { name: 'Queued' },
  running: { name: 'Running', colour: 'blue' },
  waiting: { name: 'Waiting for help', colour: 'amber' },
  paused: { name: 'Paused', colour: 'amber' },
  interrupted: { name: 'Interrupted', colour: 'amber' },
  succeeded: { name: 'Succeeded', colour: 'green' },
  failed: { name: 'Failed', colour: 'red' },
  cancelled: { name: 'Cancelled' },
};

export const isActive = ({ status }: Task): boolean => status === 'running' || status === 'waiting';

export const needsResume = ({ status }: Task): boolean =>
  status === 'paused' || status === 'interrupted';

interface RobotTasks {
  /** The task in hand or, when there is none, the last to end. */
  present: Task | undefined;
  /** The other unfinished tasks, in their turn. */
  upcoming: Task[];
  /** Newest first. */
  earlier: Task[];
}

export function tasksOf(robotId: string): RobotTasks {
  const tasks = live.tasks.filter((task) => task.robotId === robotId);
  const unfinished = tasks.filter((task) => task.endedAt === null).reverse();
  const ended = tasks
    .filter((task) => task.endedAt !== null)
    .sort((a, b) => b.endedAt! - a.endedAt!);
  const present =
    unfinished.find(isActive) ?? unfinished.find(needsResume) ?? unfinished[0] ?? ended[0];
  return {
    present,
    upcoming: unfinished.filter((task) => task !== present),
    earlier: ended.filter((task) => task !== present),
  };
}
