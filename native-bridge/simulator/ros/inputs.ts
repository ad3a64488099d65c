import { z } from 'zod';

// What clients send. As in ROS 2, a missing field has its default and an unknown one is refused.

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

export const Vector = struct({ x: float, y: float, z: float });

export const Twist = struct({ linear: Vector, angular: Vector });

/** A quaternion of any length, read as its heading. */
const Yaw = struct({ x: float, y: float, z: float, w: z.number().default(1) })
  .transform((q) =>
    Math.atan2(2 * (q.w * q.z + q.x * q.y), q.w ** 2 + q.x ** 2 - q.y ** 2 - q.z ** 2),
  )
  .pipe(z.number('Not a rotation'));

export const PoseStamped = struct({
  header: struct({ stamp: Seconds, frame_id: string }),
  pose: struct({ position: Vector, orientation: Yaw }).transform(({ position, orientation }) => ({
    x: position.x,
    y: position.y,
    yaw: orientation,
  })),
});
