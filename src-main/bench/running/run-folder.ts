import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, readFile, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { messageOf, Refusal } from '../../api/errors.ts';
import { hasCode } from '../../hosts/error-code.ts';
import { RunHeader, Trial, type Run } from '../trial.ts';

const HEADER = 'run.json';
/** A line for each finished episode, with all of its trials. */
const TRIALS = 'trials.jsonl';

/** Begins a run in a folder, or takes up the same run where it was left there. */
export async function openRun(folder: string, header: RunHeader): Promise<Run> {
  await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
    const why = hasCode(cause, 'EEXIST') ? 'it is a file' : messageOf(cause);
    throw new Refusal('storage', `Cannot keep the run in ${folder}: ${why}.`, { cause });
  });
  if (!existsSync(join(folder, HEADER))) {
    if ((await readdir(folder)).length > 0) {
      throw new Refusal('conflict', `${folder} holds other files. Give --out an empty folder.`);
    }
    await writeFile(join(folder, HEADER), JSON.stringify(header), { flush: true });
    return { ...header, trials: [] };
  }
  const stored = parsed(RunHeader, await readFile(join(folder, HEADER), 'utf8'), folder);
  const [was, is] = [identityOf(stored), identityOf(header)];
  const differing = Object.keys(is).filter((key) => !isDeepStrictEqual(was[key], is[key]));
  if (differing.length > 0) {
    throw new Refusal(
      'conflict',
      `${folder} holds a run that differs in ${differing.join(', ')}. Repeat its command to resume it, or choose another --out.`,
    );
  }
  return { ...stored, trials: await readTrials(folder) };
}

const identityOf = ({ version, shard, worlds, settings }: RunHeader): Record<string, unknown> => ({
  ...{ version, shard, ...settings },
  worlds: worlds.map(({ name, sha256 }) => [name, sha256]),
});

export const recordEpisode = (folder: string, trials: Trial[]): Promise<void> =>
  appendFile(join(folder, TRIALS), `${JSON.stringify(trials)}\n`, { flush: true });

async function readTrials(folder: string): Promise<Trial[]> {
  const file = join(folder, TRIALS);
  if (!existsSync(file)) return [];
  const bytes = await readFile(file);
  // A kill may have cut the last line short. Its episode is run again.
  const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
  const lines = whole.toString().split('\n').filter(Boolean);
  const trials = lines.flatMap((line) => parsed(z.array(Trial), line, folder));
  await truncate(file, whole.length);
  return [...new Map(trials.map((trial) => [`${trial.id} ${trial.condition}`, trial])).values()];
}

function parsed<T>(schema: z.ZodType<T>, json: string, folder: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch (cause) {
    throw new Refusal('invalid_file', `The run in ${folder} is damaged, and cannot be resumed.`, {
      cause,
    });
  }
}
