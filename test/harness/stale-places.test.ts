import { expect, onTestFinished, test, vi } from 'vitest';
import { describeFeedback, describeObservation } from '../../src-main/navigators/briefing.ts';
import { mapOf } from '../support/desk.ts';
import { openLab, room, scripted, worldOf } from '../support/lab.ts';
import { refurnish } from '../support/months.ts';

const SOFA = { kind: 'sofa', colour: 'red', at: [4.5, 1.5], facing: 180 };
const MOVED = { ...SOFA, at: [2, 4.5], facing: -90 };
const den = (...furniture) => ({
  start: { at: [2, 1.5], facing: 0 },
  walls: [room(0, 0, 5, 5)],
  furniture,
});
const ONE_CAMERA = { cameras: ['front'] };

/** A lab whose robot has found the sofa once, which is P1. */
async function labWithSofa(options = ONE_CAMERA) {
  const lab = await openLab(den(SOFA), options);
  await lab.run('sofa');
  return extended(lab, options);
}

const extended = (lab, options = ONE_CAMERA) =>
  Object.assign(lab, {
    change: async (plan, more = {}) => refurnish(lab, await worldOf(plan), { ...options, ...more }),
    check: async (id = 'P1') =>
      lab.finish(await lab.call('review.check', { id, robotId: lab.robotId })),
    place: (id = 'P1') => lab.call('places.get', { id }),
    doubted: async () => (await lab.call('review.list')).places,
  });

test('a robot says that the sofa has gone, finds it, and goes to the new place next time', async () => {
  const lab = await labWithSofa();
  await lab.change(den(MOVED));
  const task = await lab.run('sofa');
  expect(task.tools).toEqual([
    'navigate_place',
    'look_around',
    'navigate_object',
    'remember_place',
    'stop',
  ]);
  expect(task.steps[0].feedback.message).toMatch(/The red sofa has gone/);
  expect(task).toMatchObject({ status: 'succeeded', reason: expect.stringMatching(/has gone/) });

  const [{ place, now, evidence, uses }, ...others] = await lab.doubted();
  expect(place).toMatchObject({ id: 'P1', status: 'active' });
  expect(place.confidence).toBeLessThan(0.5);
  expect(place.doubt).toMatch(/^The red sofa has gone\. One like it was seen \d\.\d m away/);
  expect(evidence[0]).toMatchObject({ kind: 'missing', robotId: lab.robotId });
  expect([now.length, uses, others]).toEqual([1, 2, []]);

  await lab.change(den(MOVED), { start: { x: 3.5, y: 1.5, yaw: 0 } });
  expect((await lab.run('sofa')).steps).toMatchObject([
    { input: { place: 'P2' } },
    { tool: 'stop' },
  ]);
});

test('with the sofa nowhere in sight it asks, but a place that was chosen is reached', async () => {
  const lab = await labWithSofa();
  await lab.change(den());
  const task = await lab.run('sofa', [{ point: { x: 3, y: 3 } }]);
  expect(task.asked[0].question).toMatch(/"sofa" is no longer where I remember it/);
  const chosen = await lab.run('sofa', [], { placeId: 'P1' });
  expect(chosen).toMatchObject({ status: 'succeeded', tools: ['navigate_place', 'stop'] });
});

test('a detector that misses the sofa for a whole visit derails nothing', async () => {
  const lab = await labWithSofa();
  await lab.change(den(SOFA), { missRate: 1 });
  expect((await lab.run('sofa')).tools).toEqual(['navigate_place', 'stop']);
  expect(await lab.doubted()).toEqual([]);
});

test('not having looked is no evidence, and nor is time', { tags: ['long'] }, async () => {
  const lab = await labWithSofa();
  await lab.change(den(), { robot: 'move-base', cameras: undefined });
  expect((await lab.check()).reason).toMatch(/saw nothing to tell/);

  await lab.change(
    den(
      { kind: 'whiteboard', at: [2.7, 1.5], facing: 180 },
      { kind: 'cabinet', at: [3.7, 1.5], facing: 180 },
    ),
  );
  await lab.call('places.create', { name: 'Here', floor: 'Lab', x: 1.5, y: 1.5 });
  await lab.run('here');
  expect(await lab.place()).toMatchObject({ doubt: null, confidence: expect.closeTo(1, 1) });

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3 * 365 * 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  expect((await lab.place()).confidence).toBeLessThan(0.5);
  expect(await lab.doubted()).toEqual([]);
});

test('a pass is evidence too', async () => {
  const lab = await labWithSofa();
  await lab.call('places.create', { name: 'Middle', floor: 'Lab', x: 2.8, y: 1.5 });
  await lab.change(den());
  await lab.run('middle');
  expect(await lab.doubted()).toMatchObject([
    { place: { id: 'P1' }, now: [{ camera: 'front' }], uses: 1 },
  ]);
});

test('keep, update and a move answer the doubt, and undoing them brings it back', async () => {
  const lab = await labWithSofa();
  await expect(lab.call('review.update', { id: 'P1' })).rejects.toThrow('Send one to check');
  const then = await lab.place();
  await lab.change(den());
  expect(await lab.check()).toMatchObject({
    status: 'succeeded',
    reason: 'The red sofa has gone.',
    tools: ['navigate_place', 'stop'],
  });
  const [{ now }] = await lab.doubted();
  for (const method of ['review.keep', 'review.update', 'places.update']) {
    const { changeId, doubt } = await lab.call(method, {
      id: 'P1',
      ...(method === 'places.update' && { x: 1 }),
    });
    expect([doubt, await lab.doubted()]).toEqual([null, []]);
    await lab.call('journal.undo', { id: changeId });
    expect(await lab.doubted()).toMatchObject([
      { place: { photos: then.photos, objects: ['red sofa'] }, now },
    ]);
  }
  expect(await lab.call('review.update', { id: 'P1' })).toMatchObject({ photos: now, objects: [] });
  await lab.check();
  expect(await lab.doubted()).toEqual([]);
});

test('"now" photos replace each other and can be erased, and a sofa that is put back is trusted', async () => {
  const lab = await labWithSofa();
  const lookAt = async (plan) => {
    await lab.change(plan);
    await lab.check();
    return (await lab.doubted())[0]?.now[0].hash;
  };
  const first = await lookAt(den());
  const second = await lookAt(den({ kind: 'bin', at: [4.7, 2.2] }));
  expect(() => lab.core.photo(first)).toThrow('no such photo');
  await lab.call('photos.erase', { hash: second });
  expect(await lab.doubted()).toMatchObject([{ now: [] }]);
  expect(await lookAt(den(SOFA))).toBeUndefined();
});

test("an operator's place gains landmarks, outlasts a chair, and not the loss of everything", async () => {
  const things = [
    ['chair', 1],
    ['fridge', 1.8],
    ['cabinet', 2.8],
    ['bin', 3.6],
  ].map(([kind, y]) => ({ kind, at: [4.4, y], facing: 180 }));
  const lab = extended(await openLab(den(...things), ONE_CAMERA));
  await lab.call('places.create', { name: 'Kitchen', floor: 'Lab', x: 2.5, y: 2.3 });
  await lab.check();
  await lab.change(den(...things.slice(1)));
  expect((await lab.check()).reason).toMatch(/^Still there/);
  await lab.change(den());
  await lab.check();
  expect((await lab.place()).doubt).toMatch(/^Most of what stood there has gone/);

  await lab.call('review.keep', { id: 'P1' });
  await lab.check();
  expect((await lab.place()).doubt).toBeNull();
});

test.each([
  ['is not doubted while its sofa is on that map', SOFA, null],
  ['is doubted if its sofa has gone', MOVED, expect.stringMatching(/obstacle where it is/)],
])('a place that a new map has a cabinet on %s', async (_, sofa, doubt) => {
  const lab = await labWithSofa();
  const { x, y } = await lab.place();
  await lab.change(den(sofa, { kind: 'cabinet', at: [x, y] }));
  expect(await lab.place()).toMatchObject({ doubt });
});

test('a sign that says something else is stale at once, and one not found after two visits', async () => {
  const signed = (text) => ({
    ...den(),
    signs: text ? [{ text, at: [4.93, 1.5], facing: 180 }] : [],
  });
  const lab = extended(await openLab(signed('Room 625'), ONE_CAMERA));
  await lab.run('room 625');
  await lab.change(signed('Room 700'));
  await lab.check();
  expect((await lab.place()).doubt).toMatch(/now says "Room 700"/);
  await lab.call('review.keep', { id: 'P1' });
  await lab.change(signed());
  await lab.check();
  expect((await lab.place()).doubt).toBeNull();
  await lab.check();
  expect((await lab.place()).doubt).toMatch(/was not found.* 2 times/);
});

test('the place that a merge keeps takes over the landmarks', async () => {
  const lab = await labWithSofa();
  const { x, y } = await lab.place();
  await lab.call('places.create', { name: 'Couch', floor: 'Lab', x, y });
  await lab.call('places.merge', { into: 'P2', ids: ['P1'] });
  await lab.change(den());
  await lab.check('P2');
  expect(await lab.doubted()).toMatchObject([{ place: { id: 'P2' }, uses: 2 }]);
});

test('a check uses no model and obeys Stop, and a model is told of the doubt', async () => {
  const navigator = scripted();
  const lab = extended(await openLab(den(SOFA), { navigator, ...ONE_CAMERA }));
  await lab.call('places.create', { name: 'Sofa', floor: 'Lab', x: 3, y: 1.5 });
  await lab.check();
  await lab.change(den());
  expect(await lab.check()).toMatchObject({ navigatorKind: 'built-in' });
  expect(navigator.seen).toEqual([]);

  navigator.calls.push(['inspect_place', { place: 'P1' }]);
  const { steps } = await lab.run('sofa');
  expect(describeObservation(navigator.seen[0])).toMatch(/IN DOUBT: "The red sofa has gone/);
  expect(describeFeedback(steps[0].feedback)).toMatch(/Found on [\d-]+: "The red sofa has gone/);
  await lab.call('robots.stop');
  await expect(lab.check()).rejects.toThrow('Stop is latched');
});

test('the question says so when the only match is on a floor that no route leads to', async () => {
  const lab = await openLab(den(), ONE_CAMERA);
  await lab.call('floors.import', {
    name: 'Attic',
    map: await mapOf({ walls: [room(0, 0, 9, 3)] }),
  });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Attic', x: 1, y: 1 });
  const { asked } = await lab.run('kiosk', [{ point: { x: 2.5, y: 1.5 } }]);
  expect(asked[0].question).toMatch(/is on Attic, and no remembered route leads there/);
});
