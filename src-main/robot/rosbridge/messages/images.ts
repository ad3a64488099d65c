import { decode as decodePng } from 'fast-png';
import sharp from 'sharp';
import { z } from 'zod';
import { messageOf } from '../../../api/errors.ts';
import { RobotFault, type Intrinsics } from '../../robot.ts';
import type { Source } from '../connection.ts';
import { Bytes, Header, Size, source } from './fields.ts';
import { rgbOf } from './pixels.ts';
import { checkPngBounds } from './png-bounds.ts';
import { decodeRvl } from './rvl.ts';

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
type RawImage = z.infer<typeof RawImage>;

const CompressedImage = z.object({ header: Header, format: z.string(), data: Bytes });
type CompressedImage = z.infer<typeof CompressedImage>;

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

/** compressedDepth has a header of this many bytes, and then a 16-bit PNG or RVL. */
const DEPTH_HEADER = 12;
const MAX_DEPTH_PIXELS = 4096 * 4096;

export function depthSizeOf(depth: Image): { width: number; height: number } {
  if (!('format' in depth)) return { width: depth.width, height: depth.height };
  const body = depth.data.subarray(DEPTH_HEADER);
  const isRvl = depth.format.includes('rvl');
  if (body.length < (isRvl ? 8 : 24)) throw damaged('it is cut short');
  const [width, height] = isRvl
    ? [body.readUInt32LE(0), body.readUInt32LE(4)]
    : [body.readUInt32BE(16), body.readUInt32BE(20)];
  if (width * height > MAX_DEPTH_PIXELS) throw damaged(`it claims ${width} × ${height} pixels`);
  return { width, height };
}

/** Metres, row by row, with 0 for every kind of missing reading. */
export const metresOf = (depth: Image): Float32Array =>
  'format' in depth ? unpackedMetres(depth) : rawMetres(depth);

function rawMetres({ width, height, step, encoding, is_bigendian, data }: RawImage): Float32Array {
  const isFloat = encoding === '32FC1';
  const size = isFloat ? 4 : 2;
  if (!['16UC1', 'mono16', '32FC1'].includes(encoding) || step < size * width)
    throw unreadable('Depth', encoding);
  // The bytes may be unaligned, in padded rows or the other way round.
  const bytes = new DataView(data.buffer, data.byteOffset, data.length);
  const isLittleEndian = !is_bigendian;
  const metres = new Float32Array(width * height);
  for (let row = 0, pixel = 0; row < height; row++) {
    for (let at = row * step; pixel < (row + 1) * width; pixel++, at += size) {
      const value = isFloat
        ? bytes.getFloat32(at, isLittleEndian)
        : bytes.getUint16(at, isLittleEndian) / 1000;
      if (value > 0 && value < Infinity) metres[pixel] = value;
    }
  }
  return metres;
}

function fromMillimetres(millimetres: Uint16Array): Float32Array {
  const metres = new Float32Array(millimetres.length);
  for (let pixel = 0; pixel < metres.length; pixel++) metres[pixel] = millimetres[pixel]! / 1000;
  return metres;
}

/** The values are millimetres, or quantised inverse depth. */
function unpackedMetres(depth: CompressedImage): Float32Array {
  const { format, data } = depth;
  const { width, height } = depthSizeOf(depth);
  const body = data.subarray(DEPTH_HEADER);
  try {
    if (!format.includes('rvl')) checkPngBounds(body, width, height);
    const values = format.includes('rvl')
      ? decodeRvl(body.subarray(8), width * height)
      : decodePng(body).data;
    if (!(values instanceof Uint16Array) || values.length !== width * height)
      throw new Error('it is not 16-bit grey');
    if (!format.startsWith('32FC1')) return fromMillimetres(values);
    const [scale, offset] = [data.readFloatLE(4), data.readFloatLE(8)];
    return new Float32Array(values).map((value) => value && Math.max(0, scale / (value - offset)));
  } catch (cause) {
    throw damaged(messageOf(cause));
  }
}

const damaged = (how: string): RobotFault =>
  new RobotFault(`A compressed depth image is damaged: ${how}.`);

const unreadable = (what: string, encoding: string): RobotFault =>
  new RobotFault(`${what} images in the encoding "${encoding.slice(0, 60)}" cannot be read.`);
