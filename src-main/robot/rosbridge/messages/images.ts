import { decode as decodePng } from 'fast-png';
import sharp from 'sharp';
import { z } from 'zod';
import { messageOf } from '../../../api/errors.ts';
import { RobotFault, type Intrinsics } from '../../robot.ts';
import type { Source } from '../connection.ts';
import { Bytes, Header, Size, source } from './fields.ts';

const Matrix = z.array(z.number()).length(9);

export const cameraInfo = source(
  'sensor_msgs/CameraInfo',
  'json',
  z
    .object({ width: Size, height: Size, k: Matrix.optional(), K: Matrix.optional() })
    .transform(({ width, height, k, K }): Intrinsics => {
      const [fx = 0, , cx = 0, , fy = 0, cy = 0] = k ?? K ?? [];
      return { width, height, fx, fy, cx, cy };
    })
    .refine(({ fx, fy }) => fx > 0 && fy > 0),
);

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

/** For each encoding, the bytes in a pixel and which of them are red, green and blue. */
const COLOUR_LAYOUTS: Partial<Record<string, readonly [number, number, number, number]>> = {
  rgb8: [3, 0, 1, 2],
  bgr8: [3, 2, 1, 0],
  rgba8: [4, 0, 1, 2],
  bgra8: [4, 2, 1, 0],
  mono8: [1, 0, 0, 0],
};

export async function jpegOf(picture: Image): Promise<Buffer> {
  if ('format' in picture) {
    return /jpe?g/i.test(picture.format) ? picture.data : sharp(picture.data).jpeg().toBuffer();
  }
  const { width, height, step, encoding, data } = picture;
  const layout = COLOUR_LAYOUTS[encoding];
  if (!layout || step < layout[0] * width) throw unreadable('Colour', encoding);
  const [size, red, green, blue] = layout;
  const rgb = new Uint8Array(width * height * 3);
  for (let row = 0, out = 0; row < height; row++) {
    for (let at = row * step; at < row * step + width * size; at += size) {
      rgb[out++] = data[at + red]!;
      rgb[out++] = data[at + green]!;
      rgb[out++] = data[at + blue]!;
    }
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: 85 })
    .toBuffer();
}

/** Metres, row by row, with 0 for every kind of missing reading. */
export const metresOf = (depth: Image): Float32Array =>
  'format' in depth ? unpackedMetres(depth) : rawMetres(depth);

/** Rows may be padded and the bytes unaligned, so they are read one value at a time. */
function rawMetres({ width, height, step, encoding, is_bigendian, data }: RawImage): Float32Array {
  const isFloat = encoding === '32FC1';
  const size = isFloat ? 4 : 2;
  if (!['16UC1', 'mono16', '32FC1'].includes(encoding) || step < size * width)
    throw unreadable('Depth', encoding);
  const bytes = new DataView(data.buffer, data.byteOffset, data.length);
  const metres = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const at = row * step + size * column;
      const value = isFloat
        ? bytes.getFloat32(at, !is_bigendian)
        : bytes.getUint16(at, !is_bigendian) / 1000;
      metres[row * width + column] = value > 0 && value < Infinity ? value : 0;
    }
  }
  return metres;
}

/** compressedDepth: a 12-byte header and a 16-bit PNG, of millimetres or of quantised inverse depth. */
function unpackedMetres({ format, data }: CompressedImage): Float32Array {
  if (format.includes('rvl')) throw unreadable('Depth', format);
  try {
    const values = decodePng(data.subarray(12)).data;
    if (!format.startsWith('32FC1')) return Float32Array.from(values, (value) => value / 1000);
    const [scale, offset] = [data.readFloatLE(4), data.readFloatLE(8)];
    return Float32Array.from(values, (value) => value && Math.max(0, scale / (value - offset)));
  } catch (cause) {
    throw new RobotFault(`A compressed depth image is damaged: ${messageOf(cause)}`, { cause });
  }
}

const unreadable = (what: string, encoding: string): RobotFault =>
  new RobotFault(`${what} images in the encoding "${encoding.slice(0, 60)}" cannot be read.`);
