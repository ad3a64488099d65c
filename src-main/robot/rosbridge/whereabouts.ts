import { EventEmitter, once } from 'node:events';
import type { Profile } from '../../api/profile.ts';
import { distance, ORIGIN, wrapAngle, type Pose } from '../../geometry/pose.ts';
import {
  compose,
  IDENTITY,
  poseOf,
  transformOf,
  type Transform,
} from '../../geometry/transform.ts';
import { RobotFault } from '../robot.ts';
import { TransformTree } from '../transform-tree.ts';
import type { Connection } from './connection.ts';
import type { Stamped } from './messages/fields.ts';
import { odometry, transforms } from './messages/space.ts';
import { absolute, frameNames } from './names.ts';

/** Stamps this close are the same instant, whatever rounding they went through. */
export const INSTANT = 1e-4;
/** A localiser that has said nothing for this many of the robot's seconds has died. */
const LOCALISER_PATIENCE = 10;
const RETRY_MS = 1000;
/** Less than this is the noise of a robot that stands still. */
const STIRRING = { metres: 0.01, turn: 0.02 };

/** Where the robot and its sensors are and were, and with that the robot's clock, from TF. */
export class Whereabouts {
  /** The stamp of the robot's newest pose. */
  now = -Infinity;
  /** By `performance.now()`. */
  heardAt: number | null = null;
  /** The stamp at which the robot last moved. */
  movedAt = -Infinity;
  /** The highest frame that TF joins the robot to. */
  root: { kind: 'map' | 'odom'; frame: string } | null = null;
  baseFrame = '';
  /** Where the root frame lies on the floor. */
  placement: Pose = ORIGIN;
  /** In the root frame. */
  own: Transform = IDENTITY;
  onClockReset = (): void => undefined;
  #restingPose = ORIGIN;
  #lacksFrame = false;
  readonly #tree = new TransformTree();
  readonly #fromTf = new Set<string>();
  readonly #updates = new EventEmitter().setMaxListeners(0);
  readonly #connection: Connection;
  readonly #profile: Profile;
  readonly #frames: Record<'map' | 'odom' | 'base', string[]>;
  readonly #onPose: () => void;

  constructor(connection: Connection, profile: Profile, onPose: () => void) {
    this.#connection = connection;
    this.#profile = profile;
    this.#onPose = onPose;
    this.#frames = {
      map: frameNames(profile, profile.mapFrame),
      odom: frameNames(profile, profile.odomFrame),
      base: frameNames(profile, profile.baseFrame),
    };
    let dropStatic = this.#listenToTf(profile.tfStatic, true);
    this.#listenToTf(profile.tf, false);

    let usesOdometry = false;
    const retry = setInterval(() => {
      if (this.root && !this.#lacksFrame) return;
      // ROS 2's bridge misses latched transforms whose publisher came after its subscription.
      this.#lacksFrame = false;
      dropStatic();
      dropStatic = this.#listenToTf(profile.tfStatic, true);
      if (!this.root && !usesOdometry && profile.odometry) this.#listenToOdometry(profile.odometry);
      usesOdometry ||= !this.root;
    }, RETRY_MS);
    connection.lost.addEventListener('abort', () => clearInterval(retry));
  }

  /** On the floor. */
  get base(): Transform {
    return this.#onFloor(this.own);
  }

  hasReached(stamp: number): boolean {
    return Number.isFinite(this.now) && this.now >= stamp - INSTANT;
  }

  /** Waits for the robot's pose at a time. Poses may be slow, but must keep coming. */
  async reach(stamp: number, signal?: AbortSignal): Promise<void> {
    const { odomFrame, baseFrame } = this.#profile;
    while (!this.hasReached(stamp)) {
      await this.#connection.inTime(
        once(this.#updates, 'pose', { signal }),
        `The robot is not saying where it is: no transform from ${odomFrame} to ${baseFrame}.`,
      );
    }
  }

  /** Waits until TF says where a sensor is mounted. */
  async join(frame: string): Promise<void> {
    if (this.#lookup(frame, this.now)) return;
    const { promise, resolve } = Promise.withResolvers<undefined>();
    const check = (): void => {
      if (this.#lookup(frame, this.now)) resolve(undefined);
    };
    this.#updates.on('transforms', check);
    try {
      await this.#connection.inTime(promise, `TF does not join ${frame} to ${this.baseFrame}.`);
    } finally {
      this.#updates.off('transforms', check);
    }
  }

  /** Where on the floor a sensor was when it took a message. */
  of({ header: { frame_id, stamp } }: Stamped): Transform {
    const transform = this.#lookup(frame_id, stamp);
    if (!transform) throw new RobotFault(`TF does not join ${frame_id} to ${this.baseFrame}.`);
    return this.#onFloor(transform);
  }

  #onFloor(transform: Transform): Transform {
    return this.placement === ORIGIN ? transform : compose(transformOf(this.placement), transform);
  }

  #lookup(frame: string, stamp: number): Transform | null {
    const transform = this.root && this.#tree.lookup(frame, this.root.frame, stamp);
    this.#lacksFrame ||= !transform;
    return transform;
  }

  #listenToTf(topic: string, isFixed: boolean): () => void {
    return this.#connection.subscribe(transforms(absolute(this.#profile, topic)), (message) => {
      for (const { header, child_frame_id, transform } of message.transforms) {
        this.#tree.add(
          header.frame_id,
          child_frame_id,
          { stamp: header.stamp, transform },
          isFixed,
        );
        if (!this.root) this.#fromTf.add(child_frame_id);
      }
      this.#update();
    });
  }

  #listenToOdometry(topic: string): void {
    const source = odometry(absolute(this.#profile, topic));
    this.#connection.subscribe(source, ({ header, child_frame_id, pose }) => {
      const child = child_frame_id || this.#frames.base[0]!;
      if (this.#fromTf.has(child)) return;
      this.#tree.add(header.frame_id, child, { stamp: header.stamp, transform: pose.pose }, false);
      this.#update();
    });
  }

  #update(): void {
    this.#updates.emit('transforms');
    const inOdom = this.#newestIn('odom');
    const newest = this.#newestIn('map') ?? inOdom;
    if (!newest) return;
    const { root, baseFrame, stamp, transform } = newest;
    if (stamp < this.now - 1) {
      // A simulator was reset. All that we hold of its time is void, so the link starts afresh.
      this.onClockReset();
      this.#connection.close();
      return;
    }
    const isNew = stamp !== this.now || root.kind !== this.root?.kind;
    [this.now, this.root, this.baseFrame, this.own] = [stamp, root, baseFrame, transform];
    if (!isNew) return;

    // By odometry where there is some, since a localiser shifts a robot that stands still.
    const pose = poseOf((inOdom ?? newest).transform);
    const turn = Math.abs(wrapAngle(pose.yaw - this.#restingPose.yaw));
    if (distance(pose, this.#restingPose) > STIRRING.metres || turn > STIRRING.turn) {
      [this.#restingPose, this.movedAt] = [pose, stamp];
    }
    this.heardAt = performance.now();
    this.#updates.emit('pose');
    this.#onPose();
  }

  #newestIn(kind: 'map' | 'odom') {
    for (const baseFrame of this.#frames.base) {
      for (const frame of this.#frames[kind]) {
        const stamp = this.#tree.newestStamp(baseFrame, frame);
        if (stamp === null) continue;
        if (stamp - this.#tree.oldestStamp(baseFrame, frame) > LOCALISER_PATIENCE) continue;
        const transform = this.#tree.lookup(baseFrame, frame, stamp)!;
        return { root: { kind, frame }, baseFrame, stamp, transform };
      }
    }
    return null;
  }
}
