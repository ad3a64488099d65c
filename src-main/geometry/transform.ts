import type { Point, Pose } from './pose.ts';

export interface Vector extends Point {
  z: number;
}

export interface Quaternion extends Vector {
  w: number;
}

/** Takes points from a child frame to its parent. */
export interface Transform {
  translation: Vector;
  rotation: Quaternion;
}

export const IDENTITY: Transform = {
  translation: { x: 0, y: 0, z: 0 },
  rotation: { x: 0, y: 0, z: 0, w: 1 },
};

export function rotate({ x, y, z, w }: Quaternion, v: Vector): Vector {
  const tx = 2 * (y * v.z - z * v.y);
  const ty = 2 * (z * v.x - x * v.z);
  const tz = 2 * (x * v.y - y * v.x);
  return {
    x: v.x + w * tx + y * tz - z * ty,
    y: v.y + w * ty + z * tx - x * tz,
    z: v.z + w * tz + x * ty - y * tx,
  };
}

export function apply({ translation, rotation }: Transform, point: Vector): Vector {
  const { x, y, z } = rotate(rotation, point);
  return { x: x + translation.x, y: y + translation.y, z: z + translation.z };
}

/** The transform that applies `inner` and then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  const a = outer.rotation;
  const b = inner.rotation;
  return {
    translation: apply(outer, inner.translation),
    rotation: {
      x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
      w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    },
  };
}

export function invert({ translation, rotation: { x, y, z, w } }: Transform): Transform {
  const rotation = { x: -x, y: -y, z: -z, w };
  const back = rotate(rotation, translation);
  return { translation: { x: -back.x, y: -back.y, z: -back.z }, rotation };
}

/** Normalised linear blending, which is as good as slerp over the small turn between two samples. */
export function interpolate(a: Transform, b: Transform, share: number): Transform {
  const mix = (from: number, to: number): number => from + (to - from) * share;
  const p = a.rotation;
  const q = b.rotation;
  const sign = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? -1 : 1;
  const [x, y, z, w] = [
    mix(p.x, sign * q.x),
    mix(p.y, sign * q.y),
    mix(p.z, sign * q.z),
    mix(p.w, sign * q.w),
  ];
  const norm = Math.hypot(x, y, z, w);
  return {
    translation: {
      x: mix(a.translation.x, b.translation.x),
      y: mix(a.translation.y, b.translation.y),
      z: mix(a.translation.z, b.translation.z),
    },
    rotation: { x: x / norm, y: y / norm, z: z / norm, w: w / norm },
  };
}

export const yawOf = ({ x, y, z, w }: Quaternion): number =>
  Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));

export const poseOf = ({ translation: { x, y }, rotation }: Transform): Pose => ({
  x,
  y,
  yaw: yawOf(rotation),
});

export const transformOf = ({ x, y, yaw }: Pose): Transform => ({
  translation: { x, y, z: 0 },
  rotation: { x: 0, y: 0, z: Math.sin(yaw / 2), w: Math.cos(yaw / 2) },
});
