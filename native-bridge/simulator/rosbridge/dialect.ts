import type { Message } from './encoding.ts';

/** What differs between rosbridge on ROS 1 and on ROS 2. The robot itself is written in ROS 2. */
export interface Dialect {
  /** How this version spells a type. */
  spell(type: string): string;
  /** One of the robot's messages, as it is sent. `seq` counts its topic's messages. */
  translate(message: Message, seq: number): Message;
  /** Whether a subscriber that asks for CBOR is sent anything. */
  hasCbor(type: string): boolean;
  hasActionOps: boolean;
  reportsErrors: boolean;
  /** As before rosbridge 2.2.0, a socket's later operations wait until its goal has ended. */
  blocksOnGoals?: boolean;
  /** As in older builds, a goal's result does not say how it ended. */
  omitsStatus?: boolean;
}

/** `pkg/Type` for `pkg/msg/Type`. */
export const shortType = (type: string): string => type.replace(/\/(msg|srv|action)\//, '/');

/** rosbridge 0.11 cannot write these types' fixed-size arrays in CBOR. */
const WITH_FIXED_ARRAYS = ['nav_msgs/Odometry', 'sensor_msgs/CameraInfo'];

const ROS_1_FIELDS: Record<string, string> = {
  sec: 'secs',
  nanosec: 'nsecs',
  d: 'D',
  k: 'K',
  r: 'R',
  p: 'P',
};

/** ROS 1 numbers only a message's outermost header. */
function inRos1(message: Message, seq = 0): Message {
  return Object.fromEntries(
    Object.entries(message).map(([name, value]) => [
      ROS_1_FIELDS[name] ?? name,
      name === 'header' ? { seq, ...inRos1(value as Message) } : fieldInRos1(value),
    ]),
  );
}

function fieldInRos1(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(fieldInRos1);
  const isPlain = typeof value !== 'object' || value === null || ArrayBuffer.isView(value);
  return isPlain ? value : inRos1(value as Message);
}

export const DIALECTS: Record<1 | 2, Dialect> = {
  1: {
    spell: shortType,
    translate: inRos1,
    hasCbor: (type) => !WITH_FIXED_ARRAYS.includes(type),
    hasActionOps: false,
    reportsErrors: false,
  },
  2: {
    spell: (type) => type,
    translate: (message) => message,
    hasCbor: () => true,
    hasActionOps: true,
    reportsErrors: true,
  },
};
