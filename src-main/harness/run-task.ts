import type { Task } from '../api/records.ts';
import { ownTurn } from '../geometry/turns.ts';
import type { MapKey } from '../memory/maps.ts';
import type { Memory } from '../memory/memory.ts';
import { RobotFault } from '../robot/robot.ts';
import type { TaskContext } from './context.ts';
import { runLoop, type Ending } from './loop.ts';
import type { Navigator } from './navigator.ts';
import { recordPasses } from './passes.ts';
import { Progress } from './progress.ts';
import { Recorder } from './recorder.ts';
import { Surroundings } from './surroundings.ts';
import { storeThings } from './things.ts';
import { Traffic, type Road } from './traffic/traffic.ts';

type Setting = Pick<TaskContext, 'robot' | 'memory' | 'help' | 'trace' | 'signal'> & {
  road: Road;
  /** Changes only when the robot has taken stairs to another storey. */
  map: () => MapKey;
};

export async function runTask(
  task: Task,
  chosen: () => Navigator,
  setting: Setting,
): Promise<Ending> {
  if (task.decisions === 0) setting.trace.show({ trail: [] });
  for (;;) {
    const ending = await runOnFloor(task, chosen, setting);
    // A task that was cancelled while its map was being stored stays so.
    setting.signal.throwIfAborted();
    if (ending) return ending;
  }
}

/** Takes a task up where it left off, and stores how far it got. Null if the robot has left the floor. */
async function runOnFloor(
  task: Task,
  chosen: () => Navigator,
  { road, map: mapNow, ...setting }: Setting,
): Promise<Ending | null> {
  const { memory, robot, trace } = setting;
  const map = mapNow();
  const { floorId } = map;
  const progress = progressOf(task, floorId, memory);
  const surroundings = await Surroundings.of(robot, memory, map, progress.sightings);
  setting.signal.throwIfAborted();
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
    otherFloor: () => (mapNow().floorId === floorId ? null : mapNow().floorId),
  };
  const recorder = new Recorder(memory.recordings, robot, task.id, floorId);
  trace.recorder = recorder;
  try {
    return await runLoop(context, chosen);
  } finally {
    trace.recorder = null;
    progress.boundFor = context.otherFloor() ?? progress.boundFor;
    // Stop ends a whole fleet's tasks in one instant.
    await ownTurn();
    recorder.close();
    memory.together(() => {
      memory.tasks.saveProgress(task.id, floorId, progress);
      recordPasses(context);
      storeThings(context);
    });
    await surroundings.shareMap();
  }
}

/** What a task had found out, less whatever no longer holds. */
function progressOf({ id }: Task, floorId: string, memory: Memory): Progress {
  const state = memory.tasks.state(id);
  const progress = Progress.parse(state.progress);
  const stands = (answerId: string): boolean => !memory.dialogue.get(answerId).retraction;
  if (state.floorId !== null && state.floorId !== floorId) {
    const { seconds, messagesRead, answerIds, boundFor } = progress;
    if (boundFor === floorId)
      return Progress.parse({ seconds, messagesRead, answerIds: answerIds.filter(stands) });
    const { name } = memory.floors.get(state.floorId);
    throw new RobotFault(`The task began on ${name}, and the robot is no longer there.`);
  }
  const answerIds = progress.answerIds.filter(stands);
  return answerIds.length === progress.answerIds.length
    ? progress
    : { ...progress, answerIds, pointed: null, journey: null };
}
