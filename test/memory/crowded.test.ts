import { expect, onTestFinished, test } from 'vitest';
import { Memory } from '../../src-main/memory/memory.ts';
import { openDesk } from '../support/desk.ts';

const ALL = { left: -100, right: 100, bottom: -100, top: 100 };
const namesOf = (places) => places.map(({ name }) => name);

/** Shelves a metre apart, round the origin, made row by row. */
async function stores(columns: number, rows: number) {
  const memory = new Memory(':memory:');
  onTestFinished(() => memory.close());
  const floorId = memory.floors.ensure('Stores').id;
  const shelves = Array.from({ length: columns * rows }, (_, index) => ({
    ...{ floorId, name: `Shelf ${index}`, description: '', aliases: [], objects: [] },
    ...{ x: (index % columns) - columns / 2, y: Math.floor(index / columns) - rows / 2, yaw: 0 },
    ...{ status: 'active' as const, retiredReason: null },
  }));
  const staged = await memory.batches.stage(shelves);
  memory.journal.record('Test', 'Imported', () => memory.batches.admit(staged));
  const change = (id, changes) =>
    memory.journal.record('Test', 'Changed', () => memory.places.change(id, changes));
  return { memory, floorId, shelves, change };
}

test('a crowded floor is shown by an even spread, and every place by a closer view', async () => {
  const { memory, floorId, shelves, change } = await stores(70, 64);
  change('P1', { flag: 'It may have gone.' });
  const spread = await memory.overview.within(floorId, ALL, 250);
  expect(spread.length).toBeLessThanOrEqual(250);
  expect(spread[0]).toMatchObject({ id: 'P1', doubt: 'It may have gone.' });
  const isNearOne = ({ x, y }) => spread.some((pin) => Math.hypot(pin.x - x, pin.y - y) < 9);
  expect(shelves.filter((shelf) => !isNearOne(shelf))).toEqual([]);

  const moved = await memory.overview.within(floorId, { ...ALL, left: -93, right: 107 }, 250);
  expect(namesOf(moved)).toEqual(namesOf(spread));

  // More than are read in one step, and none is lost or repeated between two.
  const all = await memory.overview.within(floorId, ALL, shelves.length);
  expect(namesOf(all).sort()).toEqual(namesOf(shelves).sort());
  const corner = { left: 33, right: 34, bottom: 31, top: 40 };
  expect(namesOf(await memory.overview.within(floorId, corner, 2))).toEqual([
    'Shelf 4479',
    'Shelf 4478',
  ]);
  expect(await memory.overview.within(floorId, ALL, 1)).toHaveLength(1);
  expect(await memory.overview.extent(floorId)).toEqual({
    left: -35,
    right: 34,
    bottom: -32,
    top: 31,
  });
});

test('long lists keep their order, and leave out what is retired while they are read', async () => {
  const { memory, shelves, change } = await stores(30, 20);
  const reading = memory.places.searchAtLength('shelf', {});
  change('P600', { status: 'retired' });
  expect(namesOf(await reading)).toEqual(namesOf(shelves).slice(0, -1));

  for (const id of ['P5', 'P590', 'P600']) change(id, { flag: 'Moved?' });
  memory.places.markVisited('P590');
  expect((await memory.review.list(5)).map(({ place }) => place.id)).toEqual(['P590', 'P5']);
});

test('nearby places are the nearest that are offered, and namesakes may be of any status', async () => {
  const { memory, floorId, change } = await stores(10, 1);
  const spot = { x: -4.9, y: -0.5 };
  change('P1', { status: 'retired' });
  change('P2', { expiresAt: 1, name: 'Shelf 9' });
  const ids = (places) => places.map(({ id }) => id);
  expect(ids(memory.places.nearest(floorId, spot, 6, 2))).toEqual(['P3', 'P4']);
  expect(ids(memory.places.nearest(floorId, spot, 2, 10))).toEqual(['P3']);
  const named = (name) => ids(memory.places.named(floorId, name, { ...spot, radius: 2 }));
  expect(['shelf 0', 'shelf 1', 'shelf 9'].map(named)).toEqual([['P1'], ['P2'], ['P2']]);
});

test('the API gives the map its places, and says which ticked ones have gone', async () => {
  const { call } = openDesk();
  await call('places.import', {
    text: 'name,x,y\nLift,1,2\nDock,5,3\nDocks,5,3\nBin,9,9',
    floor: 'Lab',
  });
  await call('places.import', { text: 'name,x,y,floor\nRoof,1,1,Top' });
  await call('places.merge', { into: 'P2', ids: ['P3'] });
  await call('places.retire', { id: 'P4' });
  await call('places.retire', { id: 'P5' });
  expect(await call('places.count')).toEqual({ active: 2 });
  expect(await call('places.extent', { floor: 'Lab' })).toEqual({
    left: 1,
    right: 5,
    bottom: 2,
    top: 3,
  });
  expect(await call('places.extent', { floor: 'Top' })).toBeNull();
  expect(await call('places.within', { floor: 'Lab', bounds: ALL })).toEqual(
    await call('places.list'),
  );
  expect(await call('places.within', { floor: 'Lab', bounds: { ...ALL, left: 200 } })).toEqual([]);
  expect(await call('places.some', { ids: ['P4', 'P3', 'P1', 'P99'] })).toMatchObject({
    places: [{ name: 'Bin' }, { name: 'Lift' }],
    gone: ['P3', 'P99'],
  });
});
