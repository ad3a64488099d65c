import { clamp, fromFrame } from '../../../src-main/geometry/pose.ts';
import type { Vector } from '../../../src-main/geometry/transform.ts';
import type { Ray } from './ray.ts';
import type { Solid } from './solid.ts';
import type { Space } from './space.ts';

/** Whether nothing opaque but `own` lies between an eye and a point. The ray must span the room's height. */
export function isInSight(
  space: Space,
  ray: Ray,
  eye: Vector,
  point: Vector,
  own?: Solid,
): boolean {
  const rise = point.z - eye.z;
  const { hits, count } = space.cast(ray.aim(eye, point.x - eye.x, point.y - eye.y, 1));
  return !hits.slice(0, count).some(({ solid, part, near, far }) => {
    const heights = [eye.z + rise * near, eye.z + rise * clamp(far, near, 1)];
    const crosses = Math.max(...heights) >= part.bottom && Math.min(...heights) <= part.top;
    return crosses && solid !== own && part.finish !== 'clear';
  });
}

/** The middle of each of a solid's parts, the highest first, as that is the likeliest to show. */
export const probesOf = ({ pose, parts }: Solid): Vector[] =>
  parts
    .map(({ back, front, right, left, bottom, top }) => ({
      ...fromFrame(pose, { x: (back + front) / 2, y: (right + left) / 2 }),
      z: (bottom + top) / 2,
    }))
    .sort((a, b) => b.z - a.z);
