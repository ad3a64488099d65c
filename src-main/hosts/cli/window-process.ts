import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal } from '../../api/errors.ts';
import type { DataOptions } from '../console/data-directory.ts';
import { ELECTRON_ENTRY } from '../package-files.ts';

const DOWNLOAD_LIMIT_MS = 120_000;
const START_LIMIT_MS = 30_000;

/** Importing `electron` would find the binary too, but by a download with no time limit. */
function installedBinary(folder: string): string | undefined {
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) return undefined;
  const binary = join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/** The binary of the `electron` package in `folder`, which its own installer fetches if need be. */
export async function electronBinary(
  signal: AbortSignal,
  folder = fileURLToPath(new URL('.', import.meta.resolve('electron/package.json'))),
): Promise<string> {
  if (!installedBinary(folder)) {
    console.error('Fetching Electron for the desktop window, once. --browser skips this.');
    const installer = fork(join(folder, 'install.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      timeout: DOWNLOAD_LIMIT_MS,
      signal,
    });
    await once(installer, 'exit');
  }
  const binary = installedBinary(folder);
  if (!binary) throw new Refusal('unavailable', 'Electron could not be downloaded');
  return binary;
}

/** Shows the window, and resolves once it is closed. Rejects if it never appears, or crashes. */
export async function runWindow(
  binary: string,
  { data, demo }: DataOptions,
  signal: AbortSignal,
): Promise<void> {
  const args = [...(data ? [`--data=${data}`] : []), ...(demo ? ['--demo'] : [])];
  const child = spawn(binary, [ELECTRON_ENTRY, ...args], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // Editors built on Electron leave this set in their terminals.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    signal,
  });
  const overdue = setTimeout(() => child.kill('SIGKILL'), START_LIMIT_MS).unref();
  const shown = new Promise((resolve) => child.once('message', resolve));
  const ended = once(child, 'close');
  const appeared = await Promise.race([shown.then(() => true), ended.then(() => false)]);
  clearTimeout(overdue);
  if (!appeared) throw new Refusal('unavailable', 'Electron did not start');
  await ended;
  if (child.exitCode !== 0) throw new Refusal('unavailable', 'Electron crashed');
}
