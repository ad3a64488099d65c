import type { Profile } from '../../api/profile.ts';
import { poseIntoFrame, type Pose } from '../../geometry/pose.ts';
import { transformOf } from '../../geometry/transform.ts';
import type { Velocity } from '../robot.ts';
import type { Connection } from './connection.ts';
import { stampOf } from './messages/fields.ts';
import { absolute, frameNames } from './names.ts';
import type { Whereabouts } from './whereabouts.ts';

/** RViz's: half a metre and 15°, which leaves a localiser room to settle. */
const POSE_COVARIANCE = Object.assign(Array<number>(36).fill(0), { 0: 0.25, 7: 0.25, 35: 0.0685 });

/** Velocities and poses, in the robot's own dialect, frames and time. */
export class Commands {
  readonly #connection: Connection;
  readonly #profile: Profile;
  readonly #whereabouts: Whereabouts;

  constructor(connection: Connection, profile: Profile, whereabouts: Whereabouts) {
    this.#connection = connection;
    this.#profile = profile;
    this.#whereabouts = whereabouts;
    // Now, because ROS drops what is published before its subscribers have found the publisher.
    const { velocity, velocityIsStamped, initialPose } = profile;
    const advertise = (name: string | null, type: string): void => {
      if (name) connection.advertise(absolute(profile, name), `geometry_msgs/${type}`);
    };
    advertise(velocity, velocityIsStamped ? 'TwistStamped' : 'Twist');
    advertise(initialPose, 'PoseWithCovarianceStamped');
  }

  velocity({ forward, turn }: Velocity): void {
    const { velocity: topic, velocityIsStamped } = this.#profile;
    const twist = { linear: { x: forward, y: 0, z: 0 }, angular: { x: 0, y: 0, z: turn } };
    const header = this.#header(this.#whereabouts.baseFrame);
    this.#publish(topic, velocityIsStamped ? { header, twist } : twist);
  }

  initialPose(onFloor: Pose): void {
    const { root } = this.#whereabouts;
    const { pose } = this.poseStamped(onFloor);
    const frame =
      root?.kind === 'map' ? root.frame : frameNames(this.#profile, this.#profile.mapFrame).at(-1)!;
    this.#publish(this.#profile.initialPose, {
      header: this.#header(frame),
      pose: { pose, covariance: POSE_COVARIANCE },
    });
  }

  poseStamped(onFloor: Pose): { header: object; pose: object } {
    const { placement, root } = this.#whereabouts;
    const { translation, rotation } = transformOf(poseIntoFrame(placement, onFloor));
    return {
      header: this.#header(root?.frame ?? ''),
      pose: { position: translation, orientation: rotation },
    };
  }

  #publish(topic: string | null, message: object): void {
    if (topic) this.#connection.publish(absolute(this.#profile, topic), message);
  }

  /** By the robot's clock, since a base drops a command that looks old to it. */
  #header(frame: string): object {
    return {
      stamp: stampOf(Math.max(0, this.#whereabouts.now), this.#profile.ros),
      frame_id: frame,
    };
  }
}
