import { expect, test } from 'vitest';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { expectStill, HOME, KIOSK, underWay } from '../support/journeys.ts';
import { eventually, NORTH_GAP, openLab, scripted, twoRooms, worldOf } from '../support/lab.ts';
import { faultyLink } from '../support/proxy.ts';

const plan = twoRooms({ openings: [NORTH_GAP] });
const nav2 = { robot: 'turtlebot', cameras: [] };
const isGoal = ({ op, topic }) =>
  op === 'send_action_goal' || (op === 'publish' && topic.endsWith('/goal'));

test.each([
  ['Nav2', { ...nav2 }],
  ['move_base', { robot: 'move-base', cameras: [] }],
  [
    'Humble with its defaults, behind an old bridge',
    { ...nav2, quirks: ['humble', 'loose-goals', 'blocking-goals', 'no-status', 'inertia'] },
  ],
  [
    'a move_base whose clock is years out',
    { robot: 'move-base', cameras: [], clockOffset: 1.2e9, quirks: ['loose-goals', 'inertia'] },
  ],
])('%s is led there by short legs, and the last centimetres are steered', async (_, options) => {
  const link = faultyLink();
  const { lab, task } = await underWay({ ...options, speed: 6, through: link.to });
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(link.sent.filter(isGoal).length).toBeGreaterThan(3);
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
  expect(lab.simulation.collisions).toBe(0);
});

test('Stop gets past a goal that blocks its socket, and shows "stopping" until the pose agrees', async () => {
  const { lab } = await underWay({ ...nav2, speed: 1, quirks: ['blocking-goals', 'inertia'] });
  const stoppedAt = lab.simulation.pose;
  expect(await lab.call('robots.stop')).toMatchObject([{ stopped: true, stopping: true }]);
  await lab.robotIs(({ stopping }) => !stopping);
  expect(lab.simulation.velocity).toEqual({ linear: 0, angular: 0 });
  expect(lab.awayFrom(stoppedAt)).toBeLessThan(1);
});

test.each(['robots.stop', 'tasks.cancel'])(
  '%s before the goal is accepted is sent again until it holds',
  async (method) => {
    const link = faultyLink();
    const lab = await openLab(plan, {
      ...nav2,
      speed: 1,
      quirks: ['slow-acceptance'],
      through: link.to,
    });
    await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
    const { id } = await lab.begin('kiosk');
    await eventually(() => link.sent.some(isGoal));
    await lab.call(method, { id });
    await lab.letPass(1);
    await expectStill(lab);
    expect(lab.awayFrom(HOME)).toBeLessThan(0.5);
  },
);

test('a goal that outlived the console is cancelled when the next one connects', async () => {
  const link = faultyLink();
  const { lab, status } = await underWay({ ...nav2, speed: 0.5, through: link.to });
  link.cut();
  await lab.core.close();
  expect(lab.simulation.velocity.linear).toBeGreaterThan(0);
  const before = link.sent.length;
  link.mend();
  await lab.restart();
  await eventually(() => lab.simulation.velocity.linear === 0);
  expect(link.sent.slice(before).map(({ service }) => service)).toContain(
    '/tb1/navigate_to_pose/_action/cancel_goal',
  );
  expect(await status()).toMatch(/paused|interrupted/);
});

// The laser passes over it and the map is older, so only the robot's own stack knows that the way is shut.
test.each([
  ['turtlebot', /Nav2 gave up: ".+\(error 20[68]\)"/],
  ['move-base', /move_base gave up: "Failed to find a valid plan/],
])("a failure on the robot %s carries the stack's own reason", async (robot, reason) => {
  const navigator = scripted(['navigate_place', { place: 'P1' }]);
  const furniture = [
    { kind: 'bench', at: [6.5, 6.9], size: { depth: 0.6, width: 1.9, height: 0.12 } },
  ];
  const world = await worldOf({ ...plan, furniture });
  const grid = publishedMap(await worldOf(plan));
  const lab = await openLab({ ...world, grid }, { robot, cameras: [], navigator });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const { steps } = await lab.run('kiosk');
  expect(steps[0].feedback).toMatchObject({
    outcome: 'blocked',
    message: expect.stringMatching(reason),
  });
  expect(lab.simulation.collisions).toBe(0);
});

test('an action that nothing serves is named, and is no arrival', async () => {
  const navigator = scripted(['navigate_place', { place: 'P1' }]);
  const corrections = { driver: 'nav2', navigation: 'navigate_to_pose' };
  const lab = await openLab(plan, { robot: 'base', speed: 4, navigator, corrections });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  const { steps } = await lab.run('kiosk');
  expect(steps[0].feedback).toMatchObject({
    outcome: 'blocked',
    message: expect.stringMatching(/^Nav2 gave up: ".*navigate_to_pose/),
  });
});
