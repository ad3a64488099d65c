import { compose, invert, rotate, type Transform } from '../../../geometry/transform.ts';
import {
  metresAt,
  toMillimetres,
  type DepthView,
  type Intrinsics,
  type Viewpoint,
} from '../../robot.ts';

export type Size = Pick<Intrinsics, 'width' | 'height'>;

/** A colour pixel takes in a little more than a depth pixel, so that registering leaves no holes. */
const COVERAGE = 0.8;

/** For an image that was resized or binned. Null if it has another shape, and so an unknown crop. */
export function fitted(lens: Intrinsics, size: Size): Intrinsics | null {
  const ratio = (size.width * lens.height) / (size.height * lens.width);
  return Math.abs(ratio - 1) < 0.02 ? resized(lens, size) : null;
}

function resized({ fx, fy, cx, cy, ...was }: Intrinsics, { width, height }: Size): Intrinsics {
  const [across, down] = [width / was.width, height / was.height];
  const centre = { cx: (cx + 0.5) * across - 0.5, cy: (cy + 0.5) * down - 0.5 };
  return { width, height, fx: fx * across, fy: fy * down, ...centre };
}

/** Simulators often stamp images with the camera's body frame, whose z is up and not ahead. */
export const looksLikeOptical = ({ rotation }: Transform): boolean =>
  rotate(rotation, { x: 0, y: 0, z: 1 }).z < 0.8;

/** Whether the same share of each picture's width and height shows the same thing. */
export function areAligned(a: Viewpoint, b: Viewpoint): boolean {
  const lens = resized(a.intrinsics, b.intrinsics);
  const { translation, rotation } = compose(invert(a.transform), b.transform);
  const isClose = (field: 'fx' | 'fy' | 'cx' | 'cy'): boolean =>
    Math.abs(lens[field] - b.intrinsics[field]) < 0.005 * lens.width;
  return (
    (['fx', 'fy', 'cx', 'cy'] as const).every(isClose) &&
    Math.hypot(translation.x, translation.y, translation.z) < 0.005 &&
    Math.hypot(rotation.x, rotation.y, rotation.z) < 0.002
  );
}

/** The depth image that another camera would have taken. Where two points meet, the nearer hides the other. */
export function registered(view: DepthView, eye: Viewpoint): DepthView {
  const from = view.intrinsics;
  const scale = Math.min(1, (COVERAGE * from.fx) / eye.intrinsics.fx);
  const to = resized(eye.intrinsics, {
    width: Math.ceil(eye.intrinsics.width * scale),
    height: Math.ceil(eye.intrinsics.height * scale),
  });
  const { translation: shift, rotation } = compose(invert(eye.transform), view.transform);
  const right = rotate(rotation, { x: 1, y: 0, z: 0 });
  const down = rotate(rotation, { x: 0, y: 1, z: 0 });
  const ahead = rotate(rotation, { x: 0, y: 0, z: 1 });

  const millimetres = new Uint16Array(to.width * to.height);
  for (let row = 0; row < from.height; row++) {
    const below = (row - from.cy) / from.fy;
    for (let column = 0; column < from.width; column++) {
      const range = metresAt(view, column, row);
      const across = (column - from.cx) / from.fx;
      const z = shift.z + (ahead.z + right.z * across + down.z * below) * range;
      if (range === 0 || z <= 0) continue;
      const x = shift.x + (ahead.x + right.x * across + down.x * below) * range;
      const y = shift.y + (ahead.y + right.y * across + down.y * below) * range;
      const u = Math.round(to.cx + (to.fx * x) / z);
      const v = Math.round(to.cy + (to.fy * y) / z);
      if (u < 0 || v < 0 || u >= to.width || v >= to.height) continue;
      const at = v * to.width + u;
      millimetres[at] = Math.min(toMillimetres(z), millimetres[at] || Infinity);
    }
  }
  return { ...view, intrinsics: to, transform: eye.transform, millimetres };
}
