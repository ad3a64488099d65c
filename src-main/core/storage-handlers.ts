import type { STORAGE_METHODS } from '../api/storage-methods.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function storageHandlers({
  backups,
  upkeep,
}: Parts): Handlers<keyof typeof STORAGE_METHODS> {
  return {
    'storage.get': () => upkeep.status(),
    'storage.save': (changes) => upkeep.save(changes),
    'backups.list': () => backups.list(),
    'backups.create': () => backups.create('manual'),
    'backups.restore': ({ name }) => backups.restore(name),
    'backups.remove': async ({ name }) => {
      await backups.remove(name);
      return {};
    },
  };
}
