import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import type { Grid } from '../../geometry/grid.ts';
import type { Point, Pose } from '../../geometry/pose.ts';
import { poseOf } from '../../geometry/transform.ts';
import {
  RobotFault,
  type Body,
  type DepthView,
  type Motion,
  type Picture,
  type Readings,
  type Robot,
  type Scan,
} from '../robot.ts';
import { STILL, type SafetyGate } from '../safety-gate.ts';
import { Commands } from './commands.ts';
import { Connection } from './connection.ts';
import { discover, type Profile } from './discovery.ts';
import { Stamp } from './messages/fields.ts';
import { occupancyGrid } from './messages/space.ts';
import { Sensors } from './sensors.ts';
import { Whereabouts } from './whereabouts.ts';

const HELD_LIMIT_MS = 10_000;

interface Sockets {
  /** Poses and commands. */
  control: Connection;
  /** Maps, images and scans, which would otherwise hold up a Stop. */
  bulk: Connection;
}

export class RosbridgeRobot implements Robot {
  readonly profile: Profile;
  readonly lost: AbortSignal;
  readonly #sockets: Sockets;
  readonly #gate: SafetyGate;
  readonly #whereabouts: Whereabouts;
  readonly #sensors: Sensors;
  readonly #commands: Commands;

  /** Resolves once the robot's pose is known. Aborting `signal` closes its sockets. */
  static async connect(
    url: string,
    gate: SafetyGate,
    onPose: () => void,
    signal: AbortSignal,
  ): Promise<RosbridgeRobot> {
    const control = await Connection.open(url, signal);
    const bulk = await Connection.open(url, signal);
    const robot = new RosbridgeRobot({ control, bulk }, await discover(control), gate, onPose);
    await robot.#whereabouts.reach(-Infinity);
    return robot;
  }

  private constructor(sockets: Sockets, profile: Profile, gate: SafetyGate, onPose: () => void) {
    this.profile = profile;
    this.lost = AbortSignal.any([sockets.control.lost, sockets.bulk.lost]);
    this.#sockets = sockets;
    this.#gate = gate;
    this.#whereabouts = new Whereabouts(sockets.control, profile, onPose);
    this.#sensors = new Sensors(sockets.bulk, profile, this.#whereabouts);
    this.#commands = new Commands(sockets.control, profile, this.#whereabouts);
  }

  get body(): Body {
    return this.profile.body;
  }

  get cameras(): string[] {
    return this.profile.cameras.map(({ name }) => name);
  }

  get hasDepth(): boolean {
    return this.profile.cameras.some(({ depth }) => depth.length > 0);
  }

  get pose(): Pose {
    return poseOf(this.#whereabouts.base);
  }

  get elevation(): number {
    return this.#whereabouts.base.translation.z;
  }

  get now(): number {
    return this.#whereabouts.now;
  }

  get linkIsFresh(): boolean {
    return this.#sockets.control.isFresh;
  }

  async map(): Promise<Grid | null> {
    return this.profile.map ? this.#sockets.bulk.next(occupancyGrid(this.profile.map)) : null;
  }

  async wait(seconds: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.profile.lockstep) {
      const { control, bulk } = this.#sockets;
      const step = await control.call('/evolife/step', { seconds }, z.object({ stamp: Stamp }));
      await this.#whereabouts.reach(step.stamp, signal);
      // A reply on the other socket comes after all that the step sent there.
      await bulk.call('/rosapi/get_time', {}, z.unknown());
    } else {
      await this.#whereabouts.reach(this.now + seconds, signal);
      // Newer poses may be waiting right behind that one.
      await nextTurn();
    }
    signal.throwIfAborted();
  }

  look(): Promise<Readings> {
    return this.#sensors.look();
  }

  picture(camera: string): Promise<Picture> {
    return this.#sensors.picture(camera);
  }

  depth(camera: string): Promise<DepthView | null> {
    return this.#sensors.depth(camera);
  }

  startMotion(): Motion {
    const stream = this.#sensors.stream();
    let scan: Scan | null = null;
    let heldSince: number | null = null;
    return {
      read: () => {
        const readings = stream.read();
        scan = readings.scan ?? scan;
        return readings;
      },
      drive: (wanted) => {
        const { linkIsFresh, now, pose, body, profile } = this;
        const hasLaser = profile.scan !== null;
        const circumstances = { linkIsFresh, now, pose, radius: body.radius, hasLaser, scan };
        const admitted = this.#gate.admit(wanted, circumstances);
        this.#commands.velocity(admitted ?? STILL);
        heldSince = admitted ? null : (heldSince ?? performance.now());
        if (heldSince !== null && performance.now() - heldSince > HELD_LIMIT_MS) {
          throw new RobotFault(
            `The robot cannot drive safely: ${linkIsFresh ? 'its laser' : 'its link'} is silent or late.`,
          );
        }
        return admitted !== null;
      },
      end: () => {
        this.#commands.velocity(STILL);
        stream.close();
      },
    };
  }

  stop(): void {
    this.#commands.stop();
  }

  async standInForDoorOpener({ x, y }: Point): Promise<void> {
    if (!this.profile.opensDoors) return;
    await this.#sockets.control.call('/evolife/open_door', { x, y }, z.unknown());
  }
}
