import { randomUUID } from 'node:crypto';
import { createReadStream, mkdirSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import type { Export } from '../api/replay-methods.ts';
import { log } from '../log/log.ts';
import { found } from '../memory/database.ts';
import type { Memory } from '../memory/memory.ts';
import { exportFolder, memoryFile } from '../storage/layout.ts';
import { outputFor, runJob, type Job } from './job.ts';
import { replayOf } from './replay.ts';

const TYPES = { mp4: 'video/mp4', mcap: 'application/octet-stream' };
const MOST = { unfinished: 5, finished: 10 };
const KEPT_MS = 3_600_000;

export interface ExportedFile {
  /** Safe in a header. */
  name: string;
  type: string;
  bytes: number;
  stream: Readable;
}

interface Entry {
  record: Export;
  file: string;
  /** The hashes of the pictures in it. */
  photos: string[];
  unwanted: AbortController;
  /** Resolves once nothing is writing its file. */
  settled?: Promise<void>;
  expiry?: NodeJS.Timeout;
}

const isFinished = ({ status }: Export): boolean => status === 'done' || status === 'failed';

const warn = (error: unknown): void =>
  log.warning(`warning: An export's file could not be deleted: ${messageOf(error)}`);

/** Tasks that are being made into files, one at a time. */
export class Exports {
  readonly #memory: Memory;
  readonly #directory: string;
  readonly #onChange: () => void;
  readonly #entries = new Map<string, Entry>();
  #queue = Promise.resolve();
  #isClosed = false;

  constructor(memory: Memory, dataDirectory: string, onChange: () => void) {
    this.#memory = memory;
    this.#directory = dataDirectory;
    this.#onChange = onChange;
    this.#sweep();
  }

  list(): Export[] {
    return [...this.#entries.values()].map(({ record }) => record);
  }

  get(id: string): Export {
    return this.#entry(id).record;
  }

  async create({ taskId, format, speed }: ValidInput<'exports.create'>): Promise<Export> {
    const { maps, floors } = this.#memory;
    const replay = replayOf(this.#memory, taskId);
    const script = {
      replay,
      maps: new Map(replay.floors.map(({ id, name }) => [name, maps.packed(floors.mapOf(id))])),
    };
    const output = await outputFor(script, format, speed);
    if (this.#isClosed) throw new Refusal('unavailable', 'The console is closing.');
    if (this.list().filter((record) => !isFinished(record)).length >= MOST.unfinished)
      throw new Refusal('too_large', `${MOST.unfinished} exports are under way or queued already.`);

    const id = `export-${randomUUID()}`;
    const order = { id, taskId, format, speed: format === 'mp4' ? speed : 1 };
    const fileName = `evolife-${taskId}.${format}`;
    const entry: Entry = {
      record: { ...order, fileName, status: 'queued', progress: 0, bytes: null, problem: null },
      file: join(exportFolder(this.#directory), `${id}.${format}`),
      photos: replay.cameras.flatMap(({ views }) => views.map(({ hash }) => hash)),
      unwanted: new AbortController(),
    };
    const job = { ...script, output, memory: memoryFile(this.#directory), file: entry.file };
    this.#entries.set(id, entry);
    this.#queue = this.#queue.then(() => (entry.settled = this.#run(entry, job)));
    this.#onChange();
    return entry.record;
  }

  async cancel(id: string): Promise<void> {
    const { unwanted, settled, expiry, file } = this.#entry(id);
    this.#entries.delete(id);
    this.#onChange();
    clearTimeout(expiry);
    unwanted.abort();
    await settled;
    await rm(file, { force: true });
  }

  file(id: string): ExportedFile {
    const { record, file, photos } = this.#entry(id);
    const { fileName, format, bytes, problem } = record;
    if (bytes === null) throw new Refusal('conflict', problem ?? 'That export is not done yet.');
    if (!photos.every((hash) => this.#memory.photos.has(hash))) {
      this.#discard(id);
      throw new Refusal(
        'conflict',
        'A picture in that file has been erased. Export the task again.',
      );
    }
    return { name: fileName, type: TYPES[format], bytes, stream: createReadStream(file) };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.list().map(({ id }) => this.cancel(id)));
    await this.#queue;
    this.#sweep();
  }

  async #run(entry: Entry, job: Job): Promise<void> {
    const { signal } = entry.unwanted;
    const update = (changes: Partial<Export>): void => {
      entry.record = { ...entry.record, ...changes };
      this.#onChange();
    };
    try {
      update({ status: 'running' });
      mkdirSync(exportFolder(this.#directory), { recursive: true, mode: 0o700 });
      await runJob(job, (progress) => update({ progress }), signal);
      update({ status: 'done', progress: 1, bytes: statSync(job.file).size });
    } catch (error) {
      update({ status: 'failed', problem: messageOf(error) });
    }
    if (signal.aborted) return;
    entry.expiry = setTimeout(() => this.#discard(entry.record.id), KEPT_MS).unref();
    for (const { id } of this.list().filter(isFinished).slice(0, -MOST.finished)) this.#discard(id);
  }

  /** A file that cannot be deleted now goes with the next sweep. */
  #discard(id: string): void {
    this.cancel(id).catch(warn);
  }

  /** At the start, this removes what a killed console left. */
  #sweep(): void {
    try {
      rmSync(exportFolder(this.#directory), { recursive: true, force: true, maxRetries: 3 });
    } catch (error) {
      warn(error);
    }
  }

  #entry(id: string): Entry {
    return found(this.#entries.get(id), `export ${id}`);
  }
}
