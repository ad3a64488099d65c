import type { Task } from '../api/records.ts';
import type { HelpQueue } from '../help/queue.ts';
import type { Memory } from '../memory/memory.ts';
import type { Robot } from '../robot/robot.ts';
import type { Profile } from './observation.ts';
import type { Progress } from './progress.ts';
import type { Surroundings } from './surroundings.ts';
import type { Trace } from './trace.ts';
import type { Traffic } from './traffic/traffic.ts';

/** All that the tools work with, from a task's start or resumption until it ends or pauses. */
export interface TaskContext {
  task: Pick<Task, 'id' | 'limits'>;
  profile: Profile;
  floorId: string;
  robot: Robot;
  memory: Memory;
  help: HelpQueue;
  surroundings: Surroundings;
  progress: Progress;
  trace: Trace;
  traffic: Traffic;
  /** Whether the operator has sent a message that the Navigator has not been shown. */
  hasUnreadMessage(): boolean;
  /** The id of the floor that the robot has climbed to, once this context is of the one behind it. */
  otherFloor(): string | null;
  /** Aborts on Stop, a cancel, a lost link and shutdown. */
  signal: AbortSignal;
}

/** A task has used up one of its limits, and ends with this message. */
export class LimitReached extends Error {}
