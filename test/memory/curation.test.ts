import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapOf, openDesk } from '../support/desk.ts';
import { KIOSK, underWay } from '../support/journeys.ts';
import { NORTH_GAP, openLab, scripted, twoRooms } from '../support/lab.ts';

async function deskWith(...names) {
  const desk = openDesk();
  await desk.call('floors.import', { name: 'Lab', map: await mapOf(twoRooms({})) });
  for (const [x, name] of names.entries())
    await desk.call('places.create', { name, floor: 'Lab', x, y: 1 });
  const undo = ({ changeId, id }) =>
    desk.call('journal.undo', { id: changeId ?? id, author: 'Night shift' });
  const listed = async (status = 'active') =>
    (await desk.call('places.list', { status })).map(({ name }) => name).sort();
  return { ...desk, undo, listed };
}

test('a change is journalled with who and when, and is undone and redone after a restart', async () => {
  const desk = await deskWith('Kitchen');
  const change = await desk.call('places.update', {
    id: 'P1',
    name: 'Tea point',
    x: 4,
    author: 'Day shift',
  });
  await desk.restart();
  const [entry] = await desk.call('journal.list', { placeId: 'P1' });
  expect(entry).toMatchObject({
    author: 'Day shift',
    summary: 'Renamed and moved "Kitchen", now "Tea point"',
    placeIds: ['P1'],
  });
  expect(Date.now() - entry.madeAt).toBeLessThan(600_000);

  const undoing = await desk.undo(change);
  expect(undoing).toMatchObject({ author: 'Night shift', undoes: change.changeId });
  expect(await desk.call('places.search', { text: 'kitchen' })).toMatchObject([{ x: 0 }]);
  await expect(desk.undo(change)).rejects.toThrow('undone already');
  expect((await desk.undo(undoing)).summary).toMatch(/^Redid: Renamed/);
  expect(await desk.call('places.search', { text: 'tea' })).toMatchObject([{ x: 4 }]);
});

test('an undo leaves later changes to other fields, and names one to the same field', async () => {
  const desk = await deskWith('Kitchen');
  const renamed = await desk.call('places.update', { id: 'P1', name: 'Galley' });
  const described = await desk.call('places.update', { id: 'P1', description: 'First' });
  await desk.call('places.update', { id: 'P1', description: 'Second', author: 'Day shift' });
  await desk.undo(renamed);
  await expect(desk.undo(described)).rejects.toThrow(
    '"Described "Galley"", by Day shift. Undo that first',
  );
  expect(await desk.call('places.get', { id: 'P1' })).toMatchObject({
    name: 'Kitchen',
    description: 'Second',
  });
});

test('a bulk edit is one change, and all of it or none', async () => {
  const desk = await deskWith('A', 'B', 'C');
  const edits = ['P1', 'P2'].map((id) => ({ id, status: 'retired', reason: 'Refit' }));
  await expect(desk.call('places.edit', { edits: [...edits, { id: 'P9' }] })).rejects.toThrow(
    'no place P9',
  );
  expect(await desk.listed()).toEqual(['A', 'B', 'C']);
  const change = await desk.call('places.edit', { edits });
  expect(await desk.call('places.list', { status: 'retired' })).toMatchObject([
    { retiredReason: 'Refit' },
    { retiredReason: 'Refit' },
  ]);
  expect((await desk.call('journal.list'))[0].summary).toBe('Retired 2 places: Refit');
  expect(await desk.call('places.edit', { edits: [{ id: 'P3', name: 'C' }] })).toEqual({
    changeId: null,
  });
  await desk.undo(change);
  expect(await desk.listed()).toEqual(['A', 'B', 'C']);
});

test('undoing a creation takes the place off every list, and its id is never used again', async () => {
  const desk = await deskWith();
  await desk.undo(await desk.call('places.create', { name: 'Oops', floor: 'Lab', x: 1, y: 1 }));
  expect(await desk.listed('any')).toEqual([]);
  expect(
    await desk.call('places.create', { name: 'Right', floor: 'Lab', x: 1, y: 1 }),
  ).toMatchObject({ id: 'P2' });
});

test('any run of changes, undone from the last, leaves the places as they were', async () => {
  const desk = await deskWith('A', 'B', 'C', 'D');
  const id = fc.constantFrom('P1', 'P2', 'P3', 'P4');
  const word = fc.constantFrom('lift', 'Lift', 'bay 2', '电梯');
  const call = fc.oneof(
    fc
      .record(
        { id, name: word, description: word, aliases: fc.array(word), x: fc.nat(9) },
        { requiredKeys: ['id'] },
      )
      .map((edit) => ['places.update', edit]),
    fc.record({ id, reason: word }).map((input) => ['places.retire', input]),
    fc.record({ id }).map((input) => ['places.restore', input]),
    fc.record({ id }).map((input) => ['review.keep', input]),
    fc
      .record({ into: id, ids: fc.array(id, { minLength: 1, maxLength: 2 }) })
      .map((input) => ['places.merge', input]),
  );
  const before = await desk.call('places.list', { status: 'any' });
  const isRefusal = (error) =>
    ['conflict', 'invalid_input'].includes(error.code) ? {} : Promise.reject(error);
  await fc.assert(
    fc.asyncProperty(fc.array(call, { maxLength: 8 }), async (calls) => {
      const changes = [];
      for (const [method, input] of calls)
        changes.push(await desk.call(method, input).catch(isRefusal));
      for (const change of changes.filter(({ changeId }) => changeId).reverse())
        await desk.undo(change);
      expect(await desk.call('places.list', { status: 'any' })).toEqual(before);
    }),
    { seed: 5, numRuns: 40 },
  );
});

test("a merged place's name, photos and answers go to the one that is kept, and so do robots", async () => {
  const lab = await openLab(twoRooms({}), { cameras: ['front'] });
  await lab.run('coffee machine', [{ point: { x: 4, y: 4 } }]);
  const kept = await lab.call('places.create', { name: 'Kitchen', floor: 'Lab', x: 2, y: 6 });
  const merge = await lab.call('places.merge', { into: kept.id, ids: ['P1'] });
  expect(await lab.call('places.get', kept)).toMatchObject({
    aliases: ['coffee machine'],
    photos: { length: 1 },
    dialogue: { length: 1 },
  });
  expect(await lab.call('places.list')).toHaveLength(1);
  expect(await lab.run('coffee machine')).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(lab.awayFrom(kept)).toBeLessThan(0.1);

  await lab.call('journal.undo', { id: merge.changeId });
  expect(await lab.call('places.get', { id: 'P1' })).toMatchObject({
    status: 'active',
    dialogue: { length: 1 },
  });
  expect(await lab.call('places.get', kept)).toMatchObject({
    aliases: [],
    photos: [],
    dialogue: [],
  });
});

test("a Navigator never overwrites an operator's correction, or makes the old name again", async () => {
  const navigator = scripted(['remember_place', { name: 'cupboard', description: 'Grey' }]);
  const lab = await openLab(twoRooms({}), { navigator, cameras: [] });
  await lab.run('remember');
  await lab.call('places.update', { id: 'P1', name: 'Acid store' });
  navigator.calls.push(
    ['remember_place', { name: 'cupboard', description: 'Grey, with a sign' }],
    ['remember_place', { place: 'P1', name: 'Locker' }],
  );
  await lab.run('remember');
  expect(await lab.call('places.list')).toMatchObject([
    { name: 'Acid store', description: 'Grey, with a sign' },
  ]);
  expect((await lab.call('journal.list')).map(({ author }) => author)).toEqual([
    'Rover',
    'Operator',
    'Rover',
  ]);
});

test('a robot on its way to a place that is moved goes to where it is now', async () => {
  const { lab, task } = await underWay({ robot: 'base', speed: 8 });
  await lab.call('places.update', { id: 'P1', x: 2, y: 6 });
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom({ x: 2, y: 6 })).toBeLessThan(0.1);
});

test('an erased photo is in no record and nowhere in the files, and no undo brings it back', async () => {
  const lab = await openLab(
    twoRooms({ openings: [NORTH_GAP], furniture: [{ kind: 'sofa', at: [4, 2] }] }),
    { cameras: ['front'] },
  );
  await lab.run('here', [{ point: { x: 1.5, y: 1.5 } }]);
  const [{ hash }] = (await lab.call('places.get', { id: 'P1' })).photos;
  const kept = await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const merge = await lab.call('places.merge', { into: kept.id, ids: ['P1'] });
  const undoing = await lab.call('journal.undo', { id: merge.changeId });
  const piece = Buffer.from(lab.core.photo(hash).subarray(-300, -100));
  const isOnDisk = () =>
    readdirSync(lab.dataDirectory).some(
      (name) =>
        name.startsWith('memory') && readFileSync(join(lab.dataDirectory, name)).includes(piece),
    );
  expect(isOnDisk()).toBe(true);

  await lab.call('photos.erase', { hash });
  expect(isOnDisk()).toBe(false);
  expect(() => lab.core.photo(hash)).toThrow('no such photo');
  const [erasure] = await lab.call('journal.list');
  await expect(lab.call('journal.undo', erasure)).rejects.toThrow('final');
  await lab.call('journal.undo', undoing);
  expect(
    JSON.stringify([await lab.call('places.get', kept), await lab.call('dialogue.list')]),
  ).not.toContain(hash);
});
