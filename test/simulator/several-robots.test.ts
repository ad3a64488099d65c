import { describe, expect, test } from 'vitest';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { distance } from '../../src-main/geometry/pose.ts';
import {
  eventually,
  poseAt,
  simulatedRobot,
  socketTo,
  twoRooms,
} from '../support/simulated-robot.ts';

const at = (x, y, yaw = 0) => ({ x, y, yaw });

/** Two robots that run freely, each with a socket. */
async function pair(start, other, options = {}) {
  const others = [{ start: other }];
  const { robots } = await simulatedRobot({
    lockstep: false,
    speed: 100,
    start,
    others,
    ...options,
  });
  return Promise.all(
    robots.map(async ({ url, simulation }) => ({ ...(await socketTo(url)), simulation })),
  );
}

const ended = (robot, id) => eventually(() => robot.resultOf(id) ?? expect.unreachable());

async function pass({ simulation }, seconds) {
  const until = simulation.time + seconds;
  await eventually(() => expect(simulation.time).toBeGreaterThan(until));
}

test('each has its own address, kind and battery, and a start 2 m from the rest', async () => {
  const others = [
    { robot: 'turtlebot', battery: 40 },
    { start: at(2.5, 1) },
    { robot: 'move-base' },
  ];
  const { url, simulation, robots } = await simulatedRobot({
    lockstep: false,
    clockOffset: 1000,
    others,
  });
  expect(robots[0]).toEqual({ url, simulation });
  expect(new Set(robots.map((robot) => robot.url)).size).toBe(4);
  const poses = robots.map((robot) => robot.simulation.pose);
  expect(poses[2]).toEqual(at(2.5, 1));
  for (const [i, pose] of poses.entries()) {
    for (const other of poses.slice(0, i)) expect(distance(pose, other)).toBeGreaterThanOrEqual(2);
  }
  const battery = await (await socketTo(robots[1].url)).read('/tb1/battery_state');
  expect(battery.percentage).toBe(0.4);
  expect(battery.header.stamp.sec).toBeGreaterThanOrEqual(1000);
});

test.each([
  [{ lockstep: true, others: [{}] }, 'Lockstep is for one robot'],
  [{ others: [{ start: at(8, 1) }, { start: at(8.3, 1) }] }, 'too close to another robot'],
  [{ others: Array(15).fill({}) }, 'no free floor with room for another robot'],
  [{ others: Array(16).fill({}) }, '16 robots at most'],
  [{ port: 65_535, others: [{}] }, 'ports must end'],
  [{ battery: 101 }, 'from 0 to 100'],
  [{ lockstep: true, declares: false }, 'no /evolife/step'],
  [{ slam: true, localisation: 'odometry' }, 'SLAM needs'],
  [{ mapFrame: at(1, 1), localisation: 'odometry' }, 'no map frame'],
  [{ clockOffset: -1 }, 'clock must start at 0'],
  [{ quirks: ['shy'] }, 'no quirk "shy"'],
])('refusal %# names its cause', async (options, cause) => {
  await expect(startSimulator({ world: twoRooms(), port: 0, ...options })).rejects.toThrow(cause);
});

test('one sees another by laser, depth and colour, and detects nothing there', async () => {
  const [watcher] = await pair(at(6, 1), at(8, 1, Math.PI), { speed: 1 });
  const alone = await socketTo((await simulatedRobot({ start: at(6, 1) })).url);
  const cbor = { compression: 'cbor' };
  const middle = 240 * 640 + 320;
  expect((await watcher.read('/scan')).ranges[360]).toBeCloseTo(2 - BODY.radius);
  const depth = await watcher.read('/camera/front/depth/image_raw', cbor);
  expect(Buffer.from(depth.data).readUInt16LE(2 * middle)).toBeCloseTo(1870, -2);
  const red = async (robot) =>
    (await robot.read('/camera/front/color/image_raw', cbor)).data[3 * (middle + 8 * 640)];
  expect((await red(alone)) - (await red(watcher))).toBeGreaterThan(100);
  expect((await watcher.read('/camera/front/detections')).detections).toEqual([]);
});

test('a robot that is driven into another stops against it, where it now stands', async () => {
  const [pusher, other] = await pair(at(6, 1), at(8, 3, -Math.PI / 2));
  other.sendGoal('in the way', '/drive_on_heading', { target: { x: 2 }, speed: 0.7 });
  await ended(other, 'in the way');
  await eventually(() => {
    pusher.publish('/cmd_vel', { linear: { x: 0.7 } });
    expect(pusher.simulation.collisions).toBe(1);
  });
  expect(distance(pusher.simulation.pose, at(8, 1))).toBeCloseTo(2 * BODY.radius, 3);
  expect(other.simulation.pose.x).toBeCloseTo(8);
});

describe('goals', () => {
  test.each([[[]], [['inertia']]])(
    'that meet head on wait, then fail, with quirks %j',
    async (quirks) => {
      const robots = await pair(at(3, 2), at(7, 2, Math.PI), { quirks, speed: 200 });
      robots[0].sendGoal('through', '/navigate_to_pose', { pose: poseAt(8, 2) });
      robots[1].sendGoal('through', '/navigate_to_pose', { pose: poseAt(2, 2) });
      for (const robot of robots) {
        expect(await ended(robot, 'through')).toMatchObject({
          status: 6,
          values: { error_code: 105 },
        });
        expect(robot.simulation.collisions).toBe(0);
      }
    },
  );

  test('go on once the other robot has left', async () => {
    const [waiter, other] = await pair(at(6, 1), at(7, 1, Math.PI / 2), { speed: 10 });
    waiter.sendGoal('past', '/navigate_to_pose', { pose: poseAt(7.5, 1) });
    await pass(waiter, 2);
    expect(waiter.simulation.pose.x).toBeLessThan(6.6);
    other.sendGoal('away', '/drive_on_heading', { target: { x: 1 }, speed: 0.7 });
    expect((await ended(waiter, 'past')).status).toBe(4);
  });
});

describe('a door', () => {
  test('waits for any robot in its doorway', async () => {
    const [asker, blocker] = await pair(at(2, 1), at(5, 2));
    asker.publish('/adapter_door_requests', { door_name: 'middle' });
    await asker.drain();
    await pass(asker, 3);
    expect((await blocker.read('/door_states')).current_mode.value).toBe(1);
    blocker.sendGoal('away', '/drive_on_heading', { target: { x: 1 }, speed: 0.7 });
    await eventually(() => expect(asker.simulation.doors[0].state).toBe('closed'));
  });

  test('swings shut only behind the last robot', async () => {
    const world = twoRooms({ closesBeyond: 2 });
    const robots = await pair(at(4, 2, Math.PI), at(6, 2), { world });
    const states = [];
    for (const robot of robots) {
      robot.sendGoal('away', '/drive_on_heading', { target: { x: 2 }, speed: 0.7 });
      await ended(robot, 'away');
      await pass(robot, 2);
      states.push(robot.simulation.doors[0].state);
    }
    expect(states).toEqual(['open', 'closed']);
  });
});
