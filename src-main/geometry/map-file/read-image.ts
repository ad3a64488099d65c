import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, win32 } from 'node:path';
import { messageOf, Refusal } from '../../api/errors.ts';
import { decodeBmp } from './bmp.ts';
import { badFile, readHead, readWhole } from './input-file.ts';
import { imageFormat, type MapImage } from './map-image.ts';
import { decodePgm } from './pgm.ts';
import { decodePngOrJpeg } from './png.ts';

const MAX_IMAGE_MEGABYTES = 256;
const DECODERS = { pgm: decodePgm, bmp: decodeBmp, png: decodePngOrJpeg, jpeg: decodePngOrJpeg };

/** Maps travel between machines, and the path in the YAML is often left behind. */
export async function findImage(
  named: string,
  yamlPath: string,
): Promise<{ path: string; warnings: string[] }> {
  const folder = dirname(yamlPath);
  const path = resolve(folder, named.replace(/^~(?=\/)/, homedir));
  if (existsSync(path)) return { path, warnings: [] };

  // Windows's rule splits on both kinds of slash.
  const name = win32.basename(named);
  const alike = (await readdir(folder)).filter((file) => file.toLowerCase() === name.toLowerCase());
  const beside = alike.length === 1 ? alike[0] : alike.find((file) => file === name);
  if (!beside) {
    throw new Refusal(
      'not_found',
      `${basename(yamlPath)} names the image ${named}, which is neither there nor beside it.`,
    );
  }
  return {
    path: join(folder, beside),
    warnings: [`The image ${named} was not found, so ${beside} beside the YAML file was used.`],
  };
}

export async function readImage(path: string): Promise<MapImage> {
  const format = imageFormat(await readHead(path));
  if (!format) throw badFile(path, 'is not a PGM, PNG, BMP or JPEG image');
  const bytes = await readWhole(path, MAX_IMAGE_MEGABYTES);
  try {
    return await DECODERS[format](bytes);
  } catch (cause) {
    const code = cause instanceof Refusal ? cause.code : 'invalid_file';
    throw new Refusal(code, `${basename(path)} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}
