import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { mapOf, openDesk } from '../support/desk.ts';
import { twoRooms } from '../support/lab.ts';

const FILE = 'name,x,y,description\nKitchen,1,1,\nPrinter,2,2,\nPrinter,9,2,\nLift,3,6,\nDesk,4,4,';

async function lab() {
  const desk = openDesk();
  await desk.call('floors.import', { name: 'Lab', map: await mapOf(twoRooms({})) });
  return {
    ...desk,
    load: (text, floor = 'Lab') => desk.call('places.import', { text, floor }),
    names: async () => (await desk.call('places.list')).map(({ name }) => name).reverse(),
  };
}

const actions = ({ rows }) => rows.map(({ action }) => action);

test('a preview stores nothing, and an import is one change', async () => {
  const desk = await lab();
  const preview = await desk.call('places.previewImport', { text: FILE, floor: 'Lab' });
  expect(await desk.names()).toEqual([]);
  const first = await desk.load(FILE);
  expect(first).toMatchObject({ ...preview, added: 5 });
  expect(await desk.call('places.search', { text: 'kitchn' })).toMatchObject([{ id: 'P1' }]);

  const second = await desk.load(`${FILE.replace('9,2,', '10,6,Colour')}\nSofa,8,4,\nsofa,8,4,`);
  expect(actions(second)).toEqual(['leave', 'leave', 'update', 'leave', 'leave', 'add', 'leave']);
  expect(second.rows[2]).toMatchObject({ row: 4, note: 'P3: moved 4.12 m, new description.' });
  await desk.restart();
  await desk.call('journal.undo', { id: second.changeId });
  expect(await desk.call('places.get', { id: 'P3' })).toMatchObject({ x: 9, description: '' });
  await desk.call('journal.undo', { id: first.changeId });
  expect(await desk.names()).toEqual([]);
  expect(await desk.load(FILE)).toMatchObject({ added: 5 });
});

test('one bad row keeps out all the rest', async () => {
  const desk = await lab();
  await expect(desk.load(`${FILE}\nSofa,8,far,\n,1,1,`)).rejects.toThrow(
    'Nothing was imported. Row 7, column y: "far" is not a number. Row 8, column name is empty.',
  );
  expect(await desk.names()).toEqual([]);
});

test('the same file adds nothing again, whatever has been done to its places since', async () => {
  const desk = await lab();
  await Promise.all([desk.load(FILE), desk.load(FILE)]);
  await desk.call('places.update', { id: 'P1', name: 'Galley', x: 11 });
  await desk.call('places.update', { id: 'P1', name: 'Tea point', y: 7 });
  await desk.call('places.merge', { into: 'P2', ids: ['P3'] });
  await desk.call('places.retire', { id: 'P4' });
  await desk.call('places.update', { id: 'P5', description: 'By the window' });
  const again = await desk.load(FILE);
  expect(again.changeId).toBeNull();
  expect(again.rows.map(({ note }) => note)).toEqual([
    'It has been renamed "Tea point".',
    'It is stored already.',
    'It has been merged into P2.',
    'It has been retired.',
    'It is stored already.',
  ]);
  expect(await desk.names()).toEqual(['Tea point', 'Printer', 'Desk']);
});

test("an export can be edited, but another memory's ids mean nothing", async () => {
  const desk = await lab();
  await desk.load(FILE);
  const { text } = await desk.call('places.export');
  const edited = text.replace('Kitchen', 'Galley').replace('Lift,Lab,3,6', 'Stairs,Lab,8,6');
  expect(await desk.load(edited)).toMatchObject({ added: 1, updated: 1 });
  expect(await desk.names()).toEqual(['Galley', 'Printer', 'Printer', 'Lift', 'Desk', 'Stairs']);
});

test('points in a wall or off the map are warned of', async () => {
  const { rows } = await (await lab()).load('name,x,y\nA,1,1\nB,6,4\nC,50,1');
  expect(rows.map(({ warning }) => warning)).toEqual([
    null,
    'It is in a wall or an obstacle.',
    "It is outside the floor's map.",
  ]);
});

test('rows go to the floor that is chosen, or to their own', async () => {
  const desk = await lab();
  const text = 'name,floor,x,y\nA,lab,1,1\nB,Roof,1,1';
  await expect(desk.load(FILE, 'Lba')).rejects.toThrow('no floor named "Lba", only "Lab"');
  await expect(desk.call('places.import', { text: FILE })).rejects.toThrow('name a floor');
  expect(actions(await desk.load(text))).toEqual(['add', 'leave']);
  expect(actions(await desk.call('places.import', { text }))).toEqual(['leave', 'add']);
  expect(await desk.call('places.list', { floor: 'Roof' })).toMatchObject([{ name: 'B' }]);
});

test.each(['csv', 'json'])('%s comes back exactly, here and in a fresh memory', async (format) => {
  const unit = fc.oneof(
    fc.constantFrom(...'=+-@\'",;|\\ \t\r\n', 'e\u0301', '\r\n', 'Total'),
    fc.string({ unit: 'grapheme', maxLength: 2 }),
  );
  const text = fc.string({ unit, maxLength: 6 });
  const name = text.filter((words) => words.trim() !== '');
  const number = (most) => fc.double({ min: -most, max: most, noNaN: true }).map((n) => n + 0);
  const place = fc.record({
    ...{ name, description: text, aliases: fc.array(name, { maxLength: 3 }) },
    ...{ x: number(1000), y: fc.constantFrom(-1.234, 0), yaw: number(3) },
  });
  const drawn = await Array.fromAsync(await fc.sample(place, { seed: 1, numRuns: 150 }));
  const [desk, fresh] = [await lab(), openDesk()];
  for (const one of [...drawn, drawn[0]])
    await desk.call('places.create', { ...one, floor: 'Lab' });
  await desk.call('places.retire', { id: 'P2', reason: '=gone' });

  const exported = await desk.call('places.export', { format, status: 'any' });
  expect(await desk.load(exported.text)).toMatchObject({ left: 151, changeId: null });
  await fresh.call('places.import', { text: exported.text });
  const listed = async ({ call }) =>
    (await call('places.list', { status: 'any' })).map((one) => ({ ...one, createdAt: 0 }));
  expect(await listed(fresh)).toEqual(await listed(desk));
});

test('exported text is never a formula, and a negative number is still a number', async () => {
  const desk = await lab();
  const place = { name: '=1+1', description: '@a;-b', aliases: ['+c'], floor: 'Lab', x: -2, y: 1 };
  await desk.call('places.create', place);
  const { text } = await desk.call('places.export');
  expect(Papa.parse(text, { header: true }).data[0]).toMatchObject({
    name: "'=1+1",
    description: "'@a;'-b",
    aliases: "'+c",
    x: '-2',
  });
});
