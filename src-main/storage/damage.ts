import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Unsound } from '../memory/database-file.ts';
import { backupFile, listBackups, memoryFile, stamp } from './layout.ts';
import { checkFile } from './soundness.ts';

const filesOfMemory = (directory: string): string[] =>
  ['', '-wal', '-shm', '-journal']
    .map((ending) => memoryFile(directory) + ending)
    .filter(existsSync);

/** Its log or its backups show that a memory which is not there has been lost. */
export const hasHadMemory = (directory: string): boolean =>
  filesOfMemory(directory).length > 0 || listBackups(directory).length > 0;

export function requireMemoryFile(directory: string): string {
  if (existsSync(memoryFile(directory))) return memoryFile(directory);
  throw new Unsound('it is missing, though its log or its backups are there');
}

function isSound(path: string): boolean {
  try {
    checkFile(path);
    return true;
  } catch {
    return false;
  }
}

const forShell = (word: string): string =>
  /^[\w./:\\-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Reads backups until it finds a sound one. An uploaded one may be of any age, or another lab's. */
export function remedyForDamage(directory: string): string {
  const good = listBackups(directory).find(
    ({ name, kind }) => kind !== 'uploaded' && isSound(backupFile(directory, name)),
  );
  const command = `evolife restore ${good?.name ?? 'FILE'} --data ${forShell(directory)}`;
  return good
    ? `The newest good backup is from ${new Date(good.madeAt).toUTCString()}. To go back to it: ${command}`
    : `There is no good backup beside it. Move the directory away to start afresh or, if you have a backup elsewhere: ${command}`;
}

/** Keeps what is left of a memory, for salvage. Returns the folder, or null if nothing is left. */
export function setAside(directory: string): string | null {
  const files = filesOfMemory(directory);
  if (files.length === 0) return null;
  const folder = join(directory, `set-aside-${stamp()}`);
  mkdirSync(folder, { mode: 0o700 });
  for (const file of files) renameSync(file, join(folder, basename(file)));
  return folder;
}
