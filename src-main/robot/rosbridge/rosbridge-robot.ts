import { z } from 'zod';
import type { Corrections, Profile } from '../../api/profile.ts';
import { intoFrame, type Point, type Pose } from '../../geometry/pose.ts';
import { poseOf } from '../../geometry/transform.ts';
import { ownTurn } from '../../geometry/turns.ts';
import {
  USUAL_STRIDE,
  type Body,
  type DepthView,
  type Motion,
  type Picture,
  type Readings,
  type Robot,
  type Stride,
} from '../robot.ts';
import type { SafetyGate } from '../safety-gate.ts';
import { openCameras } from './cameras.ts';
import { Commands } from './commands.ts';
import { Connection } from './connection.ts';
import { discover, NoRosapi, SeveralRobots, type Discovery } from './discovery.ts';
import type { GoalLedger } from './goals/goals.ts';
import { openGoals } from './goals/open-goals.ts';
import { Helm } from './helm.ts';
import { afterOthersLooks } from './look-spacing.ts';
import { watchMapAside } from './map/aside.ts';
import { mapSourceOf, type MapListener } from './map/feed.ts';
import { Stamp } from './messages/fields.ts';
import { batteryState, type Battery, type DoorMode } from './messages/status.ts';
import { absolute } from './names.ts';
import { RmfDoors } from './rmf-doors.ts';
import { Sensors } from './sensors.ts';
import { Whereabouts } from './whereabouts.ts';

const Stepped = z.object({ stamp: Stamp });
const Anything = z.unknown();

/** Seconds of wall time without proof of life, after which the link shows as stale. */
const STALE_AFTER = 1.5;
/** The same, after which no motion is sent: it would reach the robot too late to be safe. */
const LATE_AFTER = 0.7;
const BATTERY_EVERY_MS = 1000;

const MAY_START_LATE = [
  'velocity',
  'navigation',
  'map',
  'initialPose',
  'scan',
  'battery',
  'doorStates',
] as const;
const STACKS = { nav2: 'Nav2', move_base: 'move_base', cmd_vel: null } as const;

interface Sockets {
  url: string;
  /** Poses and commands. */
  control: Connection;
  /** Images and scans, which would otherwise hold up a Stop. */
  bulk: Connection;
  another: () => Promise<Connection>;
}

/** What a robot's connections have in common. */
export interface Tether {
  url: string;
  corrections: Corrections;
  /** That of its last connection. */
  lastProfile?: () => Profile | null;
  gate: SafetyGate;
  ledger: GoalLedger;
  onPose(): void;
  onBattery(battery: Battery | null): void;
  onDoor(name: string, mode: DoorMode): void;
}

/** A robot that was known must stay within reach of Stop if rosapi dies, or a neighbour joins its bridge. */
async function discoverOrRecall(
  control: Connection,
  { corrections, lastProfile }: Tether,
): Promise<Discovery> {
  try {
    return await discover(control, corrections);
  } catch (error) {
    const last = lastProfile?.();
    if (last && error instanceof NoRosapi) return discover(control, last);
    if (!last || !(error instanceof SeveralRobots)) throw error;
    return discover(control, { ...corrections, namespace: last.namespace });
  }
}

export class RosbridgeRobot implements Robot {
  readonly discovery: Discovery;
  readonly lost: AbortSignal;
  readonly whereabouts: Whereabouts;
  readonly helm: Helm;
  readonly doors: RmfDoors;
  readonly #sockets: Sockets;
  readonly #sensors: Sensors;
  readonly #commands: Commands;
  #topicsSeen: Set<string> | undefined;

  /** Resolves as soon as the robot can be stopped. Aborting `signal` closes its sockets. */
  static async connect(tether: Tether, signal: AbortSignal): Promise<RosbridgeRobot> {
    const another = (): Promise<Connection> => Connection.open(tether.url, signal);
    const control = await another();
    const bulk = await another();
    const discovery = await discoverOrRecall(control, tether);
    return new RosbridgeRobot({ url: tether.url, control, bulk, another }, discovery, tether);
  }

  private constructor(sockets: Sockets, discovery: Discovery, tether: Tether) {
    const { control, bulk, another } = sockets;
    const { profile } = discovery;
    this.discovery = discovery;
    this.lost = AbortSignal.any([control.lost, bulk.lost]);
    this.#sockets = sockets;
    this.whereabouts = new Whereabouts(control, profile, () => tether.onPose());
    this.#sensors = new Sensors(
      bulk,
      profile.scan && absolute(profile, profile.scan),
      this.whereabouts,
    );
    this.#commands = new Commands(control, profile, this.whereabouts);
    this.doors = new RmfDoors(control, profile, (name, mode) => tether.onDoor(name, mode));
    this.helm = new Helm({
      gate: tether.gate,
      commands: this.#commands,
      goals: openGoals(control, discovery, tether.ledger, another),
      sensors: this.#sensors,
      whereabouts: this.whereabouts,
      isLockstep: this.isLockstep,
      circumstances: () => ({
        // In lockstep nothing happens until a step gets through, behind every command.
        linkIsPrompt:
          this.isLockstep || Math.max(control.lag, this.poseAge ?? Infinity) < LATE_AFTER,
        now: this.now,
        pose: this.pose,
        body: profile,
        hasLaser: profile.scan !== null,
      }),
    });
    this.whereabouts.onClockReset = () => {
      if (this.helm.hasDrivenLately) this.helm.letGo();
    };
    if (profile.battery) {
      const source = batteryState(absolute(profile, profile.battery));
      control.subscribe(source, (battery) => tether.onBattery(battery), BATTERY_EVERY_MS);
    }
  }

  get body(): Body {
    return this.discovery.profile;
  }

  get climb(): number {
    return this.discovery.declared?.climb ?? 0;
  }

  get stride(): Stride {
    return this.discovery.declared?.stride ?? USUAL_STRIDE;
  }

  get stack(): Robot['stack'] {
    const { navigation, driver } = this.discovery.profile;
    return navigation ? STACKS[driver] : null;
  }

  get cameras(): string[] {
    return this.#sensors.cameras.map(({ name }) => name);
  }

  get hasDepth(): boolean {
    return this.#sensors.cameras.some(({ depth }) => depth.length > 0);
  }

  get pose(): Pose {
    return poseOf(this.whereabouts.base);
  }

  get elevation(): number {
    return this.whereabouts.own.translation.z;
  }

  get now(): number {
    return this.whereabouts.now;
  }

  /** Seconds of wall time since the last pose came; null before the first. */
  get poseAge(): number | null {
    const { heardAt } = this.whereabouts;
    if (heardAt === null) return null;
    return this.isLockstep ? 0 : (performance.now() - heardAt) / 1000;
  }

  /** Whether pings are answered in time, and poses have not dried up behind an open socket. */
  get linkIsFresh(): boolean {
    return Math.max(this.#sockets.control.lag, this.poseAge ?? 0) < STALE_AFTER;
  }

  get isLockstep(): boolean {
    return this.discovery.declared?.lockstep ?? false;
  }

  async openCameras(): Promise<void> {
    this.#sensors.cameras = await openCameras(this.#sockets.bulk, this.discovery);
  }

  /** Whether something that the robot lacked at connection has started since, as after a boot. */
  async hasGained(corrections: Corrections): Promise<boolean> {
    const { profile, declared, hasRosapi } = this.discovery;
    if (declared || !hasRosapi) return false;
    const { bulk } = this.#sockets;
    const { topics } = await bulk.call(
      '/rosapi/topics',
      {},
      z.object({ topics: z.array(z.string()) }),
    );
    this.#topicsSeen ??= new Set(this.discovery.offered.topics.map(({ name }) => name));
    if (topics.every((topic) => this.#topicsSeen?.has(topic))) return false;
    this.#topicsSeen = new Set(topics);
    const now = (await discover(bulk, corrections)).profile;
    return (
      now.cameras.length > profile.cameras.length ||
      MAY_START_LATE.some((part) => now[part] && !profile[part])
    );
  }

  watchMap(listener: MapListener): void {
    const { url, bulk } = this.#sockets;
    const source = mapSourceOf(this.discovery);
    // A robot whose map may have changed unseen is connected afresh.
    if (source) void watchMapAside(url, source, listener, this.lost).then(() => bulk.close());
  }

  /** Tells the robot's own localiser where on the floor it is. */
  setInitialPose(pose: Pose): void {
    this.#commands.initialPose(pose);
  }

  async wait(seconds: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.isLockstep) {
      const { control, bulk } = this.#sockets;
      const step = await control.call('/evolife/step', { seconds }, Stepped);
      await this.whereabouts.reach(step.stamp, signal);
      // A reply on the other socket comes after all that the step sent there.
      await bulk.call('/rosapi/get_time', {}, Anything);
    } else {
      await this.whereabouts.reach(this.now + seconds, signal);
      // Newer poses may be waiting right behind that one, and the caller has readings to map.
      await ownTurn();
    }
    signal.throwIfAborted();
  }

  async look(): Promise<Readings> {
    if (!this.isLockstep) await afterOthersLooks();
    return this.#sensors.look();
  }

  picture(camera: string): Promise<Picture> {
    return this.#sensors.picture(camera);
  }

  depth(camera: string): Promise<DepthView | null> {
    return this.#sensors.depth(camera);
  }

  startMotion(): Motion {
    return this.helm.startMotion();
  }

  async standInForDoorOpener(spot: Point): Promise<void> {
    if (!this.discovery.offered.services.includes('/evolife/open_door')) return;
    const { x, y } = intoFrame(this.whereabouts.placement, spot);
    await this.#sockets.control.call('/evolife/open_door', { x, y }, Anything);
  }
}
