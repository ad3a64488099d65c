import { apply, rotate, type Vector } from '../geometry/transform.ts';
import { metresAt, type DepthView, type Viewpoint } from '../robot/robot.ts';

export interface Pixel {
  column: number;
  row: number;
}

/** The point in the floor's frame that lies behind a pixel at a depth. */
export function deproject(
  { intrinsics: { fx, fy, cx, cy }, transform }: Viewpoint,
  { column, row }: Pixel,
  depth: number,
): Vector {
  return apply(transform, {
    x: ((column - cx) / fx) * depth,
    y: ((row - cy) / fy) * depth,
    z: depth,
  });
}

/** What a depth image saw at a whole pixel, or null where it has no reading. */
export function pointAt(view: DepthView, pixel: Pixel): Vector | null {
  const depth = metresAt(view, pixel.column, pixel.row);
  return depth ? deproject(view, pixel, depth) : null;
}

/** Finds where points of the floor's frame fall in a camera's picture: null outside it. */
export function projector(
  viewpoint: Viewpoint,
): (point: Vector) => (Pixel & { depth: number }) | null {
  const { width, height, fx, fy, cx, cy } = viewpoint.intrinsics;
  const { translation: eye, rotation } = viewpoint.transform;
  const right = rotate(rotation, { x: 1, y: 0, z: 0 });
  const down = rotate(rotation, { x: 0, y: 1, z: 0 });
  const ahead = rotate(rotation, { x: 0, y: 0, z: 1 });
  const along = (axis: Vector, { x, y, z }: Vector): number =>
    axis.x * (x - eye.x) + axis.y * (y - eye.y) + axis.z * (z - eye.z);
  return (point) => {
    const z = along(ahead, point);
    if (z <= 0) return null;
    const x = along(right, point);
    const y = along(down, point);
    const column = cx + (fx * x) / z;
    const row = cy + (fy * y) / z;
    const inside = column >= 0 && row >= 0 && column <= width - 1 && row <= height - 1;
    return inside ? { column, row, depth: z } : null;
  };
}
