import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expectStill, HOME, KIOSK, underWay } from '../support/journeys.ts';
import { eventually, NORTH_GAP, openLab, scripted, twoRooms } from '../support/lab.ts';

const plan = twoRooms({ openings: [NORTH_GAP] });

test('Stop halts the robot and latches, also across a restart; only release and resume go on', async () => {
  const { lab, task, status } = await underWay();
  const next = await lab.begin('kiosk');
  await lab.call('robots.stop');
  expect(await lab.call('tasks.list')).toMatchObject([
    { status: 'paused' },
    { status: 'paused', reason: 'Stop was pressed.' },
  ]);
  await expectStill(lab);

  await lab.restart();
  expect(await lab.robot()).toMatchObject({ stopped: true });
  await expect(lab.call('tasks.resume', task)).rejects.toMatchObject({ code: 'stopped' });
  await expect(lab.begin('kiosk')).rejects.toMatchObject({ code: 'stopped' });

  await lab.call('robots.release', { robotId: lab.robotId });
  await expectStill(lab);
  expect(await status()).toBe('paused');
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task)).toMatchObject({
    status: 'succeeded',
    steps: { 0: { feedback: { outcome: 'interrupted' } } },
  });
  expect((await lab.call('tasks.get', next)).status).toBe('paused');
});

test('a misspelt field releases no robot', async () => {
  const lab = await openLab(plan);
  await lab.call('robots.stop');
  await expect(lab.call('robots.release', { robot: 'R2' })).rejects.toMatchObject({
    code: 'invalid_input',
  });
});

test('"yes, you are there" counts also after a restart', async () => {
  const lab = await openLab(plan);
  const task = await lab.begin('kiosk');
  await lab.call('help.answer', { id: (await lab.question()).id, text: 'straight on 1 m' });
  await lab.question();
  await lab.restart();
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task, ['yes'])).toMatchObject({ status: 'succeeded', questions: 2 });
});

test('a point given with the answer about a door never becomes the goal', async () => {
  const lab = await openLab(twoRooms({ doors: [{ name: 'door', ...NORTH_GAP, open: false }] }));
  const task = await lab.begin('kiosk');
  await lab.call('help.answer', { id: (await lab.question()).id, point: KIOSK });
  const { id } = await lab.question();
  await lab.restart();
  await lab.call('help.answer', { id, opened: true, point: { x: 5, y: 7 } });
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
});

test('a simulator far faster than the console makes the robot neither stall nor stick', async () => {
  const navigator = scripted(
    ['move', { direction: 'forward', repeat: 4 }],
    ['navigate_place', { place: 'P1' }],
  );
  const lab = await openLab(plan, { navigator, speed: 500 });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const { steps } = await lab.run('kiosk');
  expect(steps.map(({ feedback }) => feedback.outcome)).toEqual(['arrived', 'arrived', 'done']);
  expect(Math.abs(steps[1].pose.x - HOME.x - 1)).toBeLessThan(0.05);
  expect(steps[1].pose.yaw).toBeCloseTo(0, 1);
  expect(lab.simulation.collisions).toBe(0);
});

test('cancelling halts the robot for good', async () => {
  const { lab, task } = await underWay();
  expect(await lab.call('tasks.cancel', task)).toMatchObject({ status: 'cancelled' });
  await expectStill(lab);
  await expect(lab.call('tasks.resume', task)).rejects.toMatchObject({ code: 'conflict' });
});

test('after a restart a journey is interrupted, nothing moves, and resume_navigation finishes it', async () => {
  const navigator = scripted(['navigate_place', { place: 'P1' }], ['resume_navigation', {}]);
  const { lab, task, status } = await underWay({ navigator });
  await lab.restart();
  expect(await status()).toBe('interrupted');
  await expectStill(lab);
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(navigator.seen[1].unfinishedJourney).toBe('"Kiosk"');
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
});

test('an open question survives a restart as the same question', async () => {
  const lab = await openLab(plan);
  const task = await lab.begin('kiosk');
  const { id } = await lab.question();
  expect(await lab.call('tasks.get', task)).toMatchObject({ status: 'waiting', questions: 1 });
  await lab.restart();
  expect(await lab.call('help.list')).toEqual([]);

  await lab.call('tasks.resume', task);
  const done = await lab.finish(task, [{ point: KIOSK }]);
  expect(done).toMatchObject({ status: 'succeeded', questions: 1, asked: [{ id }] });
});

test('answering an interrupted question moves nothing until the task is resumed', async () => {
  const lab = await openLab(plan);
  const task = await lab.begin('kiosk');
  const { id } = await lab.question();
  await lab.restart();
  await lab.call('help.answer', { id, point: KIOSK });
  await expect(lab.call('help.answer', { id, text: 'No, there' })).rejects.toMatchObject({
    code: 'conflict',
  });
  await sleep(100);
  expect(await lab.call('tasks.get', task)).toMatchObject({ status: 'interrupted' });
  expect(lab.awayFrom(HOME)).toBe(0);

  await lab.call('tasks.resume', task);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded', questions: 1 });
});

test('a task stopped on its way to a pointed spot goes on without asking again', async () => {
  const lab = await openLab(plan);
  const task = await lab.begin('kiosk');
  await lab.call('help.answer', { id: (await lab.question()).id, point: KIOSK });
  await eventually(() => lab.awayFrom(HOME) > 0.5);
  await lab.restart();
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded', questions: 1 });
  expect(await lab.call('places.list')).toMatchObject([{ name: 'kiosk' }]);
});

test("cancelling withdraws a task's question, and the next task starts", async () => {
  const lab = await openLab(plan);
  const first = await lab.begin('kiosk');
  const second = await lab.begin('canteen');
  const { id } = await lab.question();
  expect(second.status).toBe('queued');
  await lab.call('tasks.cancel', first);
  await expect(lab.call('help.answer', { id, text: 'left' })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(await lab.question()).toMatchObject({ taskId: second.id });
  expect(await lab.call('dialogue.list')).toMatchObject([{ id, status: 'withdrawn' }]);
});

test('clients get a snapshot, then numbered changes that never pile up', async () => {
  const lab = await openLab(plan);
  const events = lab.core.events(new AbortController().signal)[Symbol.asyncIterator]();
  expect((await events.next()).value).toMatchObject({
    type: 'snapshot',
    number: 0,
    state: { tasks: [] },
  });

  await lab.run('kiosk', [{ point: KIOSK }]);
  const changed = (await events.next()).value;
  expect(changed).toMatchObject({
    type: 'changed',
    number: 1,
    state: { tasks: [{ status: 'succeeded' }], help: [] },
  });
  expect(changed.topics).toEqual(expect.arrayContaining(['places', 'dialogue', 'decisions']));
  const [telemetry] = (await events.next()).value.robots;
  expect(telemetry.pose.x).toBeCloseTo(KIOSK.x, 1);
  expect(telemetry.trail.length).toBeGreaterThan(40);
});
