import type { Grid } from '../../../src-main/geometry/grid.ts';
import type { Pose } from '../../../src-main/geometry/pose.ts';
import type { Charging } from '../robot/battery.ts';
import type { Lens } from '../robot/cameras.ts';
import type { Velocity } from '../robot/drive.ts';
import type { Message } from '../rosbridge/encoding.ts';
import type { Seen } from '../scene/scene.ts';

// Builders of ROS 2 messages, with Jazzy's fields.

/** A Time or a Duration. */
export function time(seconds: number) {
  const milliseconds = Math.round(seconds * 1000);
  return { sec: Math.floor(milliseconds / 1000), nanosec: (milliseconds % 1000) * 1e6 };
}

export const header = (seconds: number, frame_id: string) => ({ stamp: time(seconds), frame_id });
type Header = ReturnType<typeof header>;

export const vector = (x = 0, y = 0, z = 0) => ({ x, y, z });

const heading = (yaw: number) => ({
  x: 0,
  y: 0,
  z: Math.sin(yaw / 2),
  w: Math.cos(yaw / 2),
});

/** REP-103's optical axes (z ahead, x right, y down) for a level camera. */
export function opticalHeading(yaw: number) {
  const { z: sin, w: cos } = heading(yaw);
  return { x: -(cos + sin) / 2, y: (cos - sin) / 2, z: (sin - cos) / 2, w: (cos + sin) / 2 };
}

export const pose = ({ x, y, yaw }: Pose) => ({
  position: vector(x, y),
  orientation: heading(yaw),
});

export const transform = (
  header: Header,
  child_frame_id: string,
  translation = vector(),
  rotation = heading(0),
): Message => ({ header, child_frame_id, transform: { translation, rotation } });

export function floorTransform(header: Header, child: string, at: Pose): Message {
  const { position, orientation } = pose(at);
  return transform(header, child, position, orientation);
}

const covariance = new Array<number>(36).fill(0);

export const odometry = (
  header: Header,
  child_frame_id: string,
  at: Pose,
  { linear, angular }: Velocity,
): Message => ({
  header,
  child_frame_id,
  pose: { pose: pose(at), covariance },
  twist: { twist: { linear: vector(linear), angular: vector(0, 0, angular) }, covariance },
});

export const occupancyGrid = (header: Header, grid: Grid): Message => ({
  header,
  info: {
    map_load_time: header.stamp,
    resolution: grid.resolution,
    width: grid.width,
    height: grid.height,
    origin: pose(grid.origin),
  },
  data: grid.cells,
});

const SUPPLY_STATUS = { charging: 1, discharging: 2, full: 4 };
const GOOD_HEALTH = 1;
const LITHIUM_ION = 2;

/** Of a four-cell pack. NaN is for what is not measured. */
export const batteryState = (header: Header, percent: number, charging: Charging): Message => ({
  header,
  voltage: 13.2 + 0.036 * percent,
  temperature: NaN,
  current: NaN,
  charge: NaN,
  capacity: NaN,
  design_capacity: NaN,
  percentage: percent / 100,
  power_supply_status: SUPPLY_STATUS[charging],
  power_supply_health: GOOD_HEALTH,
  power_supply_technology: LITHIUM_ION,
  present: true,
  cell_voltage: new Float32Array(),
  cell_temperature: new Float32Array(),
  location: '',
  serial_number: '',
});

export function laserScan(
  header: Header,
  ranges: Float32Array,
  { range, period }: { range: number; period: number },
): Message {
  const increment = (2 * Math.PI) / ranges.length;
  return {
    header,
    angle_min: -Math.PI,
    angle_max: Math.PI - increment,
    angle_increment: increment,
    time_increment: 0,
    scan_time: period,
    range_min: 0.05,
    range_max: range,
    ranges,
    intensities: new Float32Array(),
  };
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer, byteOffset, byteLength);

export const image = (
  header: Header,
  { width, height }: Lens,
  encoding: string,
  pixels: ArrayBufferView,
): Message => ({
  header,
  height,
  width,
  encoding,
  is_bigendian: 0,
  step: pixels.byteLength / height,
  data: bytesOf(pixels),
});

export const compressedImage = (header: Header, jpeg: Buffer): Message => ({
  header,
  format: 'rgb8; jpeg compressed bgr8',
  data: bytesOf(jpeg),
});

export function cameraInfo(header: Header, { width, height, focal }: Lens): Message {
  const [cx, cy] = [(width - 1) / 2, (height - 1) / 2];
  return {
    header,
    height,
    width,
    distortion_model: 'plumb_bob',
    d: [0, 0, 0, 0, 0],
    k: [focal, 0, cx, 0, focal, cy, 0, 0, 1],
    r: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    p: [focal, 0, cx, 0, 0, focal, cy, 0, 0, 0, 1, 0],
    binning_x: 0,
    binning_y: 0,
    roi: { x_offset: 0, y_offset: 0, height: 0, width: 0, do_rectify: false },
  };
}

const hypothesis = (class_id: string) => ({
  hypothesis: { class_id, score: 1 },
  pose: { pose: pose({ x: 0, y: 0, yaw: 0 }), covariance },
});

export const detections = (header: Header, seen: Seen[]): Message => ({
  header,
  detections: seen.map(({ kind, colour, text, box }) => ({
    header,
    results: [
      hypothesis(kind),
      ...(colour ? [hypothesis(`colour:${colour}`)] : []),
      ...(text ? [hypothesis(`text:${text}`)] : []),
    ],
    bbox: {
      center: { position: { x: box.left + box.width / 2, y: box.top + box.height / 2 }, theta: 0 },
      size_x: box.width,
      size_y: box.height,
    },
    id: '',
  })),
});
