import type { Task } from '../api/records.ts';
import type { MapKey } from '../memory/maps.ts';
import type { Memory } from '../memory/memory.ts';
import { RobotFault } from '../robot/robot.ts';
import type { TaskContext } from './context.ts';
import { runLoop, type Ending } from './loop.ts';
import type { Navigator } from './navigator.ts';
import { recordPasses } from './passes.ts';
import { Progress } from './progress.ts';
import { Surroundings } from './surroundings.ts';
import { storeThings } from './things.ts';
import { Traffic, type Road } from './traffic/traffic.ts';

type Setting = Pick<TaskContext, 'robot' | 'memory' | 'help' | 'trace' | 'signal'> & {
  road: Road;
  map: MapKey;
};

/** Takes a task up where it left off, and stores how far it got however it ends. */
export async function runTask(
  task: Task,
  chosen: () => Navigator,
  { road, map, ...setting }: Setting,
): Promise<Ending> {
  const { memory, robot, trace } = setting;
  const { floorId } = map;
  const progress = progressOf(task, floorId, memory);
  const surroundings = new Surroundings(robot, memory, map, progress.sightings);
  const context: TaskContext = {
    ...setting,
    floorId,
    task,
    profile: chosen().profile ?? 'full',
    progress,
    surroundings,
    traffic: new Traffic(road, surroundings.terrain, trace),
    hasUnreadMessage: () =>
      chosen().kind !== 'built-in' && memory.tasks.messages(task.id).length > progress.messagesRead,
  };
  if (task.decisions === 0) trace.show({ trail: [] });
  try {
    return await runLoop(context, chosen);
  } finally {
    memory.tasks.saveProgress(task.id, floorId, progress);
    surroundings.saveMap();
    recordPasses(context);
    storeThings(context);
  }
}

/** What a task had found out, less whatever no longer holds. */
function progressOf({ id }: Task, floorId: string, memory: Memory): Progress {
  const state = memory.tasks.state(id);
  const progress = Progress.parse(state.progress);
  if (state.floorId !== null && state.floorId !== floorId) {
    const { seconds, messagesRead, boundFor } = progress;
    if (boundFor === floorId) return Progress.parse({ seconds, messagesRead });
    const { name } = memory.floors.get(state.floorId);
    throw new RobotFault(`The task began on ${name}, and the robot is no longer there.`);
  }
  const answerIds = progress.answerIds.filter(
    (answerId) => !memory.dialogue.get(answerId).retraction,
  );
  return answerIds.length === progress.answerIds.length
    ? progress
    : { ...progress, answerIds, pointed: null, journey: null };
}
