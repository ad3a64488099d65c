import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { eventually, seconds, simulatedRobot } from '../support/simulated-robot.ts';

const commands = (seed) =>
  fc.sample(fc.tuple(fc.integer({ min: -7, max: 10 }), fc.integer({ min: -10, max: 10 })), {
    seed,
    numRuns: 60,
    unbiased: true,
  });

test('a command takes effect on the next tick and lapses after half a second', async () => {
  const { command, step, simulation } = await simulatedRobot();
  command(0.4);
  await step(0.05);
  expect(simulation.pose.x).toBeCloseTo(2.02, 9);
  await step(3);
  expect(simulation.pose.x).toBeCloseTo(2.2, 9);
});

test('the robot follows an exact arc', async () => {
  const { drive, simulation } = await simulatedRobot();
  await drive(0.5, 1, 2);
  expect(simulation.pose.x).toBeCloseTo(2 + 0.5 * Math.sin(2), 9);
  expect(simulation.pose.y).toBeCloseTo(1 + 0.5 * (1 - Math.cos(2)), 9);
  expect(simulation.pose.yaw).toBeCloseTo(2, 9);
});

test('huge velocities are cut to the limits', async () => {
  const { drive, simulation } = await simulatedRobot();
  await drive(1e300, 0, 1);
  await drive(0, -1e300, 1);
  expect(simulation.pose.x).toBeCloseTo(2 + BODY.maxSpeed, 9);
  expect(simulation.pose.yaw).toBeCloseTo(-BODY.maxTurnRate, 9);
});

test('the robot stops at a wall without sliding, and can turn and leave', async () => {
  const start = { x: 2, y: 1, yaw: -Math.PI / 4 };
  const { drive, listen, simulation } = await simulatedRobot({ start });
  const odometry = await listen('/odom');
  await drive(0.5, 0, 6);
  const contact = 0.05 + BODY.radius;
  expect(simulation.pose.y).toBeCloseTo(contact, 4);
  expect(simulation.pose.x).toBeCloseTo(3 - contact, 4);
  expect(odometry.at(-1).twist.twist.linear.x).toBe(0);
  expect(simulation.collisions).toBe(1);

  await drive(0, Math.PI / 4, 1);
  await drive(0.5, 0, 1);
  expect(simulation.pose.x).toBeCloseTo(3.5 - contact, 4);
  expect(simulation.collisions).toBe(1);
  await drive(0.5, 1, 0.5);
  await drive(-0.5, 0, 1);
  expect(simulation.collisions).toBe(2);
});

test('random driving never enters anything, and repeats exactly', async () => {
  async function trajectory(seed) {
    const { drive, listen, simulation } = await simulatedRobot();
    const odometry = await listen('/odom');
    for (const [linear, angular] of await commands(seed)) await drive(linear / 10, angular / 20, 2);
    expect(simulation.collisions).toBeGreaterThan(0);
    const points = odometry.map(({ pose }) => pose.pose.position);
    const rooms = points.map((point) => simulation.scene.clearance(point, 1));
    expect(Math.min(...rooms)).toBeGreaterThan(BODY.radius - 1e-6);
    return points;
  }
  expect(await trajectory(3)).toEqual(await trajectory(3));
});

test('steps are whole ticks, and overlapping steps run in turn', async () => {
  const { step } = await simulatedRobot();
  const answers = await Promise.all([0, 0.01, 0.15, 0.3].map(step));
  expect(answers.map(({ stamp }) => seconds(stamp))).toEqual([0, 0.05, 0.2, 0.5]);
});

test('at speed no tick is skipped, and a client can close its loop', async () => {
  const { command, listen, ros, simulation } = await simulatedRobot({ lockstep: false, speed: 50 });
  ros.on('/odom', ({ msg }) => command(4 - msg.pose.pose.position.x));
  const odometry = await listen('/odom');
  await eventually(() => expect(odometry.length).toBeGreaterThan(400));
  const ticks = odometry.map(({ header }) => Math.round(seconds(header.stamp) * 20));
  expect(ticks).toEqual(ticks.map((_, i) => ticks[0] + i));
  expect(simulation.pose.x).toBeCloseTo(4, 2);
  expect(Math.max(...odometry.map(({ pose }) => pose.pose.position.x))).toBeLessThan(4.01);
});
