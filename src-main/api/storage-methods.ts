import { z } from 'zod';
import { name, nothing } from './inputs.ts';

export const Backup = z.object({
  /** Of its file, in the data directory's `backups` folder. */
  name: z.string(),
  kind: z.enum(['manual', 'automatic', 'before-restore', 'before-migration', 'uploaded']),
  madeAt: z.number(),
  bytes: z.int(),
});
export type Backup = z.infer<typeof Backup>;

export const StorageSettings = z.object({
  /** Null makes no automatic backups. */
  backupEveryHours: z.int().min(1).max(8760).nullable(),
  backupsKept: z.int().min(1).max(1000),
  /** Null keeps task pictures for ever. */
  pictureDays: z.int().min(1).max(36_500).nullable(),
});
export type StorageSettings = z.infer<typeof StorageSettings>;

export const StorageStatus = z.object({
  directory: z.string(),
  /** Without the room that deleted records have left in the file. */
  bytes: z.int(),
  freeBytes: z.number(),
  photos: z.int(),
  settings: StorageSettings,
  /** Why the last automatic backup, or deleting old pictures, failed. */
  problem: z.string().nullable(),
});
export type StorageStatus = z.infer<typeof StorageStatus>;

export const Restored = z.object({
  /** The backup of what was replaced, if there was a sound memory. */
  replaced: Backup.nullable(),
  /** The folder that a memory which could not be opened was moved to. */
  setAside: z.string().nullable(),
  /** The names of the robots for which Stop is latched. */
  stopped: z.array(z.string()),
});
export type Restored = z.infer<typeof Restored>;

const named = z.object({ name });

export const STORAGE_METHODS = {
  'storage.get': {
    does: "Gives the memory's size, and the settings for backups and task pictures.",
    input: nothing,
    result: StorageStatus,
  },
  'storage.save': {
    does: 'Changes the settings given. A running console applies them within a minute.',
    input: StorageSettings.partial(),
    result: StorageStatus,
  },
  'backups.list': {
    does: 'Lists the backups, newest first.',
    input: nothing,
    result: z.array(Backup),
  },
  'backups.create': {
    does: 'Backs up the whole memory, photos included, while the robots carry on.',
    input: nothing,
    result: Backup,
  },
  'backups.restore': {
    does: 'Halts the robots, backs up the memory and replaces it with a backup. A latched Stop stays latched.',
    input: named,
    result: Restored,
  },
  'backups.remove': { does: 'Deletes a backup for good.', input: named, result: nothing },
} as const;
