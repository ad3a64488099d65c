import { mkdirSync, readdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Refusal } from '../api/errors.ts';
import type { Backup } from '../api/storage-methods.ts';

// Where things are in a data directory. A backup's name says all that is known of it.

const NAME =
  /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(manual|automatic|before-restore|before-migration|uploaded)\.sqlite$/;

export const memoryFile = (directory: string): string => join(directory, 'memory.sqlite');

export const backupFolder = (directory: string): string => join(directory, 'backups');

/** Emptied whenever the memory is opened or closed. */
export const exportFolder = (directory: string): string => join(directory, 'temporary-exports');

/** Sorts by time, and has no colon, which Windows forbids. */
export const stamp = (time = Date.now()): string =>
  new Date(time).toISOString().replaceAll(':', '-');

export const backupName = (kind: Backup['kind'], time?: number): string =>
  `${stamp(time)}-${kind}.sqlite`;

export function newBackupFile(directory: string, kind: Backup['kind']): string {
  mkdirSync(backupFolder(directory), { recursive: true, mode: 0o700 });
  return join(backupFolder(directory), backupName(kind));
}

/** Null for a file that is not named as a backup, or has gone. */
export function backupAt(path: string): Backup | null {
  const [name, hour, minute, second, kind] = NAME.exec(basename(path)) ?? [];
  const stats = name === undefined ? undefined : statSync(path, { throwIfNoEntry: false });
  const madeAt = Date.parse([hour, minute, second].join(':'));
  if (!name || !stats?.isFile() || Number.isNaN(madeAt)) return null;
  return { name, kind: kind as Backup['kind'], madeAt, bytes: stats.size };
}

/** A file in the folder's place holds no backups. Making one then fails, and says why. */
const namesIn = (folder: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];

/** Newest first. */
export function listBackups(directory: string): Backup[] {
  const folder = backupFolder(directory);
  return namesIn(folder)
    .flatMap((name) => backupAt(join(folder, name)) ?? [])
    .sort((a, b) => b.madeAt - a.madeAt);
}

export function backupFile(directory: string, name: string): string {
  const path = join(backupFolder(directory), name);
  if (NAME.test(name) && backupAt(path)) return path;
  throw new Refusal('not_found', `There is no backup ${name}.`);
}

/** Removes what a killed process was writing. */
export function sweepDrafts(directory: string): void {
  for (const folder of [directory, backupFolder(directory)]) {
    for (const name of namesIn(folder)) {
      if (/\.sqlite\.\w+\.partial(-\w+)?$/.test(name)) rmSync(join(folder, name), { force: true });
    }
  }
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** Left free by a copy, so that the memory can still be written. */
const SPARE_BYTES = 16e6;

export function requireRoom(folder: string, bytes: number): void {
  const [needed, free] = [bytes + SPARE_BYTES, freeBytes(folder)];
  if (needed <= free) return;
  throw new Error(
    `the disk is full (${Math.ceil(needed / 1e6)} MB are needed, and ${Math.floor(free / 1e6)} MB are free)`,
  );
}
