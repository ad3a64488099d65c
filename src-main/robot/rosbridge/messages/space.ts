import { z } from 'zod';
import { MAX_GRID_CELLS, type Grid } from '../../../geometry/grid.ts';
import { poseOf } from '../../../geometry/transform.ts';
import { Floats, Frame, Header, Size, source } from './fields.ts';

const Vector = z.object({ x: z.number(), y: z.number(), z: z.number() });
const Quaternion = Vector.extend({ w: z.number() });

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
      // Not an array of numbers to zod, which would check millions of cells one by one.
      data: z.union([
        z.instanceof(Int8Array),
        z.instanceof(Array<number>).transform((cells) => Int8Array.from(cells)),
      ]),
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
  ranges: Floats,
});
export type LaserScan = z.infer<typeof LaserScan>;
export const laserScan = source('sensor_msgs/LaserScan', 'cbor', LaserScan);

/** Whatever is out of the laser's range is no reading, and so never an obstacle or free space. */
export const rangesOf = ({ ranges, range_min, range_max }: LaserScan): Float32Array =>
  ranges.map((range) => (range >= range_min && range <= range_max && range > 0 ? range : NaN));
