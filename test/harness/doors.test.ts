import { describe, expect, test } from 'vitest';
import { NORTH_GAP, openLab, scripted, SOUTH_GAP, twoRooms } from '../support/lab.ts';

const BEYOND = { x: 9, y: 1.5 };
const shut = (fields = {}) => ({ name: 'south', ...SOUTH_GAP, open: false, ...fields });
const point = { point: BEYOND };

describe.each([
  ['with a published map', true],
  ['with no map but its own', false],
])('at a closed door, a robot %s', (_, publishMap) => {
  test('asks, checks that it has opened, and goes on', async () => {
    const lab = await openLab(twoRooms({ doors: [shut()] }), { publishMap });
    const task = await lab.run('kiosk', [point, { text: 'I opened it', opened: true }]);
    expect(task.tools).toEqual([
      'ask',
      'navigate_waypoint',
      'ask',
      'resume_navigation',
      'remember_place',
      'stop',
    ]);
    expect(task.asked[1]).toMatchObject({ kind: 'door', doorId: 'door-1', views: { length: 4 } });
    expect(task.steps[2].feedback.door).toBe('open');
    expect(lab.awayFrom(BEYOND)).toBeLessThan(0.05);
    expect(lab.simulation.collisions).toBe(0);

    const [door] = await lab.call('doors.list');
    expect(door.state).toBe('open');
    expect(door.from.x).toBeCloseTo(6, 1);
    expect((door.from.y + door.to.y) / 2).toBeCloseTo(1.5, 1);
  });

  test('goes round after "can\'t"', async () => {
    const lab = await openLab(twoRooms({ doors: [shut()], openings: [NORTH_GAP] }), { publishMap });
    const task = await lab.run('kiosk', [point, "Sorry, I can't"]);
    expect(task.status).toBe('succeeded');
    expect(lab.awayFrom(BEYOND)).toBeLessThan(0.05);
    expect(await lab.call('doors.list')).toMatchObject([{ state: 'closed' }]);
  });

  test('gives up after "can\'t" when there is no way round, and remembers no goal', async () => {
    const lab = await openLab(twoRooms({ doors: [shut()] }), { publishMap });
    const task = await lab.run('kiosk', [point, { opened: false }]);
    expect(task.status).toBe('failed');
    expect(task.reason).toMatch(/no way round the closed door/);
    expect(await lab.call('places.list')).toEqual([]);
    expect(lab.simulation.collisions).toBe(0);
  });

  test(
    'tries the door again in a later task, though it was closed when last seen',
    { tags: ['long'] },
    async () => {
      const lab = await openLab(twoRooms({ doors: [shut()] }), { publishMap });
      await lab.run('kiosk', [point, { opened: false }]);
      await lab.run('corner', [{ point: { x: 1, y: 7 } }]);
      lab.simulation.setDoorOpen('south', true);
      expect(await lab.run('kiosk', [point])).toMatchObject({ status: 'succeeded', questions: 1 });
    },
  );
});

test('"I opened it" is not believed against the sensors', async () => {
  const lab = await openLab(twoRooms({ doors: [shut({ locked: true })] }));
  const task = await lab.run('kiosk', [point, { opened: true }, { opened: false }]);
  expect(task.steps[2].feedback).toMatchObject({ door: 'closed' });
  expect(task.asked[2].question).toMatch(/still looks closed/);
  expect(task.status).toBe('failed');
  expect(lab.simulation.pose.x).toBeLessThan(5.5);
});

test('a goal just behind a door that stays closed is not reached from this side', async () => {
  const lab = await openLab(twoRooms({ doors: [shut()] }));
  const task = await lab.run('kiosk', [{ point: { x: 6.4, y: 1.5 } }, { opened: false }]);
  expect(task.status).toBe('failed');
});

test('after "can\'t", a goal on a table is still reached by the way round', async () => {
  const furniture = [{ kind: 'table', at: [BEYOND.x, BEYOND.y] }];
  const lab = await openLab(twoRooms({ doors: [shut()], openings: [NORTH_GAP], furniture }));
  expect(await lab.run('kiosk', [point, { opened: false }])).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(BEYOND)).toBeLessThan(0.8);
});

test('candidates behind a closed door say so', async () => {
  const navigator = scripted();
  const lab = await openLab(twoRooms({ start: { at: [4, 1.5] }, doors: [shut()] }), { navigator });
  await lab.run('anything');
  const { candidates } = navigator.seen[0];
  expect(candidates.some(({ x }) => x > 6)).toBe(true);
  for (const { x, way } of candidates) expect(way === 'closed door').toBe(x > 6);
});

test('nobody is troubled for a door with an open way right beside it', async () => {
  const lab = await openLab(
    twoRooms({ doors: [shut()], openings: [{ from: [6, 2.4], to: [6, 3.4] }] }),
  );
  expect(await lab.run('kiosk', [point])).toMatchObject({ status: 'succeeded', questions: 1 });
});

test('a robot that may not ask goes round by itself', async () => {
  const lab = await openLab(twoRooms({ doors: [shut()], openings: [NORTH_GAP] }));
  const task = await lab.run('kiosk', [point], { limits: { questions: 1 } });
  expect(task.status).toBe('succeeded');
  expect(task.steps[2].input).toEqual({ avoidDoor: true });
});
