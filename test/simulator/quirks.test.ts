import { once } from 'node:events';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance, wrapAngle } from '../../src-main/geometry/pose.ts';
import { connect, eventually, poseAt, socketTo } from '../support/simulated-robot.ts';

const [SUCCEEDED, CANCELLED] = [4, 5];
const quirky = (...quirks) => connect('nav2', { quirks });

async function run(robot, action, args, seconds = 20) {
  await robot.drain();
  robot.sendGoal('goal', action, args);
  await robot.step(seconds);
  return robot.resultOf('goal');
}
const go = (robot, x, y, yaw = 0) =>
  run(robot, '/navigate_to_pose', { pose: poseAt(x, y, 'map', yaw) });

test('blocking-goals: a socket is deaf to all but pings until its goal ends', async () => {
  const robot = await quirky('blocking-goals');
  const other = await socketTo(robot.url);
  robot.sendGoal('goal', '/spin', { target_yaw: 100 });
  robot.send({ op: 'cancel_action_goal', id: 'goal', action: '/spin' });
  robot.send({ op: 'call_service', id: 'time', service: '/rosapi/get_time' });
  robot.socket.ping();
  await once(robot.socket, 'pong');
  await other.step(1);
  expect(robot.simulation.pose.yaw).toBeCloseTo(1.5);
  expect(robot.frames).toEqual([]);
  await other.ask('/spin/_action/cancel_goal');
  expect(await robot.drain()).toMatchObject([{ id: 'goal', status: CANCELLED }, { id: 'time' }]);
  robot.sendGoal('bad', '/spin', { bogus: 1 });
  expect(await robot.drain()).toMatchObject([{ id: 'bad', result: false }]);
});

test.each([
  [
    'nav2',
    { op: 'send_action_goal', id: 'a', action: '/navigate_to_pose', args: { pose: poseAt(4, 1) } },
    { op: 'call_service', service: '/navigate_to_pose/_action/cancel_goal' },
  ],
  [
    'move-base',
    { op: 'publish', topic: '/move_base/goal', msg: { goal: { target_pose: poseAt(4, 1) } } },
    { op: 'publish', topic: '/move_base/cancel' },
  ],
])('slow-acceptance: on %s an early cancel is lost', async (kind, goal, cancel) => {
  const robot = await connect(kind, { quirks: ['slow-acceptance'] });
  robot.send(goal);
  robot.send(cancel);
  await eventually(async () => {
    await robot.step(0.5);
    expect(robot.simulation.pose.x).toBeGreaterThan(3.9);
  });
});

test('no-status: a result does not say how the goal ended', async () => {
  const result = await go(await quirky('no-status'), 3, 1);
  expect(result.result).toBe(true);
  expect(result).not.toHaveProperty('status');
});

test('humble: a failure has no reason', async () => {
  const robot = await quirky('humble');
  const { status, values } = await go(robot, 50, 1);
  expect([status, values]).toEqual([6, {}]);
  expect(await robot.ask('/rosapi/get_ros_version')).toEqual({ version: 2, distro: 'humble' });
});

test('loose-goals: navigation stops as soon as it is within a quarter of a metre and radian', async () => {
  const robot = await quirky('loose-goals');
  expect((await go(robot, 4, 1, 2)).status).toBe(SUCCEEDED);
  const { x, yaw } = robot.simulation.pose;
  for (const shortfall of [4 - x, 2 - yaw]) {
    expect(shortfall).toBeGreaterThan(0.17);
    expect(shortfall).toBeLessThanOrEqual(0.25);
  }
});

test('unlatched-map: only the service gives the map', async () => {
  const robot = await quirky('unlatched-map');
  expect(await robot.topics()).toHaveProperty('/map');
  expect(await robot.read('/map')).toBeUndefined();
  expect((await robot.ask('/map_server/map')).map.data).toContain(100);
});

test('inertia: a command takes time to reach, and to leave', async () => {
  const robot = await quirky('inertia');
  robot.publish('/cmd_vel', { linear: { x: 0.7 }, angular: { z: 1.5 } });
  for (const share of [0.25, 0.5, 0.25, 0]) {
    await robot.step(0.25);
    const { linear, angular } = robot.simulation.velocity;
    expect([linear, angular]).toEqual([expect.closeTo(0.8 * share), expect.closeTo(2.5 * share)]);
  }
});

test('inertia: goals brake in time', async () => {
  const robot = await quirky('inertia');
  const { simulation } = robot;
  await run(robot, '/drive_on_heading', { target: { x: 1 }, speed: 0.7 }, 5);
  expect(simulation.pose.x).toBeCloseTo(3);
  const blocked = await run(robot, '/drive_on_heading', { target: { x: 5 }, speed: 0.7 }, 5);
  expect(blocked.values.error_code).toBe(723);
  await run(robot, '/spin', { target_yaw: 2 }, 5);
  expect(simulation.pose.yaw).toBeCloseTo(2);

  const within = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
  const goals = fc.record({
    x: fc.oneof(within(0.5, 4.5), within(5.5, 9.5)),
    y: within(0.5, 2.75),
    yaw: within(-3, 3),
  });
  await fc.assert(
    fc.asyncProperty(goals, async (goal) => {
      expect((await go(robot, goal.x, goal.y, goal.yaw)).status).toBe(SUCCEEDED);
      expect(distance(simulation.pose, goal)).toBeLessThan(0.03);
      expect(wrapAngle(simulation.pose.yaw - goal.yaw)).toBeCloseTo(0, 1);
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
  expect(simulation.collisions).toBe(0);
});
