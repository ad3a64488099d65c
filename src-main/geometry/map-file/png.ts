import sharp from 'sharp';
import { messageOf } from '../../api/errors.ts';
import { checkSize, fromSamples, type MapImage } from './map-image.ts';

const damaged = (cause: unknown): never => {
  throw new Error(`it is truncated or damaged (${messageOf(cause).split('\n')[0]!})`, { cause });
};

/** The stored values, with no colour profile applied: Nav2 applies none. */
export async function decodePngOrJpeg(bytes: Buffer): Promise<MapImage> {
  const image = sharp(bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'error' });
  const { width, height, depth, channels } = await image.metadata().catch(damaged);
  checkSize(width, height);
  const isDeep = depth === 'ushort';
  const [grey, colour] = isDeep ? ['grey16', 'rgb16'] : ['b-w', 'srgb'];
  const { data, info } = await image
    .toColourspace(channels === 1 ? grey : colour)
    .raw({ depth: isDeep ? 'ushort' : 'uchar' })
    .toBuffer({ resolveWithObject: true })
    .catch(damaged);
  const samples = isDeep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
  let at = 0;
  return fromSamples(info, isDeep ? 65535 : 255, () => samples[at++]!);
}
