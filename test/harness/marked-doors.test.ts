import { expect, test } from 'vitest';
import { eventually, openLab, SOUTH_GAP, twoRooms } from '../support/lab.ts';

const BEYOND = { x: 9, y: 1.5 };
const plan = (fields = {}) =>
  twoRooms({ doors: [{ name: 'south', ...SOUTH_GAP, open: false, ...fields }] });
const roughly = { floor: 'Lab', from: { x: 6.15, y: 0.9 }, to: { x: 6.1, y: 2.15 } };
const opened = { text: 'I opened it', opened: true };

test.each([
  ['base', true],
  ['base', false],
  ['turtlebot', true],
])(
  'the robot %s, which knows no door by sight, asks at one that is roughly marked (map: %s)',
  async (robot, publishMap) => {
    const lab = await openLab(plan(), { robot, publishMap });
    const door = await lab.call('doors.create', roughly);
    const task = await lab.run('kiosk', [{ point: BEYOND }, opened]);
    expect(task).toMatchObject({
      status: 'succeeded',
      asked: [{}, { kind: 'door', doorId: door.id }],
    });
    expect(lab.awayFrom(BEYOND)).toBeLessThan(0.1);
    expect(lab.simulation.collisions).toBe(0);
  },
);

test('a blocked doorway is suggested as a door, and counts as one once accepted', async () => {
  const lab = await openLab(plan(), { robot: 'base' });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...BEYOND });
  expect(await lab.run('kiosk', ['no'])).toMatchObject({
    status: 'failed',
    asked: [{ kind: 'assist' }],
  });
  const [door, ...others] = await lab.call('doors.list');
  expect([door.status, others]).toEqual(['suggested', []]);
  expect([door.from.x, (door.from.y + door.to.y) / 2]).toEqual([
    expect.closeTo(6, 0.7),
    expect.closeTo(1.5, 0.7),
  ]);

  await lab.call('doors.update', { id: door.id, name: 'Kiosk door' });
  expect(await lab.run('kiosk', [opened])).toMatchObject({
    status: 'succeeded',
    asked: [{ kind: 'door' }],
  });
});

test('a suggestion that is dismissed is not made again', async () => {
  const lab = await openLab(plan(), { robot: 'base' });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...BEYOND });
  await lab.run('kiosk', ['no']);
  await lab.call('doors.remove', (await lab.call('doors.list'))[0]);
  await lab.run('kiosk', ['no']);
  expect(await lab.call('doors.list')).toEqual([]);
});

test('an Open-RMF door is opened by its name, which answers the card', async () => {
  const lab = await openLab(plan(), {
    robot: 'base',
    speed: 8,
    declares: false,
    corrections: { radius: 0.18 },
  });
  const floor = 'Floor';
  const door = await lab.call('doors.create', { ...roughly, floor });
  await expect(lab.call('doors.open', door)).rejects.toThrow('Open-RMF');
  await eventually(async () => (await lab.call('doors.rmfNames', { floor })).includes('south'));
  expect(await lab.call('doors.update', { id: door.id, rmfName: 'south' })).toMatchObject({
    canOpen: true,
  });

  await lab.call('places.create', { name: 'Kiosk', floor, ...BEYOND });
  const task = await lab.begin('kiosk');
  await lab.question();
  expect(await lab.call('doors.open', door)).toMatchObject({ state: 'open' });
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });

  // It would otherwise stay open for good.
  await lab.core.close();
  await eventually(() => lab.simulation.doorNamed('south').state === 'closed');
});

test('a locked door that does not open says so, and leaves the card open', async () => {
  const lab = await openLab(plan({ locked: true }), { cameras: ['front'] });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...BEYOND });
  await lab.begin('kiosk');
  const { doorId } = await lab.question();
  await expect(lab.call('doors.open', { id: doorId })).rejects.toThrow('did not open');
  expect(await lab.call('help.list')).toHaveLength(1);
});

test.each([
  ['a shut door', plan(), true],
  ['a wall', twoRooms({}), true],
  ['a wall that it finds for itself', twoRooms({}), false],
])('a place just behind %s is not reached from this side', async (_, world, publishMap) => {
  const lab = await openLab(world, { robot: 'base', publishMap });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', x: 6.45, y: 1.5 });
  expect(await lab.run('kiosk', ['no'])).toMatchObject({ status: 'failed' });
});
