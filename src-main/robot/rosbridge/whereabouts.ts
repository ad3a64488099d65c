import { EventEmitter, once } from 'node:events';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import { RobotFault } from '../robot.ts';
import { TransformTree } from '../transform-tree.ts';
import type { Connection } from './connection.ts';
import type { Profile } from './discovery.ts';
import type { Stamped } from './messages/fields.ts';
import { transforms } from './messages/space.ts';

/** Stamps this close are the same instant, whatever rounding they went through. */
export const INSTANT = 1e-4;

/** Where the robot and its sensors are and were, and with that the robot's clock, from TF. */
export class Whereabouts {
  /** The stamp of the robot's newest pose. */
  now = -Infinity;
  base: Transform = IDENTITY;
  baseFrame = '';
  #mapFrame = '';
  readonly #tree = new TransformTree();
  readonly #updates = new EventEmitter().setMaxListeners(0);
  readonly #connection: Connection;
  readonly #profile: Profile;

  constructor(connection: Connection, profile: Profile, onPose: () => void) {
    this.#connection = connection;
    this.#profile = profile;
    const { moving, fixed } = profile.transforms;
    for (const topic of [fixed, moving]) {
      connection.subscribe(transforms(topic), (message) => {
        for (const { header, child_frame_id, transform } of message.transforms) {
          const sample = { stamp: header.stamp, transform };
          this.#tree.add(header.frame_id, child_frame_id, sample, topic === fixed);
        }
        if (!this.#update()) return;
        this.#updates.emit('pose');
        onPose();
      });
    }
  }

  hasReached(stamp: number): boolean {
    return Number.isFinite(this.now) && this.now >= stamp - INSTANT;
  }

  /** Waits for the robot's pose at a time. Poses may be slow, but must keep coming. */
  async reach(stamp: number, signal?: AbortSignal): Promise<void> {
    const { map, base } = this.#profile.frames;
    while (!this.hasReached(stamp)) {
      await this.#connection.inTime(
        once(this.#updates, 'pose', { signal }),
        `The robot is not saying where it is: no transform from ${map.join(' or ')} to ${base.join(' or ')}.`,
      );
    }
  }

  /** Where a sensor was when it took a message. */
  of({ header }: Stamped): Transform {
    const mapFrame = this.#mapFrame;
    const transform = this.#tree.lookup(header.frame_id, mapFrame, header.stamp);
    if (!transform) throw new RobotFault(`No transform from ${mapFrame} to ${header.frame_id}.`);
    return transform;
  }

  /** Takes the first pair of the profile's frames that TF joins. Returns whether the pose is new. */
  #update(): boolean {
    const { map, base } = this.#profile.frames;
    for (const baseFrame of base) {
      for (const mapFrame of map) {
        const stamp = this.#tree.newestStamp(baseFrame, mapFrame);
        if (stamp === null) continue;
        const isNew = stamp !== this.now;
        [this.now, this.baseFrame, this.#mapFrame] = [stamp, baseFrame, mapFrame];
        this.base = this.#tree.lookup(baseFrame, mapFrame, stamp)!;
        return isNew;
      }
    }
    return false;
  }
}
