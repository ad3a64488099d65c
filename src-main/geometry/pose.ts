/** Metres on the floor plane. */
export interface Point {
  x: number;
  y: number;
}

/** A point and a heading, in radians anticlockwise from +x. */
export interface Pose extends Point {
  yaw: number;
}

export const distance = (a: Point, b: Point): number =>
  Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);

export const headingTo = (from: Point, to: Point): number =>
  Math.atan2(to.y - from.y, to.x - from.x);

/** The same angle, between -π and π. */
export const wrapAngle = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

/** How far to turn left to face a point. */
export const bearingTo = (from: Pose, to: Point): number =>
  wrapAngle(headingTo(from, to) - from.yaw);

export const radians = (angle: number): number => (angle * Math.PI) / 180;

export const degrees = (angle: number): number => (angle * 180) / Math.PI;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export const advance = (from: Point, heading: number, metres: number): Point => ({
  x: from.x + Math.cos(heading) * metres,
  y: from.y + Math.sin(heading) * metres,
});

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** A point given in `frame`, as seen from outside it. */
export function fromFrame(frame: Pose, { x, y }: Point): Point {
  const cos = Math.cos(frame.yaw);
  const sin = Math.sin(frame.yaw);
  return { x: frame.x + x * cos - y * sin, y: frame.y + x * sin + y * cos };
}

/** A point as seen from `frame`: x ahead, y to the left. */
export function intoFrame(frame: Pose, point: Point): Point {
  const cos = Math.cos(frame.yaw);
  const sin = Math.sin(frame.yaw);
  const x = point.x - frame.x;
  const y = point.y - frame.y;
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}

export function nearestOnSegment(point: Point, a: Point, b: Point): Point {
  const squared = (b.x - a.x) ** 2 + (b.y - a.y) ** 2;
  const along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  return between(a, b, squared === 0 ? 0 : clamp(along / squared, 0, 1));
}

export const distanceToSegment = (point: Point, a: Point, b: Point): number =>
  distance(point, nearestOnSegment(point, a, b));

/** A pose given in `frame`, as seen from outside it. */
export const poseFromFrame = (frame: Pose, pose: Pose): Pose => ({
  ...fromFrame(frame, pose),
  yaw: wrapAngle(frame.yaw + pose.yaw),
});

export const poseIntoFrame = (frame: Pose, pose: Pose): Pose => ({
  ...intoFrame(frame, pose),
  yaw: wrapAngle(pose.yaw - frame.yaw),
});

export const ORIGIN: Pose = { x: 0, y: 0, yaw: 0 };
