import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf } from '../api/errors.ts';
import { APPLICATION_ID, MIGRATIONS } from './migrations.ts';

export const DRAFT_ENDING = '.partial';

/** What is wrong with a file's contents, and not with the disk. Its message is a clause. */
export class Unsound extends Error {}

/** A file that is sound, for all that this version can tell. */
export class TooNew extends Unsound {}

const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error ? String(error.code) : '';

export const isDamage = (error: unknown): boolean =>
  error instanceof Unsound ||
  /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error)) ||
  (error instanceof Error && error.cause !== undefined && isDamage(error.cause));

/** A fault of SQLite's or of the file system's, as a clause for people. */
export function whyItFailed(error: unknown): string {
  const code = codeOf(error);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT|EFBIG)$/.test(code)) return 'the disk is full';
  // SQLite reports a quota or a size limit as it does a broken disk.
  if (/^SQLITE_IOERR_(WRITE|FSYNC|SHMSIZE|TRUNCATE)/.test(code))
    return 'the disk is full or failing';
  if (code.startsWith('SQLITE_CORRUPT')) return 'it is damaged or cut short';
  if (code === 'SQLITE_NOTADB') return 'it is not a database';
  return messageOf(error);
}

/** Read-only, because closing a writable connection would checkpoint a file that we may refuse. */
export function reading<T>(path: string, read: (sqlite: Sqlite.Database) => T): T {
  // SQLite would take it for a new database, and delete the log beside it.
  if (statSync(path).size === 0) throw new Unsound('it is empty');
  const sqlite = new Sqlite(path, { readonly: true });
  try {
    return read(sqlite);
  } finally {
    sqlite.close();
  }
}

/** Throws unless it is a memory in a format that this version reads. */
export function formatOf(sqlite: Sqlite.Database): number {
  const format = sqlite.pragma('user_version', { simple: true }) as number;
  if (format < 1 || sqlite.pragma('application_id', { simple: true }) !== APPLICATION_ID)
    throw new Unsound('it is a database of some other program');
  if (format > MIGRATIONS.length) {
    throw new TooNew(
      `a newer EvoLife Console wrote it (format ${format}; this one reads up to ${MIGRATIONS.length}). Upgrade to open it`,
    );
  }
  return format;
}

/** Each step is a transaction. */
export function migrate(sqlite: Sqlite.Database, from: number, to = MIGRATIONS.length): void {
  MIGRATIONS.slice(from, to).forEach((migration, applied) => {
    sqlite.transaction(() => {
      sqlite.exec(migration);
      sqlite.pragma(`user_version = ${from + applied + 1}`);
    })();
  });
}

function flush(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** After a power cut, `path` is the old file or the whole of the new one. */
export function putInPlace(draft: string, path: string): void {
  flush(draft, 'r+');
  renameSync(draft, path);
  if (process.platform !== 'win32') flush(dirname(path), 'r');
}

/** Removes a database with its logs. */
export function discard(path: string): void {
  for (const ending of ['', '-wal', '-shm', '-journal']) rmSync(path + ending, { force: true });
}

/** Writes the whole file or none of it. */
export function writeWhole(path: string, write: (draft: string) => void): void {
  const draft = `${path}.${process.pid}${DRAFT_ENDING}`;
  try {
    discard(draft);
    write(draft);
    putInPlace(draft, path);
  } finally {
    discard(draft);
  }
}
