import type { Command } from 'commander';
import type { BackupOptions } from './backups.ts';
import { json, touchesMemory } from './options.ts';

export function addBackupCommands(program: Command): void {
  const actions = () => import('./backups.ts');
  const add = (name: string, description: string): Command =>
    touchesMemory(program.command(name)).description(description).addOption(json());

  add('backup', 'copy the whole memory, photos included, to one file')
    .argument('[file]', "a file or a folder (default: the data directory's backups)")
    .action(async (file: string | undefined, options: BackupOptions) =>
      (await actions()).backup(file, options),
    );
  add('backups', "list the data directory's backups, newest first").action(
    async (options: BackupOptions) => (await actions()).list(options),
  );
  add('restore', 'back up the memory, and then replace it with a backup; robots are halted')
    .argument('<backup>', 'a file, or a name from `evolife backups`')
    .action(async (backup: string, options: BackupOptions) =>
      (await actions()).restore(backup, options),
    );
}
