import type { LiveState } from '../../api/events.ts';
import type { HelpRequest, Robot, TaskStatus } from '../../api/records.ts';

export type Fleet = Pick<LiveState, 'robots' | 'tasks'>;

export type Activity =
  'offline' | 'stopping' | 'stopped' | 'by hand' | 'moving' | 'waiting' | 'idle';

export function activityOf(robot: Robot, { tasks }: Fleet): Activity {
  const has = (status: TaskStatus) =>
    tasks.some((task) => task.robotId === robot.id && task.status === status);
  if (robot.controls === 'taken') return 'by hand';
  if (has('running')) return 'moving';
  if (has('waiting') || has('queued')) return 'waiting';
  // Before the latch: a robot that was stopped and switched off counts as stopping for ever.
  if (robot.link === 'offline') return 'offline';
  if (robot.stopped) return robot.stopping ? 'stopping' : 'stopped';
  return 'idle';
}

const robotsThatAre = (fleet: Fleet, ...activities: Activity[]): Robot[] =>
  fleet.robots.filter((robot) => activities.includes(activityOf(robot, fleet)));

export const movingRobots = (fleet: Fleet): Robot[] =>
  robotsThatAre(fleet, 'moving', 'by hand', 'stopping');

/** Those that are moving, and those that an answer or a connection would set going. */
export const robotsUnderWay = (fleet: Fleet): Robot[] => [
  ...movingRobots(fleet),
  ...robotsThatAre(fleet, 'waiting'),
];

export interface Question extends Pick<HelpRequest, 'id' | 'question'> {
  asker: string;
}

export const openQuestions = ({ help, robots }: LiveState): Question[] =>
  help
    .filter(({ status }) => status === 'open')
    .map(({ id, question, robotId }) => ({
      id,
      question,
      asker: robots.find((robot) => robot.id === robotId)?.name ?? 'A robot',
    }));

export const namesOf = (robots: Robot[]): string =>
  new Intl.ListFormat('en-GB').format(robots.map(({ name }) => name));
