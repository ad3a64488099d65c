import { expect, test } from 'vitest';
import { HOME, KIOSK } from '../support/journeys.ts';
import { openLab, room, scripted, SOUTH_GAP, twoRooms } from '../support/lab.ts';

const DAY = 86_400_000;
const dateOf = (time: number) => new Date(time).toISOString().slice(0, 10);
/** Wide enough for a test that runs over midnight. */
const lately = () => ({ from: dateOf(Date.now() - DAY), to: dateOf(Date.now() + DAY) });

test('real tasks show a first visit that asks and meets a door, and a revisit that needs neither', async () => {
  const plan = twoRooms({ doors: [{ name: 'door', ...SOUTH_GAP, open: false }] });
  const lab = await openLab(plan, { robot: 'base' });
  await lab.call('doors.create', { floor: 'Lab', from: { x: 6, y: 1 }, to: { x: 6, y: 2 } });
  await lab.call('places.create', { name: 'Home', floor: 'Lab', ...HOME });
  const first = await lab.run('kiosk', [{ point: KIOSK }, { opened: true }]);
  const home = await lab.run('home');
  const again = await lab.run('Go to the kiosk');

  const { total } = await lab.call('insight.trends', lately());
  expect(total).toMatchObject({
    all: { tasks: 3, successRate: 1, costPerTask: null },
    firstVisits: {
      ...{ tasks: 2, questionsPerTask: 1, answersReused: 0 },
      decisionsPerTask: (first.decisions + home.decisions) / 2,
    },
    revisits: {
      ...{ tasks: 1, questionsPerTask: 0, answersReused: 1 },
      medianSeconds: (again.endedAt - again.steps[0].startedAt) / 1000,
    },
    waiting: { answered: 2, unanswered: 0 },
    builtIn: 3,
  });
  expect(await lab.call('insight.stuckSpots', lately())).toMatchObject([
    { x: 6, y: 1.5, near: 'kiosk', count: 1, holdups: [{ taskId: first.id, cause: 'door' }] },
  ]);
});

test('a journey with no way and a move into a wall are each noted once, where they end', async () => {
  const go = ['navigate_place', { place: 'P1' }];
  const forward = ['move', { direction: 'forward', repeat: 20 }];
  const navigator = scripted(go, go);
  const lab = await openLab(twoRooms({}), { robot: 'base', navigator });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  await lab.run('kiosk');
  navigator.calls.push(forward, forward);
  await lab.run('wall');

  const spots = await lab.call('insight.stuckSpots', lately());
  expect(spots).toMatchObject([
    {
      count: 2,
      holdups: [
        { goal: 'wall', cause: 'manoeuvre' },
        { goal: 'kiosk', cause: 'noWay', detail: expect.stringContaining('no way wide enough') },
      ],
    },
  ]);
  expect(lab.awayFrom(spots[0])).toBeLessThan(1);
});

test(
  'a robot that is parked in the only way is a holdup, even if the task is cancelled',
  { tags: ['long'] },
  async () => {
    const kind = { robot: 'base', cameras: [] };
    const lab = await openLab(
      { walls: [room(0, 0, 10, 0.8)] },
      {
        ...kind,
        speed: 6,
        start: { x: 1, y: 0.4, yaw: 0 },
        others: [{ ...kind, start: { x: 5, y: 0.4, yaw: 0 } }],
      },
    );
    await lab.call('places.create', { name: 'End', floor: 'Lab', x: 9, y: 0.4 });
    const task = await lab.begin('end');
    await lab.question();
    await lab.call('tasks.cancel', task);

    expect(await lab.call('insight.stuckSpots', lately())).toMatchObject([
      {
        count: 1,
        holdups: [{ cause: 'robot', detail: expect.stringContaining('Other 1 is parked') }],
      },
    ]);
    expect((await lab.call('insight.trends', lately())).total).toMatchObject({
      all: { tasks: 0 },
      cancelled: 1,
      waiting: { answered: 0, unanswered: 1, medianSeconds: null },
    });
  },
);
