import { expect, onTestFinished, test, vi } from 'vitest';
import { HOME } from '../support/journeys.ts';
import { eventually, openLab, scripted, SOUTH_GAP, twoRooms } from '../support/lab.ts';

const plan = twoRooms({ openings: [SOUTH_GAP] });
const SPOT = { x: 4, y: 5 };
const HOUR = 3_600_000;
const asking = (kind, question) => ['ask', { kind, question }];
const WAY = asking('direction', 'Which way is the kiosk?');

/** Only the calendar moves. */
function passHours(hours) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * HOUR });
  onTestFinished(() => vi.useRealTimers());
}

/** `ask` runs a task that puts one question, and gives it this answer if it reaches the queue. */
async function askingLab() {
  const navigator = scripted();
  const lab = await openLab(plan, { navigator, robot: 'base' });
  const ask = (goal, call, ...answers) => {
    navigator.calls.push(...(Array.isArray(call[0]) ? call : [call]));
    return lab.run(goal, answers);
  };
  return { lab, navigator, ask };
}

test('a repeat of a settled question never reaches the queue, and the operator sees the reuse', async () => {
  const { lab, ask } = await askingLab();
  await ask('kiosk', WAY, { text: 'By the window', point: SPOT, author: 'Day shift' });
  await lab.restart();
  const repeat = await ask('Go to the kiosk', [
    ['move', { direction: 'forward', repeat: 8 }],
    asking('direction', 'Where can I find a kiosk?'),
  ]);
  expect(repeat).toMatchObject({ questions: 0, asked: [] });
  expect(repeat.steps[1].feedback).toMatchObject({
    answer: 'By the window',
    pointed: 'map',
    reused: 'Q1',
  });
  const [request] = await lab.call('dialogue.list');
  expect(request).toMatchObject({
    answer: { author: 'Day shift', life: 'lasting' },
    pose: HOME,
    reuseCount: 1,
  });
  expect(request.reuses).toContainEqual(
    expect.objectContaining({ taskId: repeat.id, how: 'repeat' }),
  );
});

test.each([
  ['another goal', 'printer', asking('direction', 'Which way is the printer?')],
  ['something else on the way', 'kiosk', asking('direction', 'Where are the stairs?')],
  ['whether it has arrived', 'kiosk', asking('target', 'Is this the kiosk?')],
])('a question about %s is no repeat', async (_, goal, call) => {
  const { ask } = await askingLab();
  await ask('kiosk', WAY, { point: SPOT });
  expect((await ask(goal, call, 'Over there')).asked).toHaveLength(1);
});

test('an answer that did not help is not given twice to one task', async () => {
  const { ask } = await askingLab();
  await ask('kiosk', WAY, { point: SPOT });
  expect(await ask('kiosk', [WAY, WAY], 'Further on')).toMatchObject({
    questions: 1,
    decisions: 3,
  });
});

test.each([
  ['a door', asking('door', 'Could you open the door?'), { opened: true, life: 'lasting' }],
  ['arriving', asking('target', 'Am I at the kiosk?'), { text: 'yes', life: 'lasting' }],
  ['the way, if the operator says so', WAY, { point: SPOT, life: 'once' }],
])('an answer about %s is for this once', async (_, call, answer) => {
  const { lab, ask, navigator } = await askingLab();
  await ask('kiosk', call, answer);
  expect(await lab.call('dialogue.list')).toMatchObject([{ answer: { life: 'once' } }]);
  navigator.seen.length = 0;
  expect((await ask('kiosk', call, answer)).asked).toHaveLength(1);
  expect(navigator.seen[0].answers).toEqual([]);
});

test('an answer until a time serves until then, as does its place, which then goes to review', async () => {
  const lab = await openLab(plan, { robot: 'base' });
  const task = await lab.begin('poster stand');
  const { id } = await lab.question();
  await expect(lab.call('help.answer', { id, point: SPOT, until: 5 })).rejects.toThrow(
    'a time to come',
  );
  await lab.finish(task, [{ point: SPOT, until: Date.now() + 2 * HOUR }]);
  expect(await lab.run('poster stand')).toMatchObject({ questions: 0 });

  passHours(3);
  expect((await lab.call('review.list')).places).toMatchObject([
    { place: { status: 'active', doubt: expect.stringContaining('run out') } },
  ]);
  expect(await lab.run('poster stand', [{ point: SPOT }])).toMatchObject({
    status: 'succeeded',
    questions: 1,
  });
  expect(await lab.call('places.list')).toMatchObject([{ expiresAt: null, doubt: null }]);
});

test('directions from the memory are followed as they were meant, by a robot that faces another way', async () => {
  const lab = await openLab(plan, { robot: 'base' });
  const home = await lab.call('places.create', {
    name: 'Home',
    floor: 'Lab',
    ...HOME,
    yaw: Math.PI,
  });
  const first = await lab.begin('kiosk');
  await lab.call('help.answer', { id: (await lab.question()).id, text: 'left, then 4 m' });
  await eventually(async () => (await lab.call('help.list'))[0]?.kind === 'target');
  const told = lab.simulation.pose;
  await lab.call('tasks.cancel', first);
  await lab.run('home', [], { placeId: home.id });

  expect(await lab.run('kiosk', ['yes'])).toMatchObject({
    status: 'succeeded',
    asked: [{ kind: 'target' }],
  });
  expect(lab.awayFrom(told)).toBeLessThan(0.3);
});

test('answers that contradict each other go to review, and neither is reused until one is retracted', async () => {
  const { lab, ask } = await askingLab();
  await ask('kiosk', WAY, { point: SPOT });
  await ask('kiosk', [WAY, WAY], { point: { x: 10, y: 2 } });
  expect((await lab.call('review.list')).contradictions).toMatchObject([
    { earlier: { id: 'Q1', contradicts: ['Q2'] }, later: { id: 'Q2' } },
  ]);
  expect((await ask('kiosk', WAY, "I don't know")).asked).toHaveLength(1);

  const { changeId } = await lab.call('answers.reconcile', { earlier: 'Q1', later: 'Q2' });
  expect((await lab.call('review.list')).contradictions).toEqual([]);
  await lab.call('journal.undo', { id: changeId });
  await lab.call('answers.retract', { id: 'Q2' });
  expect((await lab.call('review.list')).contradictions).toEqual([]);
  expect((await ask('kiosk', WAY)).steps[0].feedback.reused).toBe('Q1');
});

test('retracting an answer lists what relied on it, and undoes it all as one change', async () => {
  const lab = await openLab(plan, { robot: 'base' });
  const first = await lab.run('kiosk', [{ point: SPOT }]);
  const second = await lab.run('kiosk');
  const reliance = {
    places: [{ id: 'P1' }],
    otherPlaces: [],
    tasks: [{ id: first.id }, { id: second.id }],
  };
  expect(await lab.call('answers.reliance', { id: 'Q1' })).toMatchObject(reliance);

  const retraction = await lab.call('answers.retract', { id: 'Q1', reason: 'That is the shop' });
  expect(retraction.places).toMatchObject([
    { status: 'retired', retiredReason: expect.stringContaining('That is the shop') },
  ]);
  const third = await lab.begin('kiosk');
  expect(await lab.question()).toMatchObject({ kind: 'direction' });
  await lab.call('tasks.cancel', third);

  await lab.call('journal.undo', { id: retraction.changeId });
  expect(await lab.call('places.get', { id: 'P1' })).toMatchObject({
    status: 'active',
    dialogue: [{ retraction: null }],
  });
});

test('a robot that is acting on an answer halts when that is retracted, and asks again', async () => {
  const lab = await openLab(plan, { robot: 'base', speed: 6 });
  const task = await lab.begin('kiosk');
  await lab.call('help.answer', { id: (await lab.question()).id, point: { x: 10, y: 6 } });
  await eventually(() => lab.awayFrom(HOME) > 0.5);
  expect((await lab.call('answers.retract', { id: 'Q1' })).tasks).toMatchObject([
    { status: 'paused' },
  ]);
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task, [{ point: { x: 2, y: 3 } }])).toMatchObject({
    status: 'succeeded',
    questions: 2,
  });
  expect(await lab.call('places.get', { id: 'P1' })).toMatchObject({
    x: expect.closeTo(2, 1),
    dialogue: [{ id: 'Q2' }],
  });
});
