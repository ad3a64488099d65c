import { Refusal } from '../api/errors.ts';
import { clamp } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import { metresAt, type DepthView, type Picture, type Robot } from '../robot/robot.ts';
import { areAligned } from '../robot/rosbridge/cameras/optics.ts';
import { deproject, type Pixel } from './projection.ts';

/** No provider shrinks a picture this small, so a model's pixels are ours. */
const LONGEST_SIDE = 1024;

/** A view as a Navigator is shown it, with the depth and the pose of the moment that it was taken. */
export interface Frame {
  name: string;
  /** As shown, which may be smaller than the camera's picture. */
  width: number;
  height: number;
  picture: Picture;
  depth: DepthView | null;
}

/** A view among `justSeen` that was taken from the same spot saves asking the robot for its depth again. */
export async function captureFrame(
  robot: Robot,
  camera: string,
  { name = camera, justSeen = [] }: { name?: string; justSeen?: readonly DepthView[] } = {},
): Promise<Frame> {
  const seen = justSeen.findLast((view) => view.camera === camera);
  const [picture, fresh] = await Promise.all([
    robot.picture(camera),
    seen ? null : robot.depth(camera),
  ]);
  const depth = !seen ? fresh : areAligned(seen, picture) ? seen : await robot.depth(camera);
  const { width, height } = picture.intrinsics;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  return { name: name.toLowerCase(), ...size, picture, depth };
}

/** The same spot in a picture of another size. Whole coordinates are the centres of pixels. */
export const rescaled = (
  { column, row }: Pixel,
  from: { width: number; height: number },
  to: { width: number; height: number },
): Pixel => ({
  column: ((column + 0.5) * to.width) / from.width - 0.5,
  row: ((row + 0.5) * to.height) / from.height - 0.5,
});

export function depthOf({ depth, name }: Frame): DepthView {
  if (!depth)
    throw new Refusal(
      'conflict',
      `The ${name} camera has no depth, so its pixels cannot be placed.`,
    );
  return depth;
}

export function checkInside({ name, width, height }: Frame, { column, row }: Pixel): void {
  if (column >= 0 && row >= 0 && column <= width && row <= height) return;
  throw new Refusal(
    'invalid_input',
    `That is outside the ${name} view, which is ${width} × ${height} pixels.`,
  );
}

/** What a pixel of a view shows, in the floor's frame. The depth must be aligned with the colour. */
export function pointIn(frame: Frame, pixel: Pixel): Vector {
  checkInside(frame, pixel);
  const view = depthOf(frame);
  const { width, height } = view.intrinsics;
  const exact = rescaled(pixel, frame, view.intrinsics);
  const nearest = {
    column: clamp(Math.round(exact.column), 0, width - 1),
    row: clamp(Math.round(exact.row), 0, height - 1),
  };
  const depth = metresAt(view, nearest.column, nearest.row);
  if (!depth) {
    throw new Refusal(
      'conflict',
      'There is no depth at that pixel: it may be too far, glass or in glare. Choose another.',
    );
  }
  return deproject(view, nearest, depth);
}
