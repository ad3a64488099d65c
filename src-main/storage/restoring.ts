import { rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { Backup, Restored } from '../api/storage-methods.ts';
import {
  discard,
  DRAFT_ENDING,
  formatOf,
  isDamage,
  migrate,
  putInPlace,
} from '../memory/database-file.ts';
import { carryFromDamaged, carryFromSound } from './carry-over.ts';
import { cannotRestore, copySound } from './copying.ts';
import { hasHadMemory, requireMemoryFile, setAside } from './damage.ts';
import { backupAt, memoryFile, newBackupFile } from './layout.ts';

// A restore has two steps, so that a bad file is refused before any robot is disturbed.

export const stagedFile = (directory: string): string =>
  `${memoryFile(directory)}.restore${DRAFT_ENDING}`;

function changing<T>(path: string, change: (sqlite: Sqlite.Database) => T): T {
  const sqlite = new Sqlite(path, { fileMustExist: true });
  try {
    return change(sqlite);
  } finally {
    sqlite.close();
  }
}

/** Puts a checked copy of a backup, in the present format, beside the memory. */
export function stage(directory: string, file: string, label: string): void {
  const staged = stagedFile(directory);
  try {
    discard(staged);
    copySound(file, staged);
    changing(staged, (sqlite) => migrate(sqlite, formatOf(sqlite)));
  } catch (cause) {
    discard(staged);
    throw cannotRestore(label, cause);
  }
}

/** Null if the memory is damaged or lost. */
function backUpPresent(directory: string): Backup | null {
  try {
    const target = newBackupFile(directory, 'before-restore');
    copySound(requireMemoryFile(directory), target);
    return backupAt(target);
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  }
}

/** The old memory's log must never be read into the new one. */
function foldLog(path: string): void {
  changing(path, (sqlite) => sqlite.pragma('wal_checkpoint(TRUNCATE)'));
  for (const ending of ['-wal', '-shm']) rmSync(path + ending, { force: true });
}

/** Makes the staged copy the memory, which must be closed. A kill leaves the one or the other. */
export function swap(directory: string, label: string): Restored {
  const staged = stagedFile(directory);
  try {
    const hadMemory = hasHadMemory(directory);
    const replaced = hadMemory ? backUpPresent(directory) : null;
    const stopped = changing(staged, (sqlite) => {
      if (hadMemory)
        sqlite.transaction(replaced ? carryFromSound : carryFromDamaged)(sqlite, directory);
      return sqlite
        .prepare<[], string>('SELECT name FROM robots WHERE stopped AND NOT removed')
        .pluck()
        .all();
    });
    if (replaced) foldLog(memoryFile(directory));
    const folder = replaced ? null : setAside(directory);
    putInPlace(staged, memoryFile(directory));
    return { replaced, setAside: folder, stopped };
  } catch (cause) {
    throw cannotRestore(label, cause);
  } finally {
    discard(staged);
  }
}
