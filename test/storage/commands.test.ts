import { existsSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { checkFile } from '../../src-main/storage/soundness.ts';
import { expectRefusal, forThisTest } from '../hosts/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { evolife, LAUNCHER, startServe, until } from '../support/processes.ts';
import { directoryWith, draftsIn, openOffline } from './helpers.ts';

async function result(...args: string[]) {
  const { code, stdout, stderr } = await evolife([...args, '--json']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

/** No file can grow past this, which is a full disk to whoever writes it. */
const limitedTo = (kilobytes: number) => ({
  command: ['bash', '-c', `ulimit -f ${kilobytes}; exec "$@"`, 'bash', process.execPath, LAUNCHER],
});

test('backup, backups and restore work beside a running console', { tags: ['long'] }, async () => {
  const directory = directoryWith(['Lift']);
  const data = ['--data', directory];
  const { call } = forThisTest(await startServe(data));
  await until(async () => (await call('backups.list', {})).length > 0);
  const { file } = await result('backup', join(scratchFolder(), 'my lab.sqlite'), ...data);
  await call('places.create', { name: 'Kitchen', floor: 'Ground', x: 1, y: 1 });

  const { replaced } = await result('restore', file, ...data);
  expect(await call('places.list', {})).toMatchObject([{ name: 'Lift' }]);
  expect(await result('backups', ...data)).toMatchObject([replaced, { kind: 'automatic' }]);
  await result('restore', replaced.name, ...data);
  expect(await call('places.list', {})).toHaveLength(2);
  expectRefusal(await evolife(['backup', memoryFile(directory), ...data]), /in use/);
});

test('with no console, the command that a damaged memory names brings it back', async () => {
  const directory = directoryWith(['Lift']);
  const data = ['--data', directory];
  await result('backup', ...data);
  truncateSync(memoryFile(directory), 0);
  const refusal = await evolife(['serve', '--port', '0', ...data]);
  expectRefusal(refusal, /it is empty.*newest good backup/);
  await result(...refusal.stderr.trim().split(': evolife ')[1].split(' '));
  expect(await openOffline(directory).names()).toEqual(['Lift']);
});

test('mistakes are refused in one line, and make no memory', async () => {
  const directory = scratchFolder();
  const notes = join(scratchFolder(), 'notes.txt');
  writeFileSync(notes, 'not a backup '.repeat(100));
  const refused = async (cause, ...args) =>
    expectRefusal(await evolife([...args, '--data', directory]), cause);
  await refused(/no memory in/, 'backup');
  await refused(/no file or backup/, 'restore', 'nothing.sqlite');
  await refused(/Cannot restore notes.txt: it is not a database/, 'restore', notes);
  expect(existsSync(memoryFile(directory))).toBe(false);
});

test('a full disk gives a clear error, and leaves the memory intact and no part of a backup', async () => {
  const directory = directoryWith(['Lift', 'Dock'], 600_000);
  const data = ['--data', directory];
  const { file } = await result('backup', ...data);
  const full = forThisTest(await startServe(data, limitedTo(1000)));
  const refusal = { code: 'storage', message: expect.stringMatching(/the disk is full/) };
  await full.printed('stderr', /warning: The memory could not be backed up: the disk is full/);
  await expect(full.call('backups.create', {})).rejects.toMatchObject(refusal);
  const [backup] = await full.call('backups.list', {});
  await expect(full.call('backups.restore', backup)).rejects.toMatchObject(refusal);

  await full.call('robots.add', { name: 'Rover', url: 'ws://127.0.0.1:9' });
  const acknowledged = ['Dock', 'Lift'];
  const fill = async () => {
    for (let x = 0; ; x++) {
      const place = await full.call('places.create', {
        name: `Spot ${x}`,
        floor: 'Ground',
        x,
        y: 0,
      });
      acknowledged.push(place.name);
    }
  };
  await expect(fill()).rejects.toMatchObject(refusal);
  // The smallest writes use up what room is left.
  const rename = (name) => full.call('robots.update', { id: 'R1', name });
  for (let i = 0; await rename(`Rover ${i}`).catch(() => null); i++);
  await expect(full.call('robots.stop', {})).rejects.toThrow(/Stop is latched, but.*disk is full/);
  expect(await full.call('robots.list', {})).toMatchObject([{ stopped: true }]);
  expect(acknowledged.length).toBeGreaterThan(2);
  expect(await full.call('places.list', {})).toHaveLength(acknowledged.length);
  expect(await full.kill('SIGTERM')).toMatchObject({ code: 0 });

  const folder = scratchFolder();
  expectRefusal(await evolife(['backup', folder, ...data], limitedTo(1000)), /the disk is full/);
  expect([readdirSync(folder), draftsIn(directory)]).toEqual([[], []]);
  for (const path of [file, memoryFile(directory)]) checkFile(path);
  const { names, call } = openOffline(directory);
  expect([await names(), await call('backups.list')]).toEqual([acknowledged.sort(), [backup]]);
});
