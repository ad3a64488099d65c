import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restoreMemory } from '../../src-main/hosts/console/restore.ts';
import { backupFile, memoryFile } from '../../src-main/storage/layout.ts';
import { checkMemory } from '../../src-main/storage/opening.ts';
import { scratchFolder } from '../support/files.ts';
import { directoryWith, openOffline, spoilTable } from './helpers.ts';

/** A closed memory with a good backup, a newer bad one, and a place that is in neither. */
async function backedUp() {
  const { core, call, add, backUp, directory } = openOffline(directoryWith(['Lift']));
  await call('robots.add', { name: 'Rover', url: 'ws://127.0.0.1:9' });
  const good = backUp();
  truncateSync(backupFile(directory, backUp().name), 8192);
  const lost = await add('Kitchen');
  await core.close();
  return { directory, path: memoryFile(directory), good, lost };
}

test.each([
  ['empty', (path) => truncateSync(path, 0)],
  ['missing', (path) => rmSync(path)],
  ['not a database', (path) => writeFileSync(path, 'overwritten '.repeat(1000))],
  ['damaged or cut short', (path) => truncateSync(path, 40_960)],
  ['damaged', (path) => spoilTable(path, 'robots')],
])('a memory that is %s is kept, and the way back is named and works', async (what, spoil) => {
  const { directory, path, good, lost } = await backedUp();
  spoil(path);
  const read = (file) => existsSync(file) && readFileSync(file).toString('base64');
  const remains = read(path);
  expect(() => openOffline(directory)).toThrow(
    new RegExp(`it is ${what}.*left as it is.*evolife restore ${good.name} --data ${directory}$`),
  );
  expect(read(path)).toBe(remains);

  const { replaced, setAside, stopped } = await restoreMemory(
    directory,
    backupFile(directory, good.name),
  );
  expect({ replaced, stopped }).toEqual({ replaced: null, stopped: ['Rover'] });
  expect(setAside !== null && read(join(setAside, 'memory.sqlite'))).toBe(remains);
  const { names, add } = openOffline(directory);
  expect(await names()).toEqual(['Lift']);
  expect(Number((await add('Dock')).id.slice(1))).toBeGreaterThan(Number(lost.id.slice(1)));
});

test.each([
  ['an empty file', { 'memory.sqlite': '' }],
  ['a log alone', { 'memory.sqlite-wal': 'the last writes' }],
  ['an empty file and a log', { 'memory.sqlite': '', 'memory.sqlite-wal': 'the last writes' }],
])('with no backups, %s is still no fresh start', (_, files) => {
  const directory = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text);
  expect(() => openOffline(directory)).toThrow(/no good backup.*Move the directory away/);
  const left = readdirSync(directory).map((name) => [
    name,
    readFileSync(join(directory, name), 'utf8'),
  ]);
  expect(Object.fromEntries(left)).toEqual(files);
});

test('damage that opening does not meet stops a console, and is named by the call that meets it', async () => {
  const { directory, path, good } = await backedUp();
  spoilTable(path, 'places');
  expect(() => checkMemory(directory)).toThrow(good.name);
  const { call, names } = openOffline(directory);
  const refusal = { code: 'storage', message: expect.stringContaining(good.name) };
  await expect(names()).rejects.toMatchObject(refusal);
  await expect(call('backups.create')).rejects.toMatchObject(refusal);
  expect((await call('backups.restore', good)).setAside).toContain('set-aside');
  expect(await names()).toEqual(['Lift']);
});
