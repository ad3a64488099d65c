import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../../api/errors.ts';

export const JSON_ENDING = /\.json(?:\.gz)?$/i;
const GROUND_TRUTH = /_gt\.json(?:\.gz)?$/i;
/** RxR's, which VLN-CE leaves out unless they are asked for. */
const FOLLOWER = /_follower\.json(?:\.gz)?$/i;
/** Where object-goal sets and LHPR-VLN keep their episodes. */
const INNER_FOLDERS = ['content', 'episode_task'];

/** The files that hold the episodes of some splits, each given as its file or as its folder. */
export async function episodeFilesOf(paths: readonly string[]): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of paths) for (const file of await filesAt(path)) files.set(resolve(file), file);
  return [...files.values()];
}

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Refusal('not_found', `There is no data set at ${path}.`);
  if (!found.isDirectory()) {
    // As a shell's `*` gives it, beside its episodes.
    if (GROUND_TRUTH.test(path)) return [];
    return [path, ...(await filesIn(join(dirname(path), 'content')))];
  }
  const folders = [path, ...INNER_FOLDERS.map((name) => join(path, name))];
  const files = (await Promise.all(folders.map(filesIn))).flat();
  if (files.length > 0) return files;
  const entries = await readdir(path, { withFileTypes: true });
  const splits = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const hint = splits.length > 0 ? ` Give one split: ${splits.slice(0, 8).join(', ')}.` : '';
  throw new Refusal('not_found', `${path} holds no .json.gz file of episodes.${hint}`);
}

async function filesIn(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  const names = (await readdir(folder)).filter(
    (name) => JSON_ENDING.test(name) && !name.startsWith('.'),
  );
  // One that has been unpacked beside its original is the same episodes again.
  return names
    .filter((name) => !GROUND_TRUTH.test(name) && !FOLLOWER.test(name))
    .filter((name) => !names.includes(`${name}.gz`))
    .sort()
    .map((name) => join(folder, name));
}

export function groundTruthFileOf(episodeFile: string): string {
  const stem = `${episodeFile.replace(JSON_ENDING, '')}_gt.json`;
  const file = [`${stem}.gz`, stem].find((it) => existsSync(it));
  if (file) return file;
  throw new Refusal(
    'not_found',
    `${episodeFile} has no ${basename(stem)}.gz beside it. nDTW is measured against that file's paths.`,
  );
}
