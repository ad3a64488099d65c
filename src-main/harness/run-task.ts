import type { Task } from '../api/records.ts';
import { RobotFault } from '../robot/robot.ts';
import type { TaskContext } from './context.ts';
import { runLoop, type Ending } from './loop.ts';
import type { Navigator } from './navigator.ts';
import { Progress } from './progress.ts';
import { Surroundings } from './surroundings.ts';
import { Traffic, type Road } from './traffic/traffic.ts';

type Setting = Pick<TaskContext, 'floorId' | 'robot' | 'memory' | 'help' | 'trace' | 'signal'> & {
  road: Road;
};

/** Takes a task up where it left off, and stores how far it got however it ends. */
export async function runTask(
  task: Task,
  chosen: () => Navigator,
  { road, ...setting }: Setting,
): Promise<Ending> {
  const { memory, robot, floorId, trace } = setting;
  const state = memory.tasks.state(task.id);
  if (state.floorId !== null && state.floorId !== floorId) {
    const { name } = memory.floors.get(state.floorId);
    throw new RobotFault(`The task began on ${name}, and the robot is no longer there.`);
  }
  const progress = Progress.parse(state.progress);
  const surroundings = new Surroundings(robot, memory, floorId, progress.sightings);
  const context: TaskContext = {
    ...setting,
    task,
    progress,
    surroundings,
    traffic: new Traffic(road, surroundings.terrain, trace),
    hasUnreadMessage: () =>
      memory.tasks.messages(task.id).length > progress.messagesRead && chosen().kind !== 'built-in',
  };
  if (task.decisions === 0) trace.show({ trail: [] });
  try {
    return await runLoop(context, chosen);
  } finally {
    memory.tasks.saveProgress(task.id, floorId, progress);
    surroundings.saveMap();
  }
}
