import { rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Restored } from '../../api/storage-methods.ts';
import { admit } from '../../storage/copying.ts';
import { backupAt, backupFolder, newBackupFile } from '../../storage/layout.ts';
import { stage, swap } from '../../storage/restoring.ts';
import { clientOf } from '../server/client.ts';
import { claim } from './ownership.ts';

/** Has the running console restore a file or, if there is none, does so without opening the memory. */
export async function restoreMemory(directory: string, file: string): Promise<Restored> {
  const name = basename(file);
  const claimed = await claim(directory);
  if ('own' in claimed) {
    try {
      stage(directory, file, name);
      return swap(directory, name);
    } finally {
      claimed.own.release();
    }
  }
  const { call } = clientOf(claimed.running);
  if (dirname(file) === backupFolder(directory) && backupAt(file))
    return call('backups.restore', { name });
  // The API takes no paths, so the file joins the backups for as long as the restore takes.
  const guest = newBackupFile(directory, 'uploaded');
  admit(file, guest, name);
  return call('backups.restore', { name: basename(guest) }).finally(() =>
    rmSync(guest, { force: true }),
  );
}
