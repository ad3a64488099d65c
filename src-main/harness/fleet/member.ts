import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Profile } from '../../api/profile.ts';
import type { Robot as RobotRecord } from '../../api/records.ts';
import { distance, type Pose } from '../../geometry/pose.ts';
import { log } from '../../log/log.ts';
import type { Localisation } from '../../memory/alignments.ts';
import type { Memory } from '../../memory/memory.ts';
import type { LastSeen, RosterEntry } from '../../memory/roster.ts';
import type { Recognition } from '../../remap/recognition.ts';
import { Link } from '../../robot/link.ts';
import { RobotFault } from '../../robot/robot.ts';
import type { Battery, DoorMode } from '../../robot/rosbridge/messages/status.ts';
import type { RosbridgeRobot } from '../../robot/rosbridge/rosbridge-robot.ts';
import { SafetyGate } from '../../robot/safety-gate.ts';
import { Trace } from '../trace.ts';
import { Localiser } from './localiser.ts';

/** How often a moving robot's pose is stored, for its ghost after a crash. */
const STORE_POSE_MS = 10_000;
/** How long a robot that is being let go is given to confirm that its goal has ended. */
const PARTING_MS = 1000;
const NO_VELOCITY =
  'The robot takes no Twist or TwistStamped on a cmd_vel topic. Name one in its profile.';

export interface Knowledge {
  memory: Memory;
  recognition: Recognition;
}

export interface FleetListener {
  /** Something in a robot's record has changed, other than its pose. */
  changed(robotId: string): void;
  /** A robot's pose or trace has changed. */
  moved(): void;
  /** An Open-RMF door has been heard of, or has changed its mode. */
  doorChanged(member: Member, name: string, mode: DoorMode): void;
}

/** One robot of the fleet, connected or not. */
export class Member {
  readonly trace: Trace;
  /** Whether an operator is driving it by hand. */
  isHandDriven = false;
  #entry: RosterEntry;
  /** Kept while the link is down, so that the robot stays on the map. */
  #lastSeen: LastSeen | null;
  /** Where it last was during this connection, for the route if it turns up on another floor. */
  #lastOnFloor: (Pose & { floorId: string; at: number }) | null = null;
  #storedAt = -Infinity;
  #battery: Battery | null = null;
  #link: Link | null = null;
  #localiser: Localiser | null = null;
  #announced = '';
  readonly #gate: SafetyGate;
  readonly #memory: Memory;
  readonly #recognition: Recognition;
  readonly #listener: FleetListener;

  constructor(entry: RosterEntry, { memory, recognition }: Knowledge, listener: FleetListener) {
    this.#entry = entry;
    this.#lastSeen = entry.lastSeen;
    this.#memory = memory;
    this.#recognition = recognition;
    this.#listener = listener;
    this.trace = new Trace(() => listener.moved());
    this.#gate = new SafetyGate(entry.stopped, () =>
      this.isLocalised && this.floorId
        ? memory.zones.onFloor(this.floorId).map(({ corners }) => corners)
        : [],
    );
  }

  get entry(): Readonly<RosterEntry> {
    return this.#entry;
  }

  get id(): string {
    return this.#entry.id;
  }

  get name(): string {
    return this.#entry.name;
  }

  get floorId(): string | null {
    return this.#lastSeen?.floorId ?? null;
  }

  get pose(): Pose | null {
    return this.#lastSeen?.pose ?? null;
  }

  get poseAt(): number | null {
    const age = this.isLocalised ? this.robot?.poseAge : null;
    return typeof age === 'number'
      ? Math.round(Date.now() - 1000 * age)
      : (this.#lastSeen?.at ?? null);
  }

  get radius(): number {
    return this.#entry.profile?.radius ?? 0.2;
  }

  /** Null while it is offline. */
  get robot(): RosbridgeRobot | null {
    return this.#link?.state === 'offline' ? null : (this.#link?.robot ?? null);
  }

  get isLocalised(): boolean {
    return this.robot !== null && this.#localiser?.problem === null;
  }

  /** Null unless it is localised. */
  get localisation(): Localisation | null {
    return this.isLocalised ? (this.#localiser?.localisation ?? null) : null;
  }

  get climbs(): boolean {
    return this.#localiser?.climbs ?? false;
  }

  get stopped(): boolean {
    return this.#gate.stopped;
  }

  get isLowOnBattery(): boolean {
    return this.#battery !== null && this.#battery.percent < this.#entry.lowBattery;
  }

  /** The one that the operator chose, or else a place on its floor that is named like one. */
  get chargingPlaceId(): string | null {
    const { places } = this.#memory;
    const chosen = this.#entry.chargingPlaceId;
    if (chosen !== null) return places.resolve(chosen).id;
    if (!this.isLowOnBattery) return null;
    const named = places.search('charg', { floorId: this.floorId ?? '', limit: 20 });
    return named.find(({ name }) => /charg/i.test(name))?.id ?? null;
  }

  /** Why nobody can drive the robot now, other than Stop. */
  get immobility(): string | null {
    const { robot } = this;
    if (!robot) return this.#link?.fault ?? 'The console is not running.';
    if (robot.discovery.profile.velocity === null) return NO_VELOCITY;
    return robot.whereabouts.root ? null : (this.#localiser?.problem ?? null);
  }

  /** Why the robot cannot do a task now, other than Stop. */
  get problem(): string | null {
    return this.immobility ?? this.#localiser?.problem ?? null;
  }

  get #floorName(): string | null {
    return this.floorId && this.#memory.floors.get(this.floorId).name;
  }

  /** Connects afresh, with the present address and corrections. */
  connect(): void {
    this.#link?.close();
    const entry = (): RosterEntry => this.#entry;
    const { url, corrections } = this.#entry;
    const link = new Link(
      {
        url,
        corrections,
        lastProfile: () => entry().profile,
        gate: this.#gate,
        ledger: {
          get hasGoal() {
            return entry().hasGoal;
          },
          note: (hasGoal) => hasGoal === entry().hasGoal || this.update({ hasGoal }),
        },
        onPose: () => this.#notePose(),
        onBattery: (battery) => (this.#battery = battery),
        onDoor: (name, mode) => this.#listener.doorChanged(this, name, mode),
      },
      {
        connected: (robot) => {
          this.#adopt(robot.discovery.profile);
          this.#localiser = new Localiser(robot, {
            memory: this.#memory,
            recognition: this.#recognition,
            robotName: this.name,
            onChange: () => this.review(),
          });
          this.#lastOnFloor = null;
          return this.#localiser.settle();
        },
        checked: () => this.review(),
        isIdle: () => !this.isHandDriven && !this.#memory.tasks.isRunningOn(this.id),
      },
    );
    this.#link = link;
  }

  update(changes: Partial<RosterEntry>): void {
    const entry = { ...this.#entry, lastSeen: this.#lastSeen, ...changes };
    this.#memory.roster.save(entry);
    this.#entry = entry;
  }

  /** Takes effect at once. Storing it is for the caller, once every robot has been halted. */
  latchStop(stopped: boolean): void {
    this.#gate.stopped = stopped;
    if (stopped) this.#link?.robot?.helm.stop();
  }

  setPose(pose: Pose, floor: string | undefined): void {
    if (!this.robot || !this.#localiser) throw new Refusal('unavailable', this.problem ?? '');
    this.#localiser.setPose(pose, floor);
    // A correction is no journey.
    this.#lastOnFloor = null;
  }

  describe(): RobotRecord {
    const { robot, stopped, pose, poseAt, radius, problem, chargingPlaceId } = this;
    const { id, name, url, lowBattery, profile } = this.#entry;
    const link = this.#link?.state ?? 'offline';
    const mayDrive = link === 'online' && !stopped && this.immobility === null;
    return {
      ...{ id, name, url, floor: this.#floorName, link, pose, poseAt, radius, stopped, problem },
      localised: this.isLocalised,
      alignmentId: (robot && this.#localiser?.alignmentId) ?? null,
      poseSetBy: (robot && this.#localiser?.poseSetBy) ?? null,
      driver: profile?.driver ?? null,
      stopping: stopped && !(link === 'online' && robot?.helm.hasStopped),
      controls: this.isHandDriven ? 'taken' : mayDrive ? 'free' : 'unavailable',
      battery: this.#battery && { ...this.#battery, isLow: this.isLowOnBattery },
      lowBattery,
      chargingPlaceId,
      traffic: this.trace.traffic,
      cameras: robot?.cameras ?? [],
      simulated: Boolean(robot?.discovery.declared),
    };
  }

  /** Tells the listener if anything about the robot has changed. */
  review(): void {
    this.#localiser?.catchUp();
    this.#notePose();
    const description = JSON.stringify({
      ...this.describe(),
      pose: this.pose !== null,
      poseAt: null,
      localisation: this.localisation,
    });
    const hasChanged = description !== this.#announced;
    const hasMoved = !isSamePose(this.pose, this.#entry.lastSeen?.pose ?? null);
    this.#announced = description;
    if (hasChanged) this.#listener.changed(this.id);
    if (hasMoved && performance.now() > this.#storedAt + STORE_POSE_MS) this.#storeLastSeen();
  }

  async disconnect(): Promise<void> {
    const deadline = performance.now() + PARTING_MS;
    while (this.#entry.hasGoal && this.robot && performance.now() < deadline) await sleep(20);
    this.#link?.close();
    if (this.#lastSeen !== this.#entry.lastSeen) this.#storeLastSeen();
  }

  /** Discovery must not quietly swap a robot for another, or have it drive without the laser that it had. */
  #adopt(profile: Profile): void {
    const { profile: last, corrections } = this.#entry;
    if (
      last?.velocity &&
      last.namespace !== profile.namespace &&
      corrections.namespace === undefined
    ) {
      throw new RobotFault(
        `No robot is in the namespace ${last.namespace || '/'} at this address any more. If it has moved, set its namespace in its profile.`,
      );
    }
    if (last?.scan && !profile.scan && corrections.scan === undefined) {
      throw new RobotFault(
        `The robot's laser, ${last.scan}, is not running. Start it, or set it to none in the profile.`,
      );
    }
    this.update({ profile });
  }

  #noteCrossing(here: Pose & { floorId: string; at: number }): void {
    const there = this.#lastOnFloor;
    this.#lastOnFloor = here;
    if (there && there.floorId !== here.floorId && !this.climbs)
      this.#memory.routes.addCrossing(there, here, (here.at - there.at) / 1000);
  }

  #storeLastSeen(): void {
    this.#storedAt = performance.now();
    try {
      this.update({});
    } catch (error) {
      // Only a ghost depends on it, and a full disk must not take the robot's link with it.
      log.warning(`The pose of ${this.name} could not be stored: ${messageOf(error)}`);
    }
  }

  #notePose(): void {
    const { robot, pose: before } = this;
    if (robot) this.#localiser?.followStoreys();
    const floorId = robot && this.#localiser?.localisation?.floorId;
    if (robot && !floorId && this.#localiser?.alignmentId) {
      // Its old pose would pass for an answer to the very question that is open.
      this.#lastSeen = this.#lastOnFloor = null;
      if (before) this.#listener.moved();
    }
    if (!floorId) return;
    if (this.isLocalised) this.#noteCrossing({ ...robot.pose, floorId, at: Date.now() });
    if (floorId !== this.floorId) this.trace.show({ trail: [] });
    if (this.isLocalised) this.#lastSeen = { floorId, pose: robot.pose, at: this.poseAt };
    else if (floorId !== this.floorId) this.#lastSeen = { floorId, pose: null, at: null };
    if (!isSamePose(before, this.pose)) this.#listener.moved();
  }
}

const isSamePose = (a: Pose | null, b: Pose | null): boolean =>
  a && b ? distance(a, b) === 0 && a.yaw === b.yaw : a === b;
