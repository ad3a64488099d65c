import { randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '../api/errors.ts';
import type { Backup, Restored } from '../api/storage-methods.ts';
import { discard, DRAFT_ENDING, Unsound, whyItFailed } from '../memory/database-file.ts';
import { cannotRestore } from './copying.ts';
import { inWorker } from './in-worker.ts';
import {
  backupAt,
  backupFile,
  backupFolder,
  listBackups,
  memoryFile,
  newBackupFile,
  requireRoom,
} from './layout.ts';
import { stagedFile } from './restoring.ts';

const SQLITE_HEADER = Buffer.from('SQLite format 3\0');
const UPLOAD = 'that file';

/** Closes the memory for the length of some work, and opens whatever is there afterwards. */
type WhileClosed = <T>(work: () => Promise<T>) => Promise<T>;

/** The backups of a running core. One is made, restored or deleted at a time. */
export class Backups {
  readonly directory: string;
  readonly #onChange: () => void;
  readonly #whileClosed: WhileClosed;
  #lastInLine: Promise<unknown> = Promise.resolve();
  #remedy: Promise<string> | null = null;
  #isClosed = false;

  constructor(directory: string, onChange: () => void, whileClosed: WhileClosed) {
    this.directory = directory;
    this.#onChange = onChange;
    this.#whileClosed = whileClosed;
  }

  list(): Backup[] {
    return listBackups(this.directory);
  }

  create(kind: 'manual' | 'automatic'): Promise<Backup> {
    return this.#inTurn(async () => {
      const target = newBackupFile(this.directory, kind);
      await inWorker('backUp', memoryFile(this.directory), target);
      return backupAt(target)!;
    });
  }

  restore(name: string): Promise<Restored> {
    return this.#inTurn(async () => {
      await inWorker('stage', this.directory, backupFile(this.directory, name), name);
      try {
        return await this.#whileClosed(() => inWorker('swap', this.directory, name));
      } finally {
        discard(stagedFile(this.directory));
      }
    });
  }

  remove(name: string): Promise<void> {
    return this.#inTurn(() => rm(backupFile(this.directory, name)));
  }

  read(name: string): { bytes: number; stream: Readable } {
    const path = backupFile(this.directory, name);
    return { bytes: backupAt(path)!.bytes, stream: createReadStream(path) };
  }

  /** Adds a file to the backups, if it can be restored. `bytes` is the size that its sender states. */
  async receive(chunks: AsyncIterable<Uint8Array>, bytes: number): Promise<Backup> {
    const draft = `${newBackupFile(this.directory, 'uploaded')}.${randomBytes(6).toString('hex')}${DRAFT_ENDING}`;
    try {
      await pipeline(this.#vetted(chunks, bytes), createWriteStream(draft, { mode: 0o600 })).catch(
        (cause: unknown) => {
          throw cannotRestore(UPLOAD, cause);
        },
      );
      return await this.#inTurn(async () => {
        const target = newBackupFile(this.directory, 'uploaded');
        await inWorker('admit', draft, target, UPLOAD);
        return backupAt(target)!;
      });
    } finally {
      await rm(draft, { force: true });
      discard(draft);
    }
  }

  /** For damage that shows only once the memory is in use. */
  async damageRefusal(error: unknown): Promise<Refusal> {
    this.#remedy ??= inWorker('remedyForDamage', this.directory);
    const what =
      error instanceof Refusal
        ? error.message
        : `The memory in ${memoryFile(this.directory)} is damaged.`;
    return new Refusal('storage', `${what} ${await this.#remedy}`);
  }

  /** Waits for the one under way, and refuses the rest. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#lastInLine;
  }

  /** Refuses the wrong sort of file at its first bytes, and any before it has filled the disk. */
  async *#vetted(chunks: AsyncIterable<Uint8Array>, stated: number): AsyncGenerator<Uint8Array> {
    let received = 0;
    for await (const chunk of chunks) {
      const expected = SQLITE_HEADER.subarray(received, received + chunk.length);
      if (!expected.equals(chunk.subarray(0, expected.length)))
        throw new Unsound('it is not a database');
      requireRoom(backupFolder(this.directory), Math.max(chunk.length, stated - received));
      received += chunk.length;
      yield chunk;
    }
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastInLine
      .then(() => {
        if (this.#isClosed) throw new Refusal('unavailable', 'The console is closing.');
        return work();
      })
      .catch((cause: unknown) => {
        if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
        const message = `Cannot keep backups in ${backupFolder(this.directory)}: ${whyItFailed(cause)}.`;
        throw new Refusal('storage', message, { cause });
      })
      .finally(() => {
        this.#remedy = null;
        this.#onChange();
      });
    this.#lastInLine = result.catch(() => undefined);
    return result;
  }
}
