import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../../api/errors.ts';
import { backUp } from '../../storage/copying.ts';
import {
  backupFile,
  backupFolder,
  backupName,
  listBackups,
  memoryFile,
} from '../../storage/layout.ts';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { restoreMemory } from '../console/restore.ts';
import { printResult, table, type OutputOptions } from './output.ts';

export type BackupOptions = DataOptions & OutputOptions;

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

function targetOf(typed: string, directory: string): string {
  const file = isFolder(typed) ? resolve(typed, backupName('manual')) : resolve(typed);
  const refuse = (why: string) => new Refusal('invalid_input', `Cannot write ${file}: ${why}.`);
  if (!isFolder(dirname(file))) throw refuse(`there is no folder ${dirname(file)}`);
  const isOwn =
    realpathSync(dirname(file)) === realpathSync(directory) &&
    /^(memory\.sqlite(-\w+)?|console\.(lock|json)|token)$/i.test(basename(file));
  if (isOwn || existsSync(`${file}-wal`)) throw refuse('it is in use by a console');
  return file;
}

export async function backup(typed: string | undefined, options: BackupOptions): Promise<void> {
  const directory = dataDirectory(options);
  if (!existsSync(memoryFile(directory)))
    throw new Refusal('not_found', `There is no memory in ${directory} to back up.`);
  let file: string;
  if (typed === undefined) {
    file = backupFile(directory, (await callMemory(options, 'backups.create', {})).name);
  } else {
    // This only reads, so it needs neither the directory's lock nor room on its disk.
    file = targetOf(typed, directory);
    backUp(memoryFile(directory), file);
  }
  const bytes = statSync(file).size;
  printResult(options, { file, bytes }, [`Backed up ${megabytes(bytes)} to ${file}`]);
}

/** Does not open the memory, which may be damaged. */
export function list(options: BackupOptions): void {
  const directory = dataDirectory(options);
  const backups = listBackups(directory);
  const rows = backups.map(({ name, madeAt, bytes }) => [
    name,
    WHEN.format(madeAt),
    megabytes(bytes),
  ]);
  const lines = table([['NAME', 'MADE', 'SIZE'], ...rows]);
  const none = `There are no backups in ${backupFolder(directory)}.`;
  printResult(options, backups, backups.length > 0 ? lines : [none]);
}

export async function restore(typed: string, options: BackupOptions): Promise<void> {
  const directory = dataDirectory(options);
  const file = [resolve(typed), join(backupFolder(directory), typed)].find(existsSync);
  if (!file) {
    const message = `There is no file or backup ${typed}. \`evolife backups\` lists the backups.`;
    throw new Refusal('not_found', message);
  }
  if (!statSync(file).isFile()) throw new Refusal('invalid_file', `${typed} is not a file.`);
  const restored = await restoreMemory(directory, file);
  const { replaced, setAside, stopped } = restored;
  printResult(options, restored, [
    `Restored ${typed}.`,
    ...(replaced ? [`What it replaced is the backup ${replaced.name}`] : []),
    ...(setAside ? [`The memory that could not be opened is in ${setAside}`] : []),
    ...(stopped.length > 0
      ? [`Stop is latched for ${stopped.join(', ')}. \`evolife robots release\` releases it.`]
      : []),
  ]);
}
