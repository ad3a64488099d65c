import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { AgentTurn } from '../../api/records.ts';
import { Bookmarks, taskFolder } from '../agent/bookmarks.ts';
import { Driver, progressOf } from '../agent/driver.ts';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { printResult, type OutputOptions } from './output.ts';

export interface ToolOptions extends DataOptions, OutputOptions {
  task?: string;
  why?: string;
  turn?: number;
  wait?: number;
  out?: string;
}

/** A move ends by itself, but a person may be away for longer than a shell will wait. */
const SECONDS_FOR_PEOPLE = 45;

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json.trim() || '{}');
  } catch (cause) {
    throw new Refusal('invalid_input', `The arguments are not JSON: ${messageOf(cause)}`);
  }
}

function savePictures({ taskId, turn, images }: AgentTurn, folder: string) {
  mkdirSync(folder, { recursive: true });
  return images.map(({ label, jpeg }) => {
    // A robot names its own cameras.
    const safeLabel = label.replace(/[^\p{L}\p{N}]+/gu, '-');
    const path = join(folder, `${taskId}-${String(turn).padStart(3, '0')}-${safeLabel}.jpg`);
    writeFileSync(path, jpeg, 'base64');
    return { label, path };
  });
}

export async function tool(
  name: string,
  json: string | undefined,
  options: ToolOptions,
): Promise<void> {
  const input = parseArguments(json ?? '');
  const directory = dataDirectory(options);
  // A folder that cannot be made should stop the call before the robot moves.
  if (options.out) mkdirSync(options.out, { recursive: true });

  const driver = new Driver(options, new Bookmarks(directory, 'tool'), options.task);
  let said: string | undefined;
  const result = await driver.perform({
    name,
    input,
    reasoning: options.why,
    turn: options.turn,
    patience: (status) => options.wait ?? (status === 'running' ? Infinity : SECONDS_FOR_PEOPLE),
    onBusy(status, seconds) {
      // A line every ten seconds is enough.
      const news = `${status} ${Math.floor(seconds / 10)}`;
      if (news !== said) console.error(progressOf(status, seconds));
      said = news;
    },
  });

  const images = savePictures(result, resolve(options.out ?? taskFolder(directory, result.taskId)));
  const paths = images.map(({ label, path }) => `${label}: ${path}`);
  printResult(options, { ...result, images }, [
    ...result.text.split('\n'),
    ...(paths.length > 0 ? ['', 'Pictures:', ...paths] : []),
    ...(result.state === 'busy' ? ['', 'Busy: run `evolife tool observe`.'] : []),
  ]);
  driver.delivered(result);
  if (result.refused) throw new Refusal('conflict', result.text.split('\n')[0]!);
}
