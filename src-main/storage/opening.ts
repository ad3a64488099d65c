import { existsSync, rmSync } from 'node:fs';
import { Refusal } from '../api/errors.ts';
import type { Topic } from '../api/events.ts';
import { formatOf, isDamage, reading, TooNew } from '../memory/database-file.ts';
import { cannotOpen } from '../memory/database.ts';
import { Memory } from '../memory/memory.ts';
import { MIGRATIONS } from '../memory/migrations.ts';
import { backUp } from './copying.ts';
import { hasHadMemory, remedyForDamage, requireMemoryFile } from './damage.ts';
import { memoryFile, newBackupFile } from './layout.ts';
import { checkPages } from './soundness.ts';

function explaining<T>(directory: string, open: () => T): T {
  try {
    return open();
  } catch (error) {
    const isOfStorage = isDamage(error) || (error instanceof Error && 'code' in error);
    if (!isOfStorage) throw error;
    const refusal = error instanceof Refusal ? error : cannotOpen(memoryFile(directory), error);
    if (!isDamage(error) || error instanceof TooNew) throw refusal;
    throw new Refusal('storage', `${refusal.message} ${remedyForDamage(directory)}`);
  }
}

function migrated(directory: string, onChange: (topic: Topic) => void): Memory {
  const path = memoryFile(directory);
  const format = hasHadMemory(directory) ? reading(requireMemoryFile(directory), formatOf) : null;
  if (format === null || format === MIGRATIONS.length) return new Memory(path, onChange);
  const backup = newBackupFile(directory, 'before-migration');
  backUp(path, backup);
  try {
    return new Memory(path, onChange);
  } catch (error) {
    // Or a service that keeps being restarted would fill the disk with copies.
    if (reading(path, formatOf) === format) rmSync(backup);
    throw error;
  }
}

/**
 * Opens a directory's memory for `use`, with a backup first if it has to be migrated. Only a
 * directory that has never had one gets a new one.
 */
export function openMemory<T>(
  directory: string,
  onChange: (topic: Topic) => void,
  use: (memory: Memory) => T,
): T {
  return explaining(directory, () => {
    const memory = migrated(directory, onChange);
    try {
      return use(memory);
    } catch (error) {
      memory.close();
      throw error;
    }
  });
}

/** Reads every page, which opening does not, so that a console never sets to work on a damaged file. */
export function checkMemory(directory: string): void {
  if (!existsSync(memoryFile(directory))) return;
  explaining(directory, () =>
    reading(memoryFile(directory), (sqlite) => {
      formatOf(sqlite);
      checkPages(sqlite, 'quick');
    }),
  );
}
