import { readFile, stat } from 'node:fs/promises';
import { Refusal } from '../api/errors.ts';

const MAX_MEGABYTES = 20;

/** A photo of a goal, as the API takes it. The core decides whether it is a picture. */
export async function readPhoto(path: string): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new Refusal('invalid_file', `There is no photo at ${path}.`);
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Refusal('too_large', `${path} is larger than ${MAX_MEGABYTES} MB.`);
  }
  return readFile(path, 'base64');
}
