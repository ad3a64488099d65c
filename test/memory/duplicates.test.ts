import { expect, test } from 'vitest';
import { mapOf, openDesk } from '../support/desk.ts';
import { twoRooms } from '../support/lab.ts';

/** The wall between the two rooms is at x = 6. */
async function deskWith(...places) {
  const desk = openDesk();
  await desk.call('floors.import', { name: 'Lab', map: await mapOf(twoRooms({})) });
  for (const [name, x, more] of places)
    await desk.call('places.create', { name, floor: 'Lab', x, y: 4, ...more });
  const groups = async (input) =>
    (await desk.call('places.duplicates', input)).map(({ places }) => places.map(({ id }) => id));
  return { ...desk, groups };
}

test.each([
  ['Kitchen', 'kitchen ', 'The same name'],
  ['Lift', 'The elevators', 'The same name in other words'],
  ['Room 625', '625', 'The same name in other words'],
  ['Break room', 'Breakroom', 'The same name in other words'],
  ['电梯', '电梯口', 'The same name in other words'],
  ['Kitchen', 'Kitchn', 'Names one letter apart'],
  ['Printer', 'Red printer by the door', 'One name is part of another'],
])('"%s" and "%s" are suggested', async (a, b, reason) => {
  const desk = await deskWith([a, 2], [b, 3.2]);
  expect(await desk.call('places.duplicates')).toMatchObject([
    { places: [{ id: 'P1' }, { id: 'P2' }], reason: `${reason}, within 1.2 m.` },
  ]);
});

test.each([
  ['Room 12', 'Room 13'],
  ['Room 3.414', 'Room 3.414A'],
  ['Room 3.302', 'Printer in 3.302'],
  ['Bay 1 shelf 2', 'Bay 2 shelf 1'],
  ['Lab A', 'Lab B'],
  ['Elevator east', 'Elevator west'],
  ['Kitchen', 'Kitchen sink'],
  ['Hall', 'Wall'],
  ['***', '+++'],
])('"%s" and "%s" are not', async (a, b) => {
  expect(await (await deskWith([a, 2], [b, 2.5])).groups()).toEqual([]);
});

test('a wall, distance or retirement parts namesakes', async () => {
  const desk = await deskWith(['Printer', 5.5], ['Printer', 6.5], ['Printer', 11], ['Printer', 5]);
  expect(await desk.groups()).toEqual([['P1', 'P4']]);
  await desk.call('places.retire', { id: 'P4' });
  expect(await desk.groups()).toEqual([]);
});

test('an alias counts, the fullest comes first, and a merge settles it', async () => {
  const desk = await deskWith(
    ['Tea point', 2],
    ['Kitchen', 3, { aliases: ['tea point'], description: 'With the kettle' }],
  );
  expect(await desk.groups({ floor: 'Lab' })).toEqual([['P2', 'P1']]);
  await desk.call('places.merge', { into: 'P2', ids: ['P1'] });
  expect(await desk.groups()).toEqual([]);
});

test('a heap of namesakes comes in groups that can be merged', async () => {
  const desk = await deskWith();
  const rows = Array.from({ length: 250 }, (_, i) => `Chair,${2 + i / 200},4`);
  await desk.call('places.import', { text: ['name,x,y', ...rows].join('\n'), floor: 'Lab' });
  expect((await desk.groups()).map(({ length }) => length)).toEqual([100, 100, 50]);
  expect(await desk.groups({ limit: 1 })).toHaveLength(1);
});
