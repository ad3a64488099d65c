import type { HoldupCause } from '../../api/insight-methods.ts';
import type { Point } from '../../geometry/pose.ts';
import type { TaskContext } from '../context.ts';

/** Notes where a robot could not go on, for the operator's map of stuck spots. No robot reads it. */
export function noteHoldup(
  { memory, task, floorId, robot }: TaskContext,
  cause: HoldupCause,
  detail: string,
  { x, y }: Point = robot.pose,
): void {
  memory.routes.noteHoldup({ taskId: task.id, floorId, x, y, cause, detail });
}
