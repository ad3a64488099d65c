import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clientOf } from '../../src-main/hosts/server/client.ts';
import { startServer } from '../../src-main/hosts/server/server.ts';
import { backupFile, backupName, memoryFile } from '../../src-main/storage/layout.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually, openLab, room } from '../support/lab.ts';
import { directoryWith, draftsIn, openOffline, spoilTable } from './helpers.ts';
import { everythingIn, photosIn, richLab } from './rich-memory.ts';

async function served(core) {
  const { address, close } = await startServer(core, { port: 0, token: 'secret' });
  onTestFinished(close);
  const send = (path, init = {}) =>
    fetch(`http://127.0.0.1:${address.port}/api/backups${path}`, {
      headers: { Authorization: 'Bearer secret' },
      ...init,
    });
  return {
    client: clientOf(address),
    send,
    upload: async (body) => (await send('', { method: 'POST', body })).json(),
  };
}

test('a backup restores equal, photos included, here and on another machine', async () => {
  const lab = await richLab();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
  const before = await everythingIn(lab.core);
  const photos = (core) => photosIn(before).map((hash) => core.photo(hash).toString('base64'));
  const pictures = photos(lab.core);
  expect(pictures.length).toBeGreaterThan(5);
  const { name } = await lab.call('backups.create');

  await lab.call('photos.erase', { hash: photosIn(before)[0] });
  await lab.call('places.retire', { id: 'P1' });
  await lab.call('floors.rename', { id: 'F1', name: 'Other' });
  await lab.call('backups.restore', { name });
  expect(await everythingIn(lab.core)).toEqual(before);
  expect(photos(lab.core)).toEqual(pictures);

  const download = await (await served(lab.core)).send(`/${name}`);
  const elsewhere = openOffline();
  const uploaded = await (await served(elsewhere.core)).upload(await download.arrayBuffer());
  await elsewhere.call('backups.restore', uploaded);
  expect(await everythingIn(elsewhere.core)).toEqual(before);
  expect(photos(elsewhere.core)).toEqual(pictures);

  await lab.online();
  expect(await lab.run('coffee corner')).toMatchObject({ status: 'succeeded', questions: 0 });
});

test('what a restore replaces can be had back, and no id is given twice', async () => {
  const { backUp, call, add, names } = openOffline(directoryWith(['Lift']));
  const zone = () =>
    call('zones.create', { floor: 'Ground', corners: [0, 1, 2].map((x) => ({ x, y: x % 2 })) });
  const backup = backUp();
  const [later, laterZone] = [await add('Kitchen'), await zone()];

  const { replaced } = await call('backups.restore', backup);
  expect([await names(), replaced.kind]).toEqual([['Lift'], 'before-restore']);
  const again = await add('Printer');
  expect([later.id, again.id, laterZone.id, (await zone()).id]).toEqual([
    'P2',
    'P3',
    'zone-1',
    'zone-2',
  ]);
  expect(again.changeId).not.toBe(later.changeId);

  await call('backups.restore', replaced);
  expect([await names(), (await add('Dock')).id]).toEqual([['Kitchen', 'Lift'], 'P4']);
});

describe('a restore never releases Stop', () => {
  async function withRobots() {
    const desk = openOffline();
    const enlist = (name) => desk.call('robots.add', { name, url: `ws://127.0.0.1:9/${name}` });
    const stops = async () =>
      Object.fromEntries((await desk.call('robots.list')).map((r) => [r.name, r.stopped]));
    await enlist('A');
    await enlist('B');
    return { ...desk, enlist, stops };
  }

  test('whether it was latched since, or in the backup, or for a robot that the backup lacks', async () => {
    const { backUp, call, enlist, stops } = await withRobots();
    await enlist('Free');
    await call('robots.stop', { robotId: 'R2' });
    const backup = backUp();
    await call('robots.release');
    await call('robots.update', { id: 'R1', name: 'Renamed' });
    await call('robots.stop', { robotId: 'R1' });
    await call('robots.stop', { robotId: (await enlist('New')).id });
    await enlist('Gone');
    expect((await call('backups.restore', backup)).stopped).toEqual(['A', 'B', 'New']);
    expect(await stops()).toEqual({ A: true, B: true, Free: false, New: true });
  });

  test('and Stop for all holds for a robot that comes back with the backup', async () => {
    const { backUp, call, stops } = await withRobots();
    const backup = backUp();
    await call('robots.remove', { id: 'R2' });
    await call('robots.stop');
    await call('backups.restore', backup);
    expect(await stops()).toEqual({ A: true, B: true });
  });

  test('nor loses one that is pressed while the memory is closed', async () => {
    const { backUp, core, call, stops } = await withRobots();
    const restoring = call('backups.restore', backUp());
    await eventually(() => {
      try {
        return !core.photo('none');
      } catch ({ code }) {
        return code === 'unavailable';
      }
    });
    await call('robots.stop', { robotId: 'R1' });
    await restoring;
    expect(await stops()).toEqual({ A: true, B: false });
  });
});

test('a restore halts a robot, and a task that was running in the backup waits for a person', async () => {
  const hall = { start: { at: [1, 2], facing: 0 }, walls: [room(0, 0, 60, 4)] };
  const lab = await openLab(hall, { speed: 2, cameras: [] });
  await lab.call('places.create', { name: 'Far end', floor: 'Lab', x: 58, y: 2 });
  const { id } = await lab.begin('far end');
  await eventually(() => lab.simulation.pose.x > 1.3);
  const backup = await lab.call('backups.create');
  expect(await lab.call('tasks.get', { id })).toMatchObject({ status: 'running' });

  await lab.call('backups.restore', backup);
  await lab.online();
  await lab.letPass(1);
  const halted = { ...lab.simulation.pose };
  await lab.letPass(1);
  expect(lab.awayFrom(halted)).toBe(0);
  expect(await lab.call('tasks.get', { id })).toMatchObject({ status: 'interrupted' });
  await lab.call('tasks.resume', { id });
  await eventually(() => lab.awayFrom(halted) > 0.2);
});

test('a client that follows the events gets a new snapshot on the same stream', async () => {
  const { backUp, core, call } = openOffline(directoryWith([]));
  const backup = backUp();
  await call('floors.rename', { id: 'F1', name: 'Cellar' });
  const floors = [];
  let restoring;
  for await (const event of (await served(core)).client.events()) {
    if (event.type !== 'snapshot') continue;
    if (floors.push(event.state.floors[0].name) === 2) break;
    restoring = call('backups.restore', backup);
  }
  await restoring;
  expect(floors).toEqual(['Cellar', 'Ground']);
});

const run = (sql) => (path) => new Sqlite(path).exec(sql).close();

test.each([
  ['text', (path) => writeFileSync(path, 'name,x,y\n'.repeat(100)), /not a database/],
  ['empty', (path) => truncateSync(path, 0), /it is empty/],
  ["another program's", run('PRAGMA application_id = 0'), /some other program/],
  ['of a newer format', run('PRAGMA user_version = 999'), /newer EvoLife Console.*999/],
  ['without a table', run('DROP TABLE zones'), /tables are not those/],
  ['cut short', (path) => truncateSync(path, readFileSync(path).length - 4096), /damaged/],
  ['damaged in a table', (path) => spoilTable(path, 'places'), /damaged/],
  ['damaged in a photo', run(`UPDATE photos SET jpeg = x'00'`), /its photo \w+ is damaged/],
])('a file that is %s is refused, and nothing is disturbed', async (_, spoil, why) => {
  const { backUp, call, directory, add, names } = openOffline(directoryWith(['Lift']));
  const backup = backUp();
  await add('Kitchen');
  const path = backupFile(directory, backup.name);
  spoil(path);
  const refusal = { code: 'invalid_file', message: expect.stringMatching(why) };
  await expect(call('backups.restore', backup)).rejects.toMatchObject(refusal);
  expect(await names()).toEqual(['Kitchen', 'Lift']);
  expect([(await call('backups.list')).length, draftsIn(directory)]).toEqual([1, []]);
});

test('an upload that is no backup is refused, and nothing of it is kept', async () => {
  const { backUp, core, call, directory } = openOffline(directoryWith(['Lift']));
  const whole = readFileSync(backupFile(directory, backUp().name));
  const { upload } = await served(core);
  for (const body of ['', Buffer.alloc(100_000), whole.subarray(0, 50_000)])
    expect(await upload(body)).toMatchObject({ error: { code: 'invalid_file' } });
  expect([(await call('backups.list')).length, draftsIn(directory)]).toEqual([1, []]);
});

test('only backups can be fetched, restored or deleted by name, and only with the token', async () => {
  const { backUp, core, call, directory } = openOffline(directoryWith(['Lift']));
  const backup = backUp();
  const { send } = await served(core);
  copyFileSync(backupFile(directory, backup.name), join(directory, backup.name));
  for (const name of ['../memory.sqlite', `../${backup.name}`, backupName('automatic')]) {
    expect((await send(`/${encodeURIComponent(name)}`)).status).toBe(404);
    for (const method of ['backups.restore', 'backups.remove'])
      await expect(call(method, { name })).rejects.toMatchObject({ code: 'not_found' });
  }
  expect((await send(`/${backup.name}`, { headers: {} })).status).toBe(401);
  await call('backups.remove', backup);
  expect(await call('backups.list')).toEqual([]);
});

test('a backup is of one moment, and calls are answered while it is made', async () => {
  const { call, add, directory } = openOffline(directoryWith(['A', 'B', 'C'], 4e6));
  let backup;
  const making = call('backups.create').then((made) => (backup = made));
  let added = 0;
  await eventually(async () => (await add(`Place ${++added}`)) && backup);
  await making;
  expect(added).toBeGreaterThan(1);

  const other = scratchFolder();
  copyFileSync(backupFile(directory, backup.name), memoryFile(other));
  const copy = openOffline(other);
  const places = (await copy.names()).length - 3;
  expect(await copy.call('journal.list', { limit: 1000 })).toHaveLength(places + 1);
});

test('a photo that is erased while a backup reads leaves the log once the backup is done', async () => {
  const { core, call, directory } = openOffline(directoryWith(['Lift']));
  const [{ photos }] = await call('places.list');
  const telltale = core.photo(photos[0].hash).subarray(5000, 5064);
  const reader = new Sqlite(memoryFile(directory), { readonly: true });
  reader.exec('BEGIN').prepare('SELECT 1 FROM places').get();
  await call('photos.erase', photos[0]);
  reader.close();
  await eventually(() => readFileSync(`${memoryFile(directory)}-wal`).length === 0);
  expect(readFileSync(memoryFile(directory)).includes(telltale)).toBe(false);
});
