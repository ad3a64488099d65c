import type { Pose } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import type { Camera } from '../scene/scene.ts';

/** Which way each camera looks, from the robot's heading. All are at its centre. */
export const CAMERA_YAWS = { front: 0, left: Math.PI / 2, back: Math.PI, right: -Math.PI / 2 };

export type CameraName = keyof typeof CAMERA_YAWS;
export const CAMERA_NAMES = Object.keys(CAMERA_YAWS) as CameraName[];

export type Lens = Pick<Camera, 'width' | 'height' | 'focal'>;

// A focal length of half the width gives 90°, so the four cameras see all round.
export const FULL_LENS: Lens = { width: 640, height: 480, focal: 320 };
export const HALF_LENS: Lens = { width: 320, height: 240, focal: 160 };
export const SMALL_LENS: Lens = { width: 160, height: 120, focal: 80 };

export const cameraOn = (robot: Pose, yaw: number, lens: Lens): Camera => ({
  pose: { ...robot, yaw: robot.yaw + yaw },
  z: BODY.cameraHeight,
  ...lens,
});
