import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { messageOf } from '../api/errors.ts';
import { distance, wrapAngle, type Pose } from '../geometry/pose.ts';
import type { RecordedPose, Recordings } from '../memory/recordings.ts';
import { RobotFault, type Robot } from '../robot/robot.ts';
import { COMMAND_LIFE } from '../robot/safety-gate.ts';

/** Each spacing doubles once a task has so many more, so that even a day's driving stays small. */
const POSES = { seconds: 0.3, doublesAfter: 2000 };
const VIEWS = { milliseconds: 500, doublesAfter: 240 };
/** Pictures share a socket with the laser, and may keep it busy for this share of the time. */
const LINK_SHARE = 0.1;
const VIEW = { side: 480, quality: 70 };
const STORE_POSES_MS = 1000;

/** Less is a robot that stands still, in one tick and between two pictures. */
const STIR = { metres: 0.002, turn: 0.002 };
const NEW_OUTLOOK = { metres: 0.1, turn: 0.1 };

const differ = (a: Pose, b: Pose, by: typeof STIR): boolean =>
  distance(a, b) > by.metres || Math.abs(wrapAngle(a.yaw - b.yaw)) > by.turn;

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
  readonly #count: { poses: number; views: number };
  readonly #closing = new AbortController();
  readonly #unstored: RecordedPose[] = [];
  readonly #storing: NodeJS.Timeout;
  /** The newest pose that differs from the one before, and the robot's clock at the last tick. */
  #latest: { pose: Pose; at: number };
  #clock: number;
  #secondsUnnoted = 0;
  #hasComplained = false;

  constructor(recordings: Recordings, robot: Robot, taskId: string, floorId: string) {
    this.#recordings = recordings;
    this.#robot = robot;
    this.#taskId = taskId;
    this.#floorId = floorId;
    this.#count = recordings.count(taskId);
    this.#latest = { pose: robot.pose, at: Date.now() };
    this.#clock = robot.now;
    this.#note(null);
    this.#storing = setInterval(() => {
      const isStanding = Date.now() > this.#latest.at + STORE_POSES_MS;
      if (isStanding) this.settle();
      this.#store();
    }, STORE_POSES_MS);
    if (!robot.isLockstep) void this.#film();
  }

  /** Called at each tick of driving. */
  tick(): void {
    const { pose, now } = this.#robot;
    const elapsed = Math.min(now - this.#clock, COMMAND_LIFE);
    this.#clock = now;
    if (!differ(pose, this.#latest.pose, STIR)) return;
    this.#latest = { pose, at: Date.now() };
    this.#secondsUnnoted += elapsed;
    const spacing = POSES.seconds * 2 ** Math.floor(this.#count.poses / POSES.doublesAfter);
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
    this.#count.poses++;
  }

  #store(): void {
    try {
      if (this.#unstored.length > 0)
        this.#recordings.addPoses(this.#taskId, this.#unstored.splice(0));
    } catch (error) {
      this.#complain(error);
    }
  }

  /** One picture at a time, from a camera whose outlook has changed. The first camera has every other turn. */
  async #film(): Promise<void> {
    const { signal } = this.#closing;
    /** In the order that they were last used. */
    const outlooks = new Map<string, Pose>();
    for (let rest = 0; await sleep(rest, true, { signal }).catch(() => false);) {
      const { cameras } = this.#robot;
      const { pose } = this.#latest;
      const used = [...outlooks.keys()];
      const changed = used.filter(
        (name) => cameras.includes(name) && differ(outlooks.get(name)!, pose, NEW_OUTLOOK),
      );
      const camera =
        cameras.find((name) => !outlooks.has(name)) ??
        changed.find((name) => name === cameras[0] && name !== used.at(-1)) ??
        changed[0];
      rest = VIEWS.milliseconds * 2 ** Math.floor(this.#count.views / VIEWS.doublesAfter);
      if (camera === undefined) continue;
      outlooks.delete(camera);
      outlooks.set(camera, pose);
      const began = performance.now();
      await this.#takeView(camera, pose).catch((error: unknown) => {
        // A dead camera or a lost link is the task's to report.
        if (!(error instanceof RobotFault)) this.#complain(error);
      });
      rest = Math.max(rest, (performance.now() - began) / LINK_SHARE);
    }
  }

  async #takeView(camera: string, { x, y }: Pose): Promise<void> {
    const at = Date.now();
    const picture = await this.#robot.picture(camera);
    const jpeg = await sharp(picture.jpeg)
      .resize(VIEW.side, VIEW.side, { fit: 'inside', withoutEnlargement: true })
      .jpeg({ quality: VIEW.quality })
      .toBuffer();
    if (this.#closing.signal.aborted) return;
    this.#recordings.addView(this.#taskId, { camera, jpeg, x, y, at });
    this.#count.views++;
  }

  #complain(error: unknown): void {
    if (this.#hasComplained) return;
    this.#hasComplained = true;
    console.error(`warning: The replay of ${this.#taskId} will have gaps: ${messageOf(error)}`);
  }
}
