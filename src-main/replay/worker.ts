import { rmSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { Refusal } from '../api/errors.ts';
import { reading, whyItFailed } from '../memory/database-file.ts';
import type { Job, Report } from './job.ts';
import { writeMcap } from './mcap/mcap.ts';
import type { Studio } from './script.ts';
import { writeVideo } from './video/video.ts';

// ffmpeg inherits this, so the robots have the processor whenever they want it.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const unwanted = new AbortController();
process.once('disconnect', () => unwanted.abort());
if (!process.connected) unwanted.abort();

/** Resolves once it has been sent, or cannot be. */
const tell = (report: Report) => new Promise((resolve) => process.send!(report, resolve));

/** Opened each time, since a reader that stayed would keep an erased photo in the memory's log. */
const photoIn = (memory: string, hash: string): Buffer | null =>
  reading(memory, (sqlite) => {
    const select = sqlite.prepare<[string], Buffer>('SELECT jpeg FROM photos WHERE hash = ?');
    return select.pluck().get(hash) ?? null;
  });

async function run({ output, memory, ...job }: Job): Promise<void> {
  let percent = -1;
  const studio: Studio = {
    ...job,
    photo: (hash) => photoIn(memory, hash),
    report(progress) {
      const before = percent;
      percent = Math.floor(100 * progress);
      if (percent > before) void tell({ progress: percent / 100 });
    },
    signal: unwanted.signal,
  };
  try {
    await (output.format === 'mp4' ? writeVideo(studio, output) : writeMcap(studio));
    unwanted.signal.throwIfAborted();
    process.exit(0);
  } catch (error) {
    rmSync(job.file, { force: true });
    const { code, message } =
      error instanceof Refusal
        ? error
        : new Refusal('storage', `The file could not be written: ${whyItFailed(error)}.`);
    await tell({ code, message });
    process.exit(1);
  }
}

process.once('message', (job: Job) => void run(job));
