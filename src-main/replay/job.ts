import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { Refusal, type ErrorCode } from '../api/errors.ts';
import { timecode } from '../api/playhead.ts';
import type { ExportFormat } from '../api/replay-methods.ts';
import { findFfmpeg } from './ffmpeg.ts';
import type { Script } from './script.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'src-main/replay/worker.ts' : 'out/main/export-worker.js',
  import.meta.resolve('evolife-console/package.json'),
);
const LONGEST_VIDEO_SECONDS = 3600;

export type Output = { format: 'mcap' } | { format: 'mp4'; speed: number; ffmpeg: string };

export interface Job extends Script {
  output: Output;
  /** The memory's file, which only photos are read from. */
  memory: string;
  file: string;
}

export type Report = { progress: number } | { code: ErrorCode; message: string };

/** Refuses at once what could not be made. */
export async function outputFor(
  { replay }: Script,
  format: ExportFormat,
  speed: number,
): Promise<Output> {
  const { task, decisions, duration } = replay;
  if (decisions.length === 0)
    throw new Refusal(
      'conflict',
      `${task.id} has made no decision, so there is nothing to export.`,
    );
  if (format === 'mcap') return { format };
  if (duration / speed > LONGEST_VIDEO_SECONDS) {
    throw new Refusal(
      'too_large',
      `A video may last an hour, and this would last ${timecode(duration / speed)} min. ` +
        `Choose a speed of ${Math.ceil(duration / LONGEST_VIDEO_SECONDS)} or more.`,
    );
  }
  return { format, speed, ffmpeg: await findFfmpeg() };
}

/**
 * Writes a file in a process of its own, so that no robot waits for it. Unless this resolves, no
 * file is left. That process takes a closed channel for a cancel, so it also ends if we are killed.
 */
export async function runJob(
  job: Job,
  onProgress: (progress: number) => void,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const child = fork(ENTRY, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  let failure = new Refusal('internal', 'The export ended before its file was whole.');
  child.on('message', (report: Report) => {
    if ('progress' in report) onProgress(report.progress);
    else failure = new Refusal(report.code, report.message);
  });
  const cancel = (): void => {
    if (child.connected) child.disconnect();
  };
  signal.addEventListener('abort', cancel);
  // If it cannot be sent, the process has gone, and its exit says so.
  child.send(job, () => undefined);
  await once(child, 'exit').finally(() => signal.removeEventListener('abort', cancel));
  if (child.exitCode === 0 && !signal.aborted) return;
  await rm(job.file, { force: true });
  signal.throwIfAborted();
  throw failure;
}
