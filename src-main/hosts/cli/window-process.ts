import { fork, spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal } from '../../api/errors.ts';
import { toArguments, type Launch, type Report } from '../desktop/launch.ts';
import { ELECTRON_ENTRY } from '../package-files.ts';

const DOWNLOAD_LIMIT_MS = 120_000;
const START_LIMIT_MS = 30_000;
const END_LIMIT_MS = 5000;

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const electronPackage = (): string =>
  fileURLToPath(new URL('.', import.meta.resolve('electron/package.json')));

/** Importing `electron` would find the binary too, but by a download with no time limit. */
export function installedBinary(folder = electronPackage()): string | undefined {
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) return undefined;
  const binary = join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/** The binary of the `electron` package in `folder`, which its own installer fetches if need be. */
export async function electronBinary(
  signal: AbortSignal,
  folder = electronPackage(),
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

/**
 * Runs the desktop app until it quits, and resolves to what it reported. Rejects if it shows
 * nothing or crashes, and at once on `signal`, so that halting the robots does not wait for it.
 */
export async function runWindow(
  binary: string,
  launch: Launch,
  signal: AbortSignal,
): Promise<Report> {
  signal.throwIfAborted();
  const child = spawn(binary, [ELECTRON_ENTRY, ...toArguments(launch)], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // Editors built on Electron leave this set in their terminals.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    // Out of Ctrl-C's reach, or it would start asking about robots while their console closes.
    detached: true,
  });
  const killAfter = (delay: number) => setTimeout(() => child.kill('SIGKILL'), delay).unref();
  const overdue = killAfter(START_LIMIT_MS);
  let report: Report | undefined;
  child.once('message', (message: Report) => {
    clearTimeout(overdue);
    report = message;
  });
  addAbortListener(signal, () => {
    if (child.connected) child.disconnect();
    killAfter(END_LIMIT_MS);
  });

  await once(child, 'close', { signal });
  if (!report) throw new Refusal('unavailable', 'Electron did not start');
  if (child.exitCode !== 0) throw new Refusal('unavailable', 'Electron crashed');
  return report;
}
