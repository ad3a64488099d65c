import { renameSync, rmSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { Refusal } from '../../api/errors.ts';
import type { Call } from '../../api/methods.ts';
import { ExportFormat } from '../../api/replay-methods.ts';
import { DRAFT_ENDING } from '../../memory/database-file.ts';
import { outputFor, runJob } from '../../replay/job.ts';
import type { Script } from '../../replay/script.ts';
import { memoryFile } from '../../storage/layout.ts';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { withMemory } from '../console/memory.ts';
import { askedToEnd } from '../lifetime.ts';
import { printResult, type OutputOptions } from './output.ts';
import { ProgressBar } from './progress-bar.ts';
import { taskIdFrom } from './tasks.ts';

export interface ExportOptions extends DataOptions, OutputOptions {
  speed?: number;
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

function formatOf(file: string, { speed }: ExportOptions): ExportFormat {
  const refuse = (why: string) => new Refusal('invalid_input', `Cannot write ${file}: ${why}.`);
  const format = ExportFormat.safeParse(extname(file).slice(1).toLowerCase()).data;
  if (!format) throw refuse('its name must end in .mp4 or .mcap');
  if (format === 'mcap' && speed !== undefined) throw refuse('--speed is for a video');
  if (!isFolder(dirname(file))) throw refuse(`there is no folder ${dirname(file)}`);
  if (isFolder(file)) throw refuse('it is a folder');
  return format;
}

async function scriptOf(call: Call, taskId: string): Promise<Script> {
  const replay = await call('tasks.replay', { id: taskId });
  const maps: Script['maps'] = new Map();
  for (const { id, name } of replay.floors) maps.set(name, await call('floors.map', { id }));
  return { replay, maps };
}

/** The file is made here and not by a console, and with the directory unlocked, so that one can start meanwhile. */
export async function exportTask(id: string, typed: string, options: ExportOptions): Promise<void> {
  const [taskId, file] = [taskIdFrom(id), resolve(typed)];
  const format = formatOf(file, options);
  const script = await withMemory(options, (call) => scriptOf(call, taskId));
  const output = await outputFor(script, format, options.speed ?? 1);

  const interrupted = new AbortController();
  void askedToEnd().then(() =>
    interrupted.abort(new Refusal('conflict', 'The export was cancelled.')),
  );
  const draft = `${file}.${process.pid}${DRAFT_ENDING}`;
  const job = { ...script, output, memory: memoryFile(dataDirectory(options)), file: draft };
  const bar = new ProgressBar();
  const show = (progress: number) =>
    bar.show(Math.round(100 * progress), 100, format.toUpperCase());
  try {
    await runJob(job, show, interrupted.signal);
    renameSync(draft, file);
    show(1);
  } finally {
    bar.end();
    rmSync(draft, { force: true });
  }
  const bytes = statSync(file).size;
  const said = `Exported ${taskId} to ${file} (${(bytes / 1e6).toFixed(1)} MB)`;
  printResult(options, { taskId, format, file, bytes }, [said]);
}
