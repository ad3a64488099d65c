import { messageOf } from '../api/errors.ts';
import type { Pose } from '../geometry/pose.ts';
import { log } from '../log/log.ts';
import type { RecordedPose, Recordings } from '../memory/recordings.ts';
import type { Robot } from '../robot/robot.ts';
import { COMMAND_LIFE } from '../robot/safety-gate.ts';
import { differ, film } from './filming.ts';

/** The spacing doubles each time that a task has so many more, so that even a day's driving stays small. */
const POSES = { seconds: 0.3, doublesAfter: 2000 };
const STORE_POSES_MS = 1000;
/** Less in a tick is a robot that stands still. */
const STIR = { metres: 0.002, turn: 0.002 };

const thousandths = (value: number): number => Math.round(1000 * value) / 1000;

/**
 * Records a task for its replay, until it pauses, ends or leaves the floor. The task never waits
 * for it, and never hears of its failures.
 */
export class Recorder {
  readonly #recordings: Recordings;
  readonly #robot: Robot;
  readonly #taskId: string;
  readonly #floorId: string;
  readonly #closing = new AbortController();
  readonly #unstored: RecordedPose[] = [];
  readonly #storing: NodeJS.Timeout;
  /** The newest pose that differs from the one before, and the robot's clock at the last tick. */
  #latest: { pose: Pose; at: number };
  #clock: number;
  #count: number;
  #secondsUnnoted = 0;
  #hasComplained = false;

  constructor(recordings: Recordings, robot: Robot, taskId: string, floorId: string) {
    this.#recordings = recordings;
    this.#robot = robot;
    this.#taskId = taskId;
    this.#floorId = floorId;
    const { poses, views } = recordings.count(taskId);
    this.#count = poses;
    this.#latest = { pose: robot.pose, at: Date.now() };
    this.#clock = robot.now;
    this.#note(null);
    this.#storing = setInterval(() => {
      const isStanding = Date.now() > this.#latest.at + STORE_POSES_MS;
      if (isStanding) this.settle();
      this.#store();
    }, STORE_POSES_MS);
    if (robot.isLockstep) return;
    void film(robot, {
      taken: views,
      pose: () => this.#latest.pose,
      store: (view) => recordings.addView(taskId, view),
      complain: (error) => this.#complain(error),
      signal: this.#closing.signal,
    });
  }

  /** Called at each tick of driving. */
  tick(): void {
    const { pose, now } = this.#robot;
    const elapsed = Math.min(now - this.#clock, COMMAND_LIFE);
    this.#clock = now;
    if (!differ(pose, this.#latest.pose, STIR)) return;
    this.#latest = { pose, at: Date.now() };
    this.#secondsUnnoted += elapsed;
    const spacing = POSES.seconds * 2 ** Math.floor(this.#count / POSES.doublesAfter);
    if (this.#secondsUnnoted >= spacing) this.settle();
  }

  /** Notes where the robot has come to, without waiting for the next pose to be due. */
  settle(): void {
    if (this.#secondsUnnoted > 0) this.#note(thousandths(this.#secondsUnnoted));
    this.#secondsUnnoted = 0;
  }

  close(): void {
    this.#closing.abort();
    clearInterval(this.#storing);
    this.settle();
    this.#store();
  }

  #note(seconds: number | null): void {
    const { pose, at } = this.#latest;
    const [x, y, yaw] = [thousandths(pose.x), thousandths(pose.y), thousandths(pose.yaw)];
    this.#unstored.push({ floorId: this.#floorId, x, y, yaw, seconds, at });
    this.#count++;
  }

  #store(): void {
    try {
      if (this.#unstored.length > 0)
        this.#recordings.addPoses(this.#taskId, this.#unstored.splice(0));
    } catch (error) {
      this.#complain(error);
    }
  }

  #complain(error: unknown): void {
    if (this.#hasComplained) return;
    this.#hasComplained = true;
    log.warning(`warning: The replay of ${this.#taskId} will have gaps: ${messageOf(error)}`);
  }
}
