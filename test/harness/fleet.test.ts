import { expect, test } from 'vitest';
import { distance } from '../../src-main/geometry/pose.ts';
import { KIOSK, underWay } from '../support/journeys.ts';
import { eventually, NORTH_GAP, openLab, room, SOUTH_GAP, twoRooms } from '../support/lab.ts';
import { faultyLink } from '../support/proxy.ts';

const line = (...through) => ({ through });
/** Two rooms joined by 6 m of corridor that is too narrow to pass in. */
const DUMBBELL = {
  walls: [
    line(
      [4, 1.6],
      [4, 0],
      [0, 0],
      [0, 4],
      [4, 4],
      [4, 2.4],
      [10, 2.4],
      [10, 4],
      [14, 4],
      [14, 0],
      [10, 0],
      [10, 1.6],
      [4, 1.6],
    ),
  ],
};
const TUBE = { walls: [room(0, 1.6, 10, 2.4)] };
const at = (x, y, yaw = 0) => ({ x, y, yaw });

/** A lab with a robot at each start. `send` gives one of them a place to go to. */
async function fleetAt(plan, [start, ...starts], options = {}) {
  const kind = { robot: 'base', cameras: [], ...options };
  const lab = await openLab(plan, {
    ...kind,
    speed: 6,
    start,
    others: starts.map((start) => ({ ...kind, start })),
  });
  const robots = [{ id: lab.robotId, simulation: lab.simulation }, ...lab.others];
  const send = async (index, { x, y }) => {
    const place = await lab.call('places.create', { name: `Goal ${index}`, floor: 'Lab', x, y });
    return lab.call('tasks.create', {
      robotId: robots[index].id,
      goal: place.name,
      placeId: place.id,
    });
  };
  const collisions = () => robots.reduce((sum, { simulation }) => sum + simulation.collisions, 0);
  return { lab, robots, send, collisions };
}

test.each([
  ['head on in a corridor', DUMBBELL, [at(5, 2), at(9, 2, 3.14)], [at(12.5, 1), at(1.5, 3)], {}],
  [
    'head on in a corridor, led by Nav2',
    DUMBBELL,
    [at(5, 2), at(9, 2, 3.14)],
    [at(12.5, 1), at(1.5, 3)],
    { robot: 'turtlebot' },
  ],
  [
    'from either end of a corridor',
    DUMBBELL,
    [at(1.5, 2), at(12.5, 2, 3.14)],
    [at(12.5, 3), at(1.5, 1)],
    {},
  ],
  [
    'where only the first has room to give way',
    {
      walls: [
        line([4, 1.6], [4, 0], [0, 0], [0, 4], [4, 4], [4, 2.4], [12, 2.4], [12, 1.6], [4, 1.6]),
      ],
    },
    [at(5, 2), at(8, 2, 3.14)],
    [at(11.5, 2), at(1, 1)],
    {},
  ],
  [
    'swapping places in a room, led by move_base',
    { walls: [room(0, 0, 8, 3)] },
    [at(1, 1.5), at(7, 1.5, 3.14)],
    [at(7, 1.5), at(1, 1.5)],
    { robot: 'move-base' },
  ],
  [
    'swapping places in a room',
    { walls: [room(0, 0, 8, 6)] },
    [at(1, 3), at(7, 3, 3.14)],
    [at(7, 3), at(1, 3)],
    {},
  ],
  [
    'three crossing in a room',
    { walls: [room(0, 0, 8, 8)] },
    [at(1, 4), at(7, 4, 3.14), at(4, 1, 1.57)],
    [at(7, 4.5), at(1, 3.5), at(4, 7)],
    {},
  ],
])('robots that meet %s all arrive untouched', async (_, plan, starts, goals, options) => {
  const { lab, robots, send, collisions } = await fleetAt(plan, starts, options);
  const tasks = [];
  for (const [index, goal] of goals.entries()) tasks.push(await send(index, goal));
  for (const [index, task] of tasks.entries()) {
    expect(await lab.finish(task)).toMatchObject({ status: 'succeeded', questions: 0 });
    expect(distance(robots[index].simulation.pose, goals[index])).toBeLessThan(0.6);
  }
  expect(collisions()).toBe(0);
});

test('a deadlock raises one card for both, and nobody claims to have arrived', async () => {
  const { lab, robots, send, collisions } = await fleetAt(TUBE, [at(3, 2), at(7, 2, 3.14)]);
  const tasks = [await send(0, at(9.6, 2)), await send(1, at(0.4, 2))];
  expect(await lab.question()).toMatchObject({
    kind: 'assist',
    question: expect.stringMatching(/^Deadlock/),
    alsoWaiting: [robots[1].id],
  });
  expect(await lab.call('help.list')).toHaveLength(1);
  expect((await lab.call('robots.list')).map(({ traffic }) => traffic)).toEqual([
    'Waiting for Other 1',
    'Waiting for Rover',
  ]);

  await lab.call('robots.stop');
  expect(await lab.call('help.list')).toEqual([]);
  expect(await lab.call('tasks.decisions', tasks[0])).toMatchObject([
    { feedback: { outcome: 'interrupted' } },
  ]);
  expect(collisions()).toBe(0);
});

test('an idle robot in the only way is never moved unasked; its card goes when it does', async () => {
  const { lab, robots, send, collisions } = await fleetAt(DUMBBELL, [at(3, 2), at(7, 2)]);
  const task = await send(0, at(12.5, 1));
  expect((await lab.question()).question).toMatch(/Other 1 is parked in my way/);
  expect(robots[1].simulation.pose).toEqual(at(7, 2));
  await send(1, at(12.5, 3));
  await eventually(async () => (await lab.call('help.list')).length === 0);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(collisions()).toBe(0);
});

test("one robot's answer is another's place at once, even while the first still stands on it", async () => {
  const { lab, robots, collisions } = await fleetAt(
    twoRooms({ openings: [SOUTH_GAP] }),
    [at(4, 1.5), at(3, 3)],
    { publishMap: false },
  );
  await lab.run('kiosk', [{ point: KIOSK }]);
  const task = await lab.call('tasks.create', { robotId: robots[1].id, goal: 'kiosk' });
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(distance(robots[1].simulation.pose, KIOSK)).toBeLessThan(0.55);
  expect(collisions()).toBe(0);
});

test.each([
  ['on either side of', at(9, 1.5, 3.14), at(2, 4)],
  ['queueing for', at(1.5, 1.5), at(10, 1)],
])(
  'two robots %s one door make one card, and one answer sends both through',
  async (_, start, goal) => {
    const plan = twoRooms({ doors: [{ name: 'south', ...SOUTH_GAP, open: false }] });
    const { lab, robots, send, collisions } = await fleetAt(plan, [at(3, 1.5), start]);
    await lab.call('doors.create', { floor: 'Lab', from: { x: 6, y: 1 }, to: { x: 6, y: 2 } });
    const tasks = [await send(0, at(10, 4)), await send(1, goal)];
    const card = await eventually(async () =>
      (await lab.call('help.list')).find(({ alsoWaiting }) => alsoWaiting.length > 0),
    );
    expect(await lab.call('help.list')).toHaveLength(1);
    expect([card.robotId, ...card.alsoWaiting].sort()).toEqual(robots.map(({ id }) => id));
    await lab.call('help.answer', { id: card.id, opened: true });
    for (const task of tasks) expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
    expect(collisions()).toBe(0);
  },
);

test("one robot's lost link and Stop leave another's task alone", async () => {
  const link = faultyLink();
  const { lab, status } = await underWay({
    robot: 'base',
    through: link.to,
    speed: 6,
    others: [{ robot: 'base', start: at(2, 6) }],
  });
  const task = await lab.call('tasks.create', { robotId: lab.others[0].id, goal: 'kiosk' });
  link.cut();
  await lab.call('robots.stop', { robotId: lab.robotId });
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(await status()).toBe('paused');
});

test('below its battery level a robot finishes its task, and then takes none but to go and charge', async () => {
  const { lab, task } = await underWay({
    plan: twoRooms({ openings: [NORTH_GAP] }),
    robot: 'base',
    speed: 8,
  });
  const queued = await lab.begin('kiosk');
  lab.simulation.battery = 12;
  await lab.robotIs(({ battery }) => battery?.isLow);
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(await lab.finish(queued)).toMatchObject({
    status: 'paused',
    reason: expect.stringContaining('below 15%'),
  });

  const charger = await lab.call('places.create', {
    name: 'Charging dock',
    floor: 'Lab',
    x: 9,
    y: 3,
  });
  await expect(lab.begin('kiosk')).rejects.toThrow(
    `its charging place, ${charger.id} "Charging dock"`,
  );
  expect(await lab.run('Go to the charging dock')).toMatchObject({
    status: 'succeeded',
  });
  await lab.call('robots.update', { id: lab.robotId, lowBattery: 5 });
  expect(await lab.run('kiosk')).toMatchObject({ status: 'succeeded' });
});
