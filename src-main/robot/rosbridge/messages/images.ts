import sharp from 'sharp';
import { z } from 'zod';
import { messageOf } from '../../../api/errors.ts';
import { RobotFault, type Intrinsics } from '../../robot.ts';
import type { Source } from '../connection.ts';
import { Bytes, Header, Size, source } from './fields.ts';
import { rgbOf } from './pixels.ts';

const Matrix = z.array(z.number()).optional();
const Crop = z.object({ x_offset: z.int(), y_offset: z.int(), width: z.int(), height: z.int() });

const CameraInfo = z.object({
  width: z.int(),
  height: z.int(),
  ...{ k: Matrix, K: Matrix, p: Matrix, P: Matrix },
  roi: Crop.optional(),
});

/** An uncalibrated camera has a focal length of 0. P describes a rectified image, and K any other. */
export const cameraInfo = (topic: string, isRectified = false): Source<Intrinsics> =>
  source(
    'sensor_msgs/CameraInfo',
    'json',
    CameraInfo.transform((info): Intrinsics => {
      const [k, p] = [info.k ?? info.K ?? [], info.p ?? info.P ?? []];
      const [fx = 0, cx = 0, fy = 0, cy = 0] =
        isRectified && p[0] ? [p[0], p[2], p[5], p[6]] : [k[0], k[2], k[4], k[5]];
      const crop = info.roi?.width ? info.roi : { ...info, x_offset: 0, y_offset: 0 };
      const { width, height } = crop;
      return { width, height, fx, fy, cx: cx - crop.x_offset, cy: cy - crop.y_offset };
    }),
  )(topic);

const RawImage = z
  .object({
    header: Header,
    width: Size,
    height: Size,
    step: Size,
    encoding: z.string(),
    is_bigendian: z.coerce.boolean(),
    data: Bytes,
  })
  .refine(({ height, step, data }) => data.length >= step * height);
export type RawImage = z.infer<typeof RawImage>;

const CompressedImage = z.object({ header: Header, format: z.string(), data: Bytes });
export type CompressedImage = z.infer<typeof CompressedImage>;

/** Still as it came: most streamed images are replaced by a newer one before anything reads them. */
export type Image = RawImage | CompressedImage;

export const image = (topic: string, isCompressed: boolean): Source<Image> =>
  isCompressed
    ? source('sensor_msgs/CompressedImage', 'cbor', CompressedImage)(topic)
    : source('sensor_msgs/Image', 'cbor', RawImage)(topic);

export async function jpegOf(picture: Image): Promise<Buffer> {
  if ('format' in picture) {
    const isJpeg = picture.data[0] === 0xff && picture.data[1] === 0xd8;
    if (isJpeg) return picture.data;
    try {
      return await sharp(picture.data, { limitInputPixels: 8192 ** 2 })
        .jpeg()
        .toBuffer();
    } catch (cause) {
      throw new RobotFault(`A compressed picture cannot be read: ${messageOf(cause)}.`);
    }
  }
  const { width, height, encoding } = picture;
  const rgb = rgbOf(picture);
  if (!rgb) throw unreadable('Colour', encoding);
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: 85 })
    .toBuffer();
}

export const unreadable = (what: string, encoding: string): RobotFault =>
  new RobotFault(`${what} images in the encoding "${encoding.slice(0, 60)}" cannot be read.`);
