import { Refusal } from '../../src-main/api/errors.ts';
import {
  CAMERA_NAMES,
  FULL_LENS,
  HALF_LENS,
  SMALL_LENS,
  type CameraName,
  type Lens,
} from './robot/cameras.ts';

export interface CameraModel {
  name: CameraName;
  /** Its optical frame. */
  frame: string;
  /** Each `path` holds an `image_raw` and a `camera_info`. */
  colour: { path: string; encoding: 'rgb8' | 'bgr8'; compressed: boolean };
  depth: { path: string; encoding: '16UC1' | '32FC1'; lens: Lens }[];
  /** The topic, if it detects things. */
  detections?: string;
}

/** How a kind of robot appears in ROS. All kinds have the same body, and a laser. */
export interface RobotModel {
  ros: 1 | 2;
  /** Comes before each of the robot's own topics and actions. */
  namespace: string;
  baseFrame: string;
  velocity: 'Twist' | 'TwistStamped';
  navigation?: 'nav2' | 'move_base';
  /** How it asks to be driven, where its own navigation knows more than a robot could. */
  driver?: 'cmd_vel';
  cameras: CameraModel[];
}

const ringCamera = (name: CameraName): CameraModel => ({
  name,
  frame: `camera_${name}_optical`,
  colour: { path: `/camera/${name}/color`, encoding: 'rgb8', compressed: true },
  depth: [
    { path: `/camera/${name}/depth_small`, encoding: '16UC1', lens: SMALL_LENS },
    { path: `/camera/${name}/depth`, encoding: '16UC1', lens: FULL_LENS },
  ],
  detections: `/camera/${name}/detections`,
});

const OPENNI_CAMERA: CameraModel = {
  name: 'front',
  frame: 'camera_rgb_optical_frame',
  colour: { path: '/camera/rgb', encoding: 'bgr8', compressed: false },
  depth: [{ path: '/camera/depth_registered', encoding: '32FC1', lens: HALF_LENS }],
};

const WEBCAM: CameraModel = {
  name: 'front',
  frame: 'camera_rgb_optical_frame',
  colour: { path: '/camera', encoding: 'rgb8', compressed: true },
  depth: [],
};

const MODELS = {
  nav2: {
    ros: 2,
    namespace: '',
    baseFrame: 'base_link',
    velocity: 'Twist',
    navigation: 'nav2',
    driver: 'cmd_vel',
    cameras: CAMERA_NAMES.map(ringCamera),
  },
  'move-base': {
    ros: 1,
    namespace: '',
    baseFrame: 'base_footprint',
    velocity: 'Twist',
    navigation: 'move_base',
    cameras: [OPENNI_CAMERA],
  },
  turtlebot: {
    ros: 2,
    namespace: '/tb1',
    baseFrame: 'base_footprint',
    velocity: 'TwistStamped',
    navigation: 'nav2',
    cameras: [WEBCAM],
  },
  base: { ros: 2, namespace: '', baseFrame: 'base_link', velocity: 'Twist', cameras: [] },
} satisfies Record<string, RobotModel>;

export type RobotKind = keyof typeof MODELS;
export const ROBOT_KINDS = Object.keys(MODELS) as RobotKind[];

/** A kind of robot, with all of its cameras or only those named. */
export function modelOf(
  kind: RobotKind,
  cameras?: readonly CameraName[],
  detects = true,
): RobotModel {
  const model: RobotModel = MODELS[kind];
  const cameraNamed = (name: CameraName) => {
    const found = model.cameras.find((camera) => camera.name === name);
    if (!found) throw new Refusal('invalid_input', `The ${kind} robot has no ${name} camera.`);
    return found;
  };
  const chosen = cameras?.map(cameraNamed) ?? model.cameras;
  return {
    ...model,
    cameras: detects ? chosen : chosen.map((it) => ({ ...it, detections: undefined })),
  };
}
