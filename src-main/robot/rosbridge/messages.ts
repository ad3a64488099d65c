import { z } from 'zod';
import { MAX_GRID_CELLS, type Grid } from '../../geometry/grid.ts';
import { poseOf } from '../../geometry/transform.ts';
import type { Detection, Intrinsics } from '../robot.ts';
import type { Source } from './connection.ts';

export const Stamp = z
  .object({ sec: z.number(), nanosec: z.number() })
  .transform(({ sec, nanosec }) => sec + nanosec / 1e9);

const Frame = z.string().transform((name) => name.replace(/^\//, ''));
const Header = z.object({ stamp: Stamp, frame_id: Frame });
const Vector = z.object({ x: z.number(), y: z.number(), z: z.number() });
const Quaternion = Vector.extend({ w: z.number() });
const Size = z.int().positive();
const Bytes = z
  .instanceof(Uint8Array)
  .transform((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));

export interface Stamped {
  header: z.infer<typeof Header>;
}

const source =
  <T>(type: string, encoding: 'json' | 'cbor', schema: z.ZodType<T>) =>
  (topic: string): Source<T> => ({ topic, type, schema, binary: encoding === 'cbor' });

export const transforms = source(
  'tf2_msgs/TFMessage',
  'json',
  z.object({
    transforms: z.array(
      z.object({
        header: Header,
        child_frame_id: Frame,
        transform: z.object({ translation: Vector, rotation: Quaternion }),
      }),
    ),
  }),
);

export const occupancyGrid = source(
  'nav_msgs/OccupancyGrid',
  'cbor',
  z
    .object({
      info: z.object({
        width: Size,
        height: Size,
        resolution: z.number().min(0.001),
        origin: z.object({ position: Vector, orientation: Quaternion }),
      }),
      data: z.instanceof(Int8Array),
    })
    .refine(({ info, data }) => data.length === info.width * info.height)
    .refine(({ data }) => data.length <= MAX_GRID_CELLS)
    .transform(({ info: { origin, ...size }, data }): Grid => ({
      ...size,
      origin: poseOf({ translation: origin.position, rotation: origin.orientation }),
      cells: data,
    })),
);

const LaserScan = z.object({
  header: Header,
  angle_min: z.number(),
  angle_increment: z.number(),
  range_min: z.number(),
  range_max: z.number(),
  ranges: z.instanceof(Float32Array),
});
export type LaserScan = z.infer<typeof LaserScan>;
export const laserScan = source('sensor_msgs/LaserScan', 'cbor', LaserScan);

export const cameraInfo = source(
  'sensor_msgs/CameraInfo',
  'json',
  z
    .object({ width: Size, height: Size, k: z.array(z.number()).length(9) })
    .transform(({ width, height, k }): Intrinsics => {
      return { width, height, fx: k[0]!, cx: k[2]!, fy: k[4]!, cy: k[5]! };
    })
    .refine(({ fx, fy }) => fx > 0 && fy > 0),
);

export const jpegImage = source(
  'sensor_msgs/CompressedImage',
  'cbor',
  z.object({ header: Header, data: Bytes }),
);

const DepthImage = z
  .object({
    header: Header,
    width: Size,
    height: Size,
    step: Size,
    encoding: z.literal('16UC1'),
    is_bigendian: z.coerce.boolean(),
    data: Bytes,
  })
  .refine(({ width, height, step, data }) => step >= 2 * width && data.length >= step * height);
export type DepthImage = z.infer<typeof DepthImage>;
export const depthImage = source('sensor_msgs/Image', 'cbor', DepthImage);

/** Rows may be padded and the bytes unaligned, so they are read one value at a time. */
export function metresOf({ width, height, step, is_bigendian, data }: DepthImage): Float32Array {
  const bytes = new DataView(data.buffer, data.byteOffset, data.length);
  const metres = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      metres[row * width + column] = bytes.getUint16(row * step + 2 * column, !is_bigendian) / 1000;
    }
  }
  return metres;
}

const Detections = z.object({
  header: Header,
  detections: z.array(
    z.object({
      results: z.array(z.object({ hypothesis: z.object({ class_id: z.string().max(300) }) })),
      bbox: z.object({
        center: z.object({ position: z.object({ x: z.number(), y: z.number() }) }),
        size_x: z.number(),
        size_y: z.number(),
      }),
    }),
  ),
});
export type Detections = z.infer<typeof Detections>;
export const detectionArray = source('vision_msgs/Detection2DArray', 'json', Detections);

/** The first result names the kind; later ones may be `colour:…` and `text:…`. */
export function detectionsOf(message: Detections, { width, height }: Intrinsics): Detection[] {
  return message.detections.flatMap(({ results, bbox: { center, size_x, size_y } }) => {
    const [kind, ...extras] = results.map(({ hypothesis }) => hypothesis.class_id);
    const extra = (prefix: string): string | null =>
      extras.find((id) => id.startsWith(prefix))?.slice(prefix.length) ?? null;
    const { x, y } = center.position;
    const box = {
      left: (x - size_x / 2) / width,
      right: (x + size_x / 2) / width,
      top: (y - size_y / 2) / height,
      bottom: (y + size_y / 2) / height,
    };
    return kind ? [{ kind, colour: extra('colour:'), text: extra('text:'), box }] : [];
  });
}

export const twist = (forward: number, turn: number) => ({
  linear: { x: forward, y: 0, z: 0 },
  angular: { x: 0, y: 0, z: turn },
});
