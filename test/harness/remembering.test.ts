import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { cellAt } from '../../src-main/geometry/grid.ts';
import { NORTH_GAP, openLab, scripted, twoRooms } from '../support/lab.ts';

const KIOSK = { x: 10, y: 2 };
const HOME = { x: 1.5, y: 1.5 };
const plan = twoRooms({ openings: [NORTH_GAP] });

describe.each([
  ['with a published map', true],
  ['with no map but its own', false],
])('a robot %s', (_, publishMap) => {
  test('asks once, and after a restart goes straight there until the place is retired', async () => {
    const lab = await openLab(plan, { publishMap });
    const first = await lab.run('Please go to the zebra kiosk.', [{ point: KIOSK }]);
    expect(first).toMatchObject({ status: 'succeeded', questions: 1 });
    expect(lab.awayFrom(KIOSK)).toBeLessThan(0.05);
    const [place, ...others] = await lab.call('places.list');
    expect(place).toMatchObject({ name: 'zebra kiosk', floor: 'Lab', status: 'active' });
    expect(others).toEqual([]);

    await lab.run('home', [{ point: HOME }]);
    await lab.restart();
    const again = await lab.run('find the Zebra Kiosk');
    expect(again).toMatchObject({ status: 'succeeded', tools: ['navigate_place', 'stop'] });
    expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
    expect(again.steps[0].feedback.travelled).toBeLessThan(15);

    await lab.call('places.retire', { id: place.id });
    expect(await lab.run('zebra kiosk', [{ point: HOME }])).toMatchObject({ questions: 1 });
    expect(lab.simulation.collisions).toBe(0);
  });
});

test('the map grows from depth', async () => {
  const lab = await openLab(plan, { publishMap: false });
  const [{ id }] = await lab.call('floors.list');
  expect(await lab.call('floors.map', { id })).toBeNull();
  await lab.run('kiosk', [{ point: KIOSK }]);
  const map = unpackGrid(await lab.call('floors.map', { id }));
  const at = (x, y) => map.cells[cellAt(map, { x, y })];
  expect([at(3, 3), at(6, 6.9), at(9, 4)]).toEqual([0, 0, 0]);
  expect([at(5.94, 4), at(11.94, 2)]).toEqual([100, 100]);
  expect(at(13, 2)).toBe(-1);
});

test('a place keeps its photos, objects, dialogue, map crop and route', async () => {
  const lab = await openLab({
    ...plan,
    furniture: [{ kind: 'chair', colour: 'red', at: [11.2, 2] }],
  });
  await lab.run('kiosk', [{ text: 'by the red chair', point: KIOSK }]);
  const [{ id }] = await lab.call('places.list');
  const place = await lab.call('places.get', { id });

  expect(place.photos.map(({ camera }) => camera)).toEqual(['front', 'left', 'back', 'right']);
  expect(await sharp(lab.core.photo(place.photos[0].hash)).metadata()).toMatchObject({
    format: 'jpeg',
    width: 640,
  });
  expect(place.objects).toEqual(['red chair']);
  expect(place.dialogue).toMatchObject([
    { kind: 'direction', answer: { text: 'by the red chair' }, places: [{ id }] },
  ]);
  const crop = unpackGrid(place.crop);
  expect(crop.cells[cellAt(crop, { x: 12, y: 2 })]).toBe(100);
  expect(place.routes).toMatchObject([
    { arrived: true, points: { 0: { ...HOME, floor: 'Lab', z: 0 } } },
  ]);
  expect(place.visitedAt).toBeGreaterThan(0);
});

test(
  'signs and lone objects passed on the way become places, and a retired one stays retired',
  { tags: ['long'] },
  async () => {
    const lab = await openLab({
      ...plan,
      signs: [{ text: 'Archive', at: [4, 7.94], facing: -90 }],
      furniture: [
        { kind: 'printer', at: [8, 7.5], facing: -90 },
        { kind: 'chair', at: [8, 0.6] },
      ],
    });
    await lab.run('kiosk', [{ point: KIOSK }]);
    const places = await lab.call('places.list');
    expect(places.map(({ name }) => name).sort()).toEqual(['Archive', 'kiosk', 'printer']);
    const archive = places.find(({ name }) => name === 'Archive');
    expect(archive).toMatchObject({ origin: 'landmark', photos: { length: 1 } });
    expect((await lab.call('places.get', { id: archive.id })).dialogue).toEqual([]);

    expect(await lab.run('go to the archive')).toMatchObject({ status: 'succeeded', questions: 0 });
    expect(lab.awayFrom({ x: 4, y: 7.94 })).toBeLessThan(1);

    await lab.call('places.retire', { id: archive.id });
    await lab.run('kiosk');
    expect(await lab.call('places.search', { text: 'archive' })).toEqual([]);
  },
);

test("all new landmarks can be remembered at once: look-alikes apart, and the goal's own not twice", async () => {
  const shelves = [3, 6].map((y) => ({ kind: 'bookshelf', at: [0.3, y] }));
  const furniture = [
    ...shelves,
    { kind: 'fridge', at: [5.5, 1.5], facing: 180 },
    { kind: 'sofa', at: [6.6, 1.5] },
  ];
  const toFridge = ({ detections }) => [
    'navigate_object',
    { detection: detections.find(({ kind }) => kind === 'fridge').id },
  ];
  const navigator = scripted(toFridge, [
    'remember_place',
    { name: 'big fridge', allNewLandmarks: true },
  ]);
  const lab = await openLab({ ...plan, start: { at: [2, 4] }, furniture }, { navigator });
  const { steps } = await lab.run('fridge');
  expect(steps[1].feedback.message).toMatch(/There is a place already for D\d/);
  const places = await lab.call('places.list');
  expect(places.map(({ name }) => name)).toEqual(['bookshelf', 'bookshelf', 'big fridge']);
  expect(places[2].objects).toEqual(['white fridge']);
});

test('retiring a place withholds it and its answers from Navigators; restoring returns them', async () => {
  const finish = ['stop', { result: 'arrived', summary: 'Done.' }];
  const navigator = scripted(
    ['ask', { kind: 'direction', question: 'Where is the kiosk?' }],
    ['remember_place', { name: 'kiosk' }],
    finish,
    ['inspect_place', { place: 'P1' }],
    ['navigate_place', { place: 'P1' }],
    ['search_memory', { query: '' }],
    finish,
    ['inspect_place', { place: 'P1' }],
  );
  const lab = await openLab(plan, { navigator });
  await lab.run('kiosk', ['Right where you stand']);

  await lab.call('places.retire', { id: 'P1' });
  const { steps } = await lab.run('kiosk');
  expect(steps.map(({ feedback }) => feedback.outcome)).toEqual([
    'refused',
    'refused',
    'done',
    'done',
  ]);
  expect(steps[2].feedback.places).toEqual([]);
  expect(navigator.seen.at(-1)).toMatchObject({
    matchingPlaces: [],
    nearbyPlaces: [],
    answers: [],
  });

  await lab.call('places.restore', { id: 'P1' });
  const restored = await lab.run('kiosk');
  expect(restored.steps[0].feedback.dialogue).toEqual([
    { question: 'Where is the kiosk?', answer: 'Right where you stand' },
  ]);
  expect(navigator.seen.at(-1)).toMatchObject({
    matchingPlaces: [{ id: 'P1' }],
    nearbyPlaces: [{ id: 'P1' }],
    answers: [{ answer: 'Right where you stand', placeIds: ['P1'] }],
  });
});

test("remembering a spot again updates its place, but never an operator's words", async () => {
  const navigator = scripted(
    ['remember_place', { name: 'Dock', description: 'First' }],
    ['remember_place', { name: 'dock', description: 'Second' }],
    ['remember_place', { place: 'P1', name: 'Renamed' }],
    ['remember_place', { place: 'P2' }],
  );
  const lab = await openLab(plan, { navigator });
  await lab.call('places.create', { name: 'Mine', floor: 'Lab', ...HOME });
  await lab.call('places.create', { name: 'Far', floor: 'Lab', ...KIOSK });
  const { steps } = await lab.run('tidy up');
  expect(steps[3].feedback).toMatchObject({
    outcome: 'refused',
    message: expect.stringMatching(/somewhere else/),
  });
  expect(await lab.call('places.list')).toMatchObject([
    { name: 'dock', description: 'Second' },
    { name: 'Far', photos: [] },
    { name: 'Mine', photos: { length: 4 } },
  ]);
});

test('a place that is retired on the way is not driven to', async () => {
  const lab = await openLab(plan);
  const { id } = await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const task = await lab.begin('that one', { placeId: id });
  await expect
    .poll(() => lab.awayFrom(HOME), { interval: 2, timeout: 60_000 })
    .toBeGreaterThan(0.5);
  await lab.call('places.retire', { id });
  expect(await lab.finish(task)).toMatchObject({
    status: 'failed',
    reason: '"Kiosk" has been retired.',
  });
  expect(lab.awayFrom(KIOSK)).toBeGreaterThan(3);
});
