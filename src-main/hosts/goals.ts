import { readFile, stat } from 'node:fs/promises';
import { Refusal } from '../api/errors.ts';
import type { Input } from '../api/methods.ts';

const MAX_MEGABYTES = 20;

/** The core decides whether it is a picture. */
async function readPhoto(path: string): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile() || file.size === 0)
    throw new Refusal('invalid_file', `There is no photo at ${path}.`);
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Refusal('too_large', `${path} is larger than ${MAX_MEGABYTES} MB.`);
  }
  return readFile(path, 'base64');
}

/** Goals as the API takes them, with the photo in a file as a picture of the first. */
export async function goalsWithPhoto(
  goals: string[],
  path: string | undefined,
): Promise<Input<'tasks.create'>['goal']> {
  const photo = path === undefined ? undefined : await readPhoto(path);
  return goals.map((goal, index) => (index === 0 && photo ? { goal, photo } : goal));
}
