import { z } from 'zod';
import { MAX_GRID_CELLS, type Grid } from '../../../geometry/grid.ts';
import { poseOf } from '../../../geometry/transform.ts';
import { Cells, Floats, Frame, Header, Size, source } from './fields.ts';

const Vector = z.object({ x: z.number(), y: z.number(), z: z.number() });
const Quaternion = Vector.extend({ w: z.number() });

const Placement = z
  .object({ position: Vector, orientation: Quaternion })
  .transform(({ position, orientation }) => ({ translation: position, rotation: orientation }));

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

export const odometry = source(
  'nav_msgs/Odometry',
  'json',
  z.object({ header: Header, child_frame_id: Frame, pose: z.object({ pose: Placement }) }),
);

export const OccupancyGrid = z
  .object({
    info: z.object({
      width: Size,
      height: Size,
      resolution: z.number().min(0.001),
      origin: Placement,
    }),
    data: Cells,
  })
  .refine(({ info, data }) => data.length === info.width * info.height)
  .refine(({ data }) => data.length <= MAX_GRID_CELLS)
  .transform(({ info: { origin, ...size }, data }): Grid => ({
    ...size,
    origin: poseOf(origin),
    cells: data,
  }));
export const occupancyGrid = source('nav_msgs/OccupancyGrid', 'cbor', OccupancyGrid);

const GridUpdate = z
  .object({ x: z.int().min(0), y: z.int().min(0), width: Size, height: Size, data: Cells })
  .refine(({ width, height, data }) => data.length === width * height);
export type GridUpdate = z.infer<typeof GridUpdate>;
export const gridUpdate = source('map_msgs/OccupancyGridUpdate', 'cbor', GridUpdate);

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
