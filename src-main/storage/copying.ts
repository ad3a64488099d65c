import { statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Refusal } from '../api/errors.ts';
import { formatOf, isDamage, reading, whyItFailed, writeWhole } from '../memory/database-file.ts';
import { requireRoom } from './layout.ts';
import { checkFile, checkPages } from './soundness.ts';

/**
 * Copies a database as of one moment, while others go on writing to it. The copy is one file with
 * no free pages, and has its name only once it has been read back and found sound.
 */
export function copySound(source: string, target: string): void {
  writeWhole(target, (draft) => {
    reading(source, (sqlite) => {
      formatOf(sqlite);
      // A copy would pass over some damage, and lack the records behind it.
      checkPages(sqlite, 'quick');
      requireRoom(dirname(target), statSync(source).size);
      writeFileSync(draft, '', { mode: 0o600 });
      sqlite.prepare('VACUUM INTO ?').run(draft);
    });
    checkFile(draft);
  });
}

export function backUp(memory: string, target: string): void {
  try {
    copySound(memory, target);
  } catch (cause) {
    const message = `The memory could not be backed up: ${whyItFailed(cause)}. No backup was written.`;
    throw new Refusal('storage', message, { cause });
  }
}

export function cannotRestore(label: string, cause: unknown): Refusal {
  const message = `Cannot restore ${label}: ${whyItFailed(cause)}. The memory was left as it is.`;
  return new Refusal(isDamage(cause) ? 'invalid_file' : 'storage', message);
}

/** Copies a file that is offered as a backup. `label` is what its owner calls it. */
export function admit(file: string, target: string, label: string): void {
  try {
    copySound(file, target);
  } catch (cause) {
    throw cannotRestore(label, cause);
  }
}
