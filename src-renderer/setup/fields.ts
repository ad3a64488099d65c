import type { CameraProfile, Driver, Offered, Profile } from '../../src-main/api/profile.ts';

export type Value = string | number | boolean | null;

/** One line of the profile's form. */
export type Field = { label: string } & (
  | { kind: 'number' }
  | { kind: 'choice'; choices: [Value, string][] }
  | { kind: 'name'; optional: boolean; suggest?: (offered: Offered) => string[] }
);

export type PlainKey = Exclude<keyof Profile, 'cameras'>;

export const DRIVERS: Record<Driver, string> = {
  nav2: 'Nav2',
  move_base: 'move_base',
  cmd_vel: 'The console, by cmd_vel',
};

const number = (label: string): Field => ({ label, kind: 'number' });
const choice = (label: string, ...choices: [Value, string][]): Field => ({
  label,
  kind: 'choice',
  choices,
});
const name = (
  label: string,
  suggest?: (offered: Offered) => string[],
): Field & { kind: 'name' } => ({
  label,
  kind: 'name',
  optional: false,
  suggest,
});
const optional = (field: Field & { kind: 'name' }): Field => ({ ...field, optional: true });
const frame = (label: string): Field => name(label, ({ frames }) => frames);
const topic = (label: string, ...types: string[]): Field & { kind: 'name' } =>
  name(label, ({ topics }) =>
    topics.filter(({ type }) => types.includes(type)).map(({ name }) => name),
  );

const IMAGES = ['sensor_msgs/Image', 'sensor_msgs/CompressedImage'];
const INFO = 'sensor_msgs/CameraInfo';

export const FIELDS: Record<PlainKey, Field> = {
  radius: number('Radius (m)'),
  height: number('Height (m)'),
  maxSpeed: number('Top speed (m/s)'),
  maxTurnRate: number('Top turn rate (rad/s)'),

  ros: choice('ROS version', [1, 'ROS 1'], [2, 'ROS 2']),
  namespace: optional(name('Namespace', ({ namespaces }) => namespaces)),
  driver: choice('Paths are followed by', ...Object.entries(DRIVERS)),
  navigation: optional(name('Navigation action', ({ actions }) => actions)),
  velocity: optional(topic('Velocity topic', 'geometry_msgs/Twist', 'geometry_msgs/TwistStamped')),
  velocityIsStamped: choice('Velocity message', [false, 'Twist'], [true, 'TwistStamped']),

  mapFrame: frame('Map frame'),
  odomFrame: frame('Odometry frame'),
  baseFrame: frame('Base frame'),
  tf: topic('TF', 'tf2_msgs/TFMessage'),
  tfStatic: topic('Static TF', 'tf2_msgs/TFMessage'),
  odometry: optional(topic('Odometry', 'nav_msgs/Odometry')),

  map: optional(topic('Map', 'nav_msgs/OccupancyGrid')),
  mapGrows: choice('Kind of map', [false, 'Finished'], [true, 'Growing, by SLAM']),
  scan: optional(topic('Laser', 'sensor_msgs/LaserScan')),
  initialPose: optional(topic('Initial pose', 'geometry_msgs/PoseWithCovarianceStamped')),
  battery: optional(topic('Battery', 'sensor_msgs/BatteryState')),
  doorStates: optional(topic('Door states', 'rmf_door_msgs/DoorState')),
  doorRequests: optional(topic('Door requests', 'rmf_door_msgs/DoorRequest')),
};

export const GROUPS: Record<string, PlainKey[]> = {
  'Body and speed': ['radius', 'height', 'maxSpeed', 'maxTurnRate'],
  Driver: ['ros', 'namespace', 'driver', 'navigation', 'velocity', 'velocityIsStamped'],
  Frames: ['mapFrame', 'odomFrame', 'baseFrame', 'odometry', 'tf', 'tfStatic'],
  Topics: ['map', 'mapGrows', 'scan', 'initialPose', 'doorStates', 'doorRequests', 'battery'],
};

export const CAMERA_FIELDS: Record<keyof CameraProfile, Field> = {
  name: name('Camera name', () => ['front', 'left', 'back', 'right']),
  colour: topic('Colour', ...IMAGES),
  colourInfo: topic('Colour’s CameraInfo', INFO),
  depth: optional(topic('Depth', ...IMAGES)),
  depthInfo: optional(topic('Depth’s CameraInfo', INFO)),
  smallDepth: optional(topic('Small depth, for mapping', ...IMAGES)),
  smallDepthInfo: optional(topic('Small depth’s CameraInfo', INFO)),
  detections: optional(topic('Detections', 'vision_msgs/Detection2DArray')),
};

export function inWords(field: Field, value: Value): string {
  const chosen = field.kind === 'choice' && field.choices.find(([option]) => option === value);
  return chosen ? chosen[1] : String(value ?? '') || 'none';
}
