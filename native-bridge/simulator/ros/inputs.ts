import { z } from 'zod';

// What clients send. As in ROS, a missing field has its default and an unknown one is refused.

export const struct = <Shape extends z.ZodRawShape>(shape: Shape) => {
  const fields = z.strictObject(shape);
  return fields.prefault({} as z.input<typeof fields>);
};

export const float = z.number().default(0);
export const string = z.string().default('');
const whole = z.int().nonnegative().default(0);

export const Empty = z.strictObject({});

/** A Time or a Duration, read as seconds. */
export const Seconds = struct({ sec: whole, nanosec: whole }).transform(
  ({ sec, nanosec }) => sec + nanosec / 1e9,
);

const Ros1Seconds = struct({ secs: whole, nsecs: whole }).transform(
  ({ secs, nsecs }) => secs + nsecs / 1e9,
);

/** Times and headers, by version of ROS. */
export const STAMPS = {
  1: { Time: Ros1Seconds, Header: struct({ seq: whole, stamp: Ros1Seconds, frame_id: string }) },
  2: { Time: Seconds, Header: struct({ stamp: Seconds, frame_id: string }) },
};

export const Vector = struct({ x: float, y: float, z: float });

export const Twist = struct({ linear: Vector, angular: Vector });

/** The heading of a quaternion of any length. */
export const headingOf = (q: Record<'x' | 'y' | 'z' | 'w', number>): number =>
  Math.atan2(2 * (q.w * q.z + q.x * q.y), q.w ** 2 + q.x ** 2 - q.y ** 2 - q.z ** 2);

const Yaw = struct({ x: float, y: float, z: float, w: z.number().default(1) })
  .transform(headingOf)
  .pipe(z.number('Not a rotation'));

export const FloorPose = struct({ position: Vector, orientation: Yaw }).transform(
  ({ position, orientation }) => ({ x: position.x, y: position.y, yaw: orientation }),
);

export const PoseStamped = struct({ header: STAMPS[2].Header, pose: FloorPose });
