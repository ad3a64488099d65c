import type { Robot as RobotRecord } from '../api/records.ts';
import { distance, type Pose } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import type { RosterEntry } from '../memory/roster.ts';
import { Link } from '../robot/link.ts';
import type { Robot } from '../robot/robot.ts';
import { SafetyGate } from '../robot/safety-gate.ts';
import { Trace } from './trace.ts';

const NOT_LOCALISED =
  'The robot publishes no map and declares no persistent frame, so its floor is unknown.';

export interface FleetListener {
  /** A robot has come, gone, or changed its link, floor or Stop. */
  changed(robotId: string): void;
  /** A robot's pose or trace has changed. */
  moved(): void;
}

/** One robot of the fleet, connected or not. */
export class Member {
  readonly id: string;
  readonly name: string;
  readonly url: string;
  readonly trace: Trace;
  /** As last recognised; kept while the link is down, so that the robot stays on the map. */
  floorId: string | null = null;
  pose: Pose | null = null;
  readonly #gate: SafetyGate;
  readonly #link: Link | null;

  constructor(entry: RosterEntry, memory: Memory, listener: FleetListener, connect: boolean) {
    ({ id: this.id, name: this.name, url: this.url } = entry);
    this.trace = new Trace(() => listener.moved());
    this.#gate = new SafetyGate(entry.stopped);
    const notePose = (robot: Robot | null | undefined): void => {
      const before = this.pose;
      this.pose = robot?.pose ?? before;
      const isStill =
        before && this.pose && distance(before, this.pose) === 0 && before.yaw === this.pose.yaw;
      if (!isStill) listener.moved();
    };
    this.#link = connect
      ? new Link(entry.url, this.#gate, {
          connected: async (robot) => {
            this.floorId = memory.floors.recognise(
              await robot.map(),
              robot.profile.persistentFrame,
            );
            notePose(robot);
          },
          changed: () => listener.changed(this.id),
          moved: () => notePose(this.#link?.robot),
        })
      : null;
  }

  get robot(): Robot | null {
    return this.#link?.robot ?? null;
  }

  get stopped(): boolean {
    return this.#gate.stopped;
  }

  /** Why the robot cannot take a task now, other than Stop. */
  get problem(): string | null {
    if (!this.robot) return this.#link?.fault ?? 'The console is not running.';
    return this.floorId === null ? NOT_LOCALISED : null;
  }

  latchStop(stopped: boolean): void {
    this.#gate.stopped = stopped;
    if (stopped) this.#link?.robot?.stop();
  }

  describe(floor: string | null): RobotRecord {
    const { id, name, url, pose, stopped, problem } = this;
    const robot = this.#link?.robot;
    return {
      id,
      name,
      url,
      floor,
      link: this.#link?.state ?? 'offline',
      pose,
      radius: robot?.body.radius ?? 0.2,
      stopped,
      problem,
      cameras: robot?.cameras ?? [],
      simulated: robot?.profile.opensDoors ?? false,
    };
  }

  disconnect(): void {
    this.#link?.close();
  }
}
