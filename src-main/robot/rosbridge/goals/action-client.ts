import type { Goal } from '../../robot.ts';

/** One version of ROS's way to send, watch and cancel navigation goals. */
export interface ActionClient {
  /** Whether the action's status lists a goal that has not ended, whoever sent it. */
  readonly isBusy: boolean;
  /** Returns what sends the goal, so that the gate can have the last word after any waiting. */
  prepare(): Promise<(poseStamped: object) => Goal>;
  /** Cancels our goals that have not ended. Waits for nothing. */
  cancelOurs(): void;
  /** Cancels every goal of every action that moves the robot. Waits for nothing. */
  cancelAll(): void;
}
