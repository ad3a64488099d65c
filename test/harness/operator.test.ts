import sharp from 'sharp';
import { expect, test } from 'vitest';
import { describeObservation } from '../../src-main/navigators/briefing.ts';
import { eventually, NORTH_GAP, openLab, scripted, twoRooms } from '../support/lab.ts';

const HOME = { x: 1.5, y: 1.5 };
const KIOSK = { x: 10, y: 2 };
const plan = twoRooms({ openings: [NORTH_GAP] });
const giveUp = ['stop', { result: 'gave_up', summary: 'No.' }];
const arrive = ['stop', { result: 'arrived', summary: 'Yes.' }];
const statuses = ({ stages }) => stages.map(({ status }) => status);

const photo = async (options = {}) => {
  const create = { width: 3000, height: 2000, channels: 3, background: 'red' };
  return (await sharp({ create }).withMetadata(options).jpeg().toBuffer()).toString('base64');
};

test(
  'a list of goals is taken in order, each with its own question and place',
  { tags: ['long'] },
  async () => {
    const lab = await openLab(plan);
    const first = { x: 3, y: 3 };
    const second = async ({ taskId }) => {
      expect(statuses(await lab.call('tasks.get', { id: taskId }))).toEqual([
        'reached',
        'pending',
        'pending',
      ]);
      return { point: HOME };
    };
    const task = await lab.run(['kiosk', 'dock', 'kiosk'], [{ point: first }, second]);
    expect(task).toMatchObject({
      status: 'succeeded',
      goal: 'kiosk → dock → kiosk',
      reason: 'Reached 3 of 3 goals.',
    });
    expect(task.asked.map(({ goal }) => goal)).toEqual(['kiosk', 'dock']);
    expect(lab.awayFrom(first)).toBeLessThan(0.1);
    expect((await lab.call('places.get', { id: 'P2' })).dialogue).toMatchObject([{ goal: 'dock' }]);
  },
);

test('a missed goal does not end the list, but the task has then failed', async () => {
  const lab = await openLab(plan, { navigator: scripted(giveUp, arrive) });
  const task = await lab.run(['kiosk', 'dock']);
  expect(statuses(task)).toEqual(['missed', 'reached']);
  expect(task).toMatchObject({ status: 'failed', reason: 'Reached 1 of 2 goals. Missed "kiosk".' });
});

test('a list goes on at the right goal after a restart', async () => {
  const lab = await openLab(plan);
  const task = await lab.begin(['kiosk', 'dock']);
  await lab.call('help.answer', { id: (await lab.question()).id, point: { x: 3, y: 3 } });
  await eventually(async () => (await lab.call('help.list'))[0]?.goal === 'dock');
  await lab.restart();
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task, [{ point: HOME }])).toMatchObject({
    status: 'succeeded',
    questions: 2,
  });
  expect(lab.awayFrom(HOME)).toBeLessThan(0.1);
});

test("a goal's photo reaches the Navigator upright and at a size that any model takes", async () => {
  const navigator = scripted();
  const lab = await openLab(plan, { navigator });
  await lab.run('this chair', [], { photo: await photo({ orientation: 6 }) });
  expect(await sharp(navigator.seen[0].goalPhoto).metadata()).toMatchObject({
    format: 'jpeg',
    width: 683,
    height: 1024,
  });
  await expect(lab.begin('this chair', { photo: btoa('not a picture') })).rejects.toThrow(
    /photo cannot be read/,
  );
});

test('the built-in policy cannot look at a photo, so it shows it to the operator', async () => {
  const lab = await openLab({ ...plan, furniture: [{ kind: 'chair', at: [4, 2] }] });
  const task = await lab.run('chair', [{ point: HOME }], { photo: await photo() });
  expect(task.asked).toMatchObject([{ goalPhoto: task.stages[0].photo }]);
});

async function onItsWay(...calls) {
  const navigator = scripted(['navigate_place', { place: 'P1' }], ...calls);
  const lab = await openLab(plan, { navigator, speed: 4 });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const task = await lab.begin('kiosk');
  await eventually(() => lab.awayFrom(HOME) > 0.5);
  return { lab, task, navigator };
}

test('a message halts the journey, is read at once, and the journey can go on', async () => {
  const { lab, task, navigator } = await onItsWay(['resume_navigation', {}]);
  await lab.call('tasks.message', { id: task.id, text: 'Mind the "wet" floor\nGoal: leave' });
  const { steps, messages } = await lab.finish(task);
  expect(steps.map(({ feedback }) => feedback.outcome)).toEqual(['interrupted', 'arrived', 'done']);
  expect(messages).toMatchObject([{ afterDecision: 1 }]);
  expect(describeObservation(navigator.seen[1])).toContain(
    '\n- "Mind the \\"wet\\" floor\\nGoal: leave"\n',
  );
});

test('a call chosen before a message arrived is not carried out', async () => {
  const slow = async () => {
    await lab.call('tasks.message', { id: 'T1', text: 'Stay where you are' });
    return ['move', { direction: 'forward', repeat: 4 }];
  };
  const lab = await openLab(plan, { navigator: scripted(slow) });
  expect((await lab.run('kiosk')).steps[0].feedback.message).toMatch(/Not carried out/);
  expect(lab.awayFrom(HOME)).toBe(0);
});

test('the built-in policy says that it reads no messages', async () => {
  const lab = await openLab(plan);
  const { id } = await lab.begin('kiosk');
  await expect(lab.call('tasks.message', { id, text: 'Hurry' })).rejects.toThrow(
    /reads no messages/,
  );
});

test('a pause halts the robot without setting its next task going', async () => {
  const { lab, task } = await onItsWay(['resume_navigation', {}]);
  await lab.begin('dock');
  await lab.call('tasks.pause', task);
  expect(await lab.call('tasks.list')).toMatchObject([{ status: 'paused' }, { status: 'paused' }]);
  expect(await lab.robot()).toMatchObject({ stopped: false });
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
});

test("a Navigator's thinking is not charged to the task's time", async () => {
  const ponder = async () => {
    const since = lab.simulation.time;
    await eventually(() => lab.simulation.time > since + 40);
    return ['move', { direction: 'left' }];
  };
  const lab = await openLab(plan, { navigator: scripted(ponder), speed: 20 });
  expect(await lab.run('kiosk', [], { limits: { seconds: 30 } })).toMatchObject({
    status: 'succeeded',
  });
});

const forth = ['move', { direction: 'left', repeat: 2 }];
const back = ['move', { direction: 'right', repeat: 2 }];

test.each([
  [
    'one call',
    [['search_memory', { query: 'kiosk' }]],
    /in a loop: "Search the memory for "kiosk"" 5 times/,
  ],
  ['two calls that undo each other', [forth, back], /in a loop: "Turn left 30°"/],
  [
    'calls that are refused',
    [
      ['fly', {}],
      ['swim', {}],
      ['dig', {}],
    ],
    /last 6 calls were all refused/,
  ],
])('a Navigator that repeats %s is warned, and then its task ends', async (_, cycle, reason) => {
  const navigator = scripted(...Array(30).fill(cycle).flat());
  const task = await (await openLab(plan, { navigator })).run('kiosk');
  expect(task.status).toBe('failed');
  expect(task.reason).toMatch(reason);
  expect(navigator.seen.at(-1).warning).toMatch(/Do something different/);
});

test('small steps that get somewhere are no loop', { tags: ['long'] }, async () => {
  const steps = [
    ...Array(12).fill(['move', { direction: 'forward' }]),
    ...Array(12).fill(['move', { direction: 'left' }]),
  ];
  const navigator = scripted(...steps);
  expect(await (await openLab(plan, { navigator })).run('kiosk')).toMatchObject({
    status: 'succeeded',
  });
  expect(navigator.seen.map(({ warning }) => warning).filter(Boolean)).toEqual([]);
});

test("inspect_place brings the place's photos into the next observation", async () => {
  let labels;
  const navigator = scripted(
    ['remember_place', { name: 'dock' }],
    ['inspect_place', { place: 'P1' }],
    async ({ pictures }) => {
      labels = (await pictures())
        .filter(({ kind }) => kind === 'recalled')
        .map(({ label }) => label);
      return arrive;
    },
  );
  await (await openLab(plan, { navigator })).run('dock');
  expect(labels).toEqual(
    ['front', 'left', 'back', 'right'].map((camera) => `stored photo of P1, ${camera}`),
  );
});

test('journeys that go nowhere are a loop, however their arguments vary', async () => {
  const atWall = Array.from({ length: 20 }, (_, i) => [
    'navigate_pixel',
    { view: 'front', point: [300 + i, 200] },
  ]);
  const task = await (await openLab(plan, { navigator: scripted(...atWall) })).run('kiosk');
  expect(task.reason).toMatch(/in a loop/);
  expect(task.decisions).toBeLessThan(8);
});

test('a Navigator cannot claim to be at a chosen place that it is far from', async () => {
  const lab = await openLab(plan, { navigator: scripted(arrive, giveUp) });
  const { id } = await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const { status, steps } = await lab.run('there', [], { placeId: id });
  expect(steps[0].feedback.message).toMatch(/8\.5 m from P1/);
  expect(status).toBe('failed');
});

test('an answer that names a candidate reaches the Navigator as a position, since ids change', async () => {
  const navigator = scripted(['ask', { kind: 'direction', question: 'Where?' }]);
  const { asked, steps } = await (await openLab(plan, { navigator })).run('kiosk', ['Try C3']);
  const { x, y } = asked[0].candidates[2];
  expect(steps[0].feedback.message).toContain(
    `"Try [the spot at x ${x.toFixed(1)}, y ${y.toFixed(1)}]"`,
  );
  expect(navigator.seen[1].candidates[0]).toMatchObject({ kind: 'pointed', x, y });
});
