import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readdirSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { backUp } from '../../src-main/storage/copying.ts';
import { backupAt, memoryFile, newBackupFile } from '../../src-main/storage/layout.ts';
import { scratchFolder } from '../support/files.ts';

/** A core that connects to no robot. */
export function openOffline(directory = scratchFolder(), options = {}) {
  const core = openCore({ dataDirectory: directory, connect: false, ...options });
  onTestFinished(() => core.close());
  const call = (method, input = {}) => core.call(method, input);
  return {
    core,
    directory,
    call,
    /** On this thread, since a worker has to compile its TypeScript first. */
    backUp() {
      const file = newBackupFile(directory, 'manual');
      backUp(memoryFile(directory), file);
      return backupAt(file);
    },
    add: (name) => call('places.create', { name, floor: 'Ground', x: 1, y: 1 }),
    names: async () => (await call('places.list')).map(({ name }) => name).sort(),
  };
}

/** A closed memory with the floor Ground, and a place with a photo of `bytes` for each name. */
export function directoryWith(names: string[], bytes = 20_000): string {
  const directory = scratchFolder();
  const memory = new Memory(memoryFile(directory));
  const floorId = memory.floors.ensure('Ground').id;
  memory.journal.record('Test', 'Added', () => {
    for (const name of names) {
      memory.places.create(
        { floorId, pose: { x: 0, y: 0, yaw: 0 }, name, description: '', origin: 'operator' },
        {
          photos: [{ camera: 'front', jpeg: randomBytes(bytes) }],
          objects: [],
          requestIds: [],
          crop: null,
        },
      );
    }
  });
  memory.close();
  return directory;
}

const unpacked = (name: string) =>
  gunzipSync(readFileSync(join(import.meta.dirname, 'fixtures', `${name}.gz`)));

export function fixtureDirectory(format: number): string {
  const directory = scratchFolder();
  writeFileSync(memoryFile(directory), unpacked(`format-${format}.sqlite`));
  return directory;
}

/** When a fixture was made, and what the API told of it then. */
export const fixtureResults = (format: number) =>
  JSON.parse(unpacked(`format-${format}.json`).toString());

/** Overwrites the first page of a table, as a failing disk might. */
export function spoilTable(path: string, table: string): void {
  const sqlite = new Sqlite(path);
  const page = sqlite
    .prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?')
    .pluck()
    .get(table);
  const size = sqlite.pragma('page_size', { simple: true });
  sqlite.close();
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(size, 0xab), 0, size, (page - 1) * size);
  closeSync(file);
}

export const draftsIn = (directory: string): string[] =>
  readdirSync(directory, { recursive: true }).filter((name) => name.includes('.partial'));
