import { decode as decodePng } from 'fast-png';
import { messageOf } from '../../../api/errors.ts';
import { RobotFault, toMillimetres } from '../../robot.ts';
import { unreadable, type CompressedImage, type Image, type RawImage } from './images.ts';
import { checkPngBounds } from './png-bounds.ts';
import { decodeRvl } from './rvl.ts';

/** compressedDepth has a header of this many bytes, and then a 16-bit PNG or RVL. */
const HEADER = 12;
const MAX_PIXELS = 4096 * 4096;

export function depthSizeOf(depth: Image): { width: number; height: number } {
  if (!('format' in depth)) return { width: depth.width, height: depth.height };
  const body = depth.data.subarray(HEADER);
  const isRvl = depth.format.includes('rvl');
  if (body.length < (isRvl ? 8 : 24)) throw damaged('it is cut short');
  const [width, height] = isRvl
    ? [body.readUInt32LE(0), body.readUInt32LE(4)]
    : [body.readUInt32BE(16), body.readUInt32BE(20)];
  if (width * height > MAX_PIXELS) throw damaged(`it claims ${width} × ${height} pixels`);
  return { width, height };
}

/** Row by row, with 0 for every kind of missing reading. */
export function millimetresOf(depth: Image): Uint16Array {
  if ('format' in depth) return unpacked(depth);
  if (depth.encoding === '32FC1') return fromMetres(new Float32Array(valuesOf(depth, 4)));
  if (['16UC1', 'mono16'].includes(depth.encoding)) return new Uint16Array(valuesOf(depth, 2));
  throw unreadable('Depth', depth.encoding);
}

/** As they came, the bytes may be unaligned, in padded rows or the other way round. */
function valuesOf(image: RawImage, bytesEach: 2 | 4): ArrayBuffer {
  const { width, height, step, encoding, is_bigendian, data } = image;
  const length = bytesEach * width;
  if (step < length) throw unreadable('Depth', encoding);
  const bytes = Buffer.allocUnsafeSlow(length * height);
  for (let row = 0; row < height; row++)
    data.copy(bytes, row * length, row * step, row * step + length);
  if (is_bigendian) bytes[bytesEach === 2 ? 'swap16' : 'swap32']();
  return bytes.buffer;
}

function fromMetres(metres: Float32Array): Uint16Array {
  const millimetres = new Uint16Array(metres.length);
  for (let pixel = 0; pixel < metres.length; pixel++)
    millimetres[pixel] = toMillimetres(metres[pixel]!);
  return millimetres;
}

/** The values are millimetres, or quantised inverse depth. */
function unpacked(depth: CompressedImage): Uint16Array {
  const { format, data } = depth;
  const { width, height } = depthSizeOf(depth);
  const body = data.subarray(HEADER);
  try {
    if (!format.includes('rvl')) checkPngBounds(body, width, height);
    const values = format.includes('rvl')
      ? decodeRvl(body.subarray(8), width * height)
      : decodePng(body).data;
    if (!(values instanceof Uint16Array) || values.length !== width * height)
      throw new Error('it is not 16-bit grey');
    if (!format.startsWith('32FC1')) return values;
    const [scale, offset] = [data.readFloatLE(4), data.readFloatLE(8)];
    return values.map((value) => value && toMillimetres(scale / (value - offset)));
  } catch (cause) {
    throw damaged(messageOf(cause));
  }
}

const damaged = (how: string): RobotFault =>
  new RobotFault(`A compressed depth image is damaged: ${how}.`);
