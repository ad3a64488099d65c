import { z } from 'zod';
import type { Velocity } from '../robot.ts';
import { STILL } from '../safety-gate.ts';
import type { Connection } from './connection.ts';
import type { Profile } from './discovery.ts';
import type { Whereabouts } from './whereabouts.ts';

/** All that we ever send to move or halt a robot, in its own dialect. */
export class Commands {
  readonly #connection: Connection;
  readonly #profile: Profile;
  readonly #whereabouts: Whereabouts;

  constructor(connection: Connection, profile: Profile, whereabouts: Whereabouts) {
    this.#connection = connection;
    this.#profile = profile;
    this.#whereabouts = whereabouts;
    // Now, because ROS drops what is published before its subscribers have found the publisher.
    const { velocity, ros, motionActions } = profile;
    connection.advertise(
      velocity.topic,
      `geometry_msgs/Twist${velocity.isStamped ? 'Stamped' : ''}`,
    );
    for (const action of ros === 1 ? motionActions : []) {
      connection.advertise(`${action}/cancel`, 'actionlib_msgs/GoalID');
    }
  }

  velocity({ forward, turn }: Velocity): void {
    const { topic, isStamped } = this.#profile.velocity;
    const twist = { linear: { x: forward, y: 0, z: 0 }, angular: { x: 0, y: 0, z: turn } };
    this.#connection.publish(topic, isStamped ? { header: this.#header(), twist } : twist);
  }

  /** Sends zero and cancels every goal, ours or not: an empty id means all. Waits for nothing. */
  stop(): void {
    this.velocity(STILL);
    for (const action of this.#profile.motionActions) {
      if (this.#profile.ros === 1) {
        this.#connection.publish(`${action}/cancel`, { stamp: { secs: 0, nsecs: 0 }, id: '' });
      } else {
        // If the cancel cannot get through, the link shows as lost; there is nobody else to tell.
        this.#connection
          .call(`${action}/_action/cancel_goal`, {}, z.unknown())
          .catch(() => undefined);
      }
    }
  }

  /** By the robot's clock, since a base drops a command that looks old to it. */
  #header() {
    const { now, baseFrame } = this.#whereabouts;
    const [whole, nanoseconds] = [Math.floor(now), Math.floor((now % 1) * 1e9)];
    const stamp =
      this.#profile.ros === 1
        ? { secs: whole, nsecs: nanoseconds }
        : { sec: whole, nanosec: nanoseconds };
    return { stamp, frame_id: baseFrame };
  }
}
