import { describe, expect, test } from 'vitest';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { cellAt, FREE, OCCUPIED, UNKNOWN } from '../../src-main/geometry/grid.ts';
import { distance, intoFrame, poseFromFrame, poseIntoFrame } from '../../src-main/geometry/pose.ts';
import { poseOf } from '../../src-main/geometry/transform.ts';
import { connect, poseAt, seconds, socketTo, twoRooms } from '../support/simulated-robot.ts';

const start = { x: 2, y: 1, yaw: 1 };
const mapFrame = { x: 3, y: -2, yaw: 0.7 };

const near = ({ x, y, yaw }) => ({
  x: expect.closeTo(x),
  y: expect.closeTo(y),
  yaw: expect.closeTo(yaw),
});
const gridOf = ({ info, data }) => ({
  width: info.width,
  height: info.height,
  resolution: info.resolution,
  origin: poseOf({ translation: info.origin.position, rotation: info.origin.orientation }),
  cells: data,
});

/** Where TF puts the robot, in the frame at its root. */
async function located(robot) {
  await robot.step(0.05);
  const { transforms } = await robot.read('/tf');
  const poses = transforms.map(({ transform }) => poseOf(transform));
  return [transforms[0].header.frame_id, poses.reduce(poseFromFrame)];
}

function setPose(robot, { x, y, yaw }, frame = 'map') {
  const { header, pose } = poseAt(x, y, frame, yaw);
  robot.publish('/initialpose', { header, pose: { pose, covariance: Array(36).fill(0) } });
}

async function go(robot, { x, y }, frame = 'map') {
  await robot.drain();
  robot.sendGoal('go', '/navigate_to_pose', { pose: poseAt(x, y, frame) });
  await robot.step(15);
  return robot.resultOf('go');
}

describe('capabilities', () => {
  test('list the doors, and ask for cmd_vel only where Nav2 knows too much', async () => {
    const [nav2, turtlebot] = await Promise.all(
      ['nav2', 'turtlebot'].map(async (kind) => (await connect(kind)).ask('/evolife/capabilities')),
    );
    expect(nav2).toMatchObject({ driver: 'cmd_vel', doors: [{ name: 'middle', x: 5, y: 2 }] });
    expect(turtlebot).not.toHaveProperty('driver');
  });

  test('are gone, with every other service of ours, from an undeclared robot', async () => {
    const robot = await connect('nav2', { declares: false, lockstep: false });
    expect((await robot.ask('/rosapi/services')).services.join()).not.toContain('evolife');
  });
});

describe('amcl', () => {
  test.each(['nav2', 'move-base'])('on %s has no map frame until a guess in it', async (kind) => {
    const robot = await connect(kind, { localisation: 'amcl', start });
    setPose(robot, start, 'odom');
    expect(await located(robot)).toEqual(['odom', near({ x: 0, y: 0, yaw: 0 })]);
    setPose(robot, { x: 2.3, y: 1.3, yaw: 1.3 });
    expect(await located(robot)).toEqual(['map', near(start)]);
  });

  test('post-dates its transform, and takes no goal before it has one', async () => {
    const robot = await connect('nav2', { localisation: 'amcl', start });
    expect(await go(robot, { x: 3, y: 1 })).toMatchObject({
      status: 6,
      values: { error_code: 202 },
    });
    setPose(robot, start);
    const { transforms } = await robot.read('/tf');
    expect(transforms.map(({ header }) => seconds(header.stamp))).toEqual([15.5, 15]);
    await go(robot, { x: 1, y: 0 }, 'odom');
    expect(
      distance(robot.simulation.pose, poseFromFrame(start, { x: 1, y: 0, yaw: 0 })),
    ).toBeLessThan(0.03);
  });
});

test.each([
  ['amcl', { ...start, x: 2.6 }],
  ['true', { ...start, yaw: 1.4 }],
])(
  'with localisation %s, a bad guess is believed, and misplaces goals',
  async (localisation, guess) => {
    const robot = await connect('nav2', { localisation, start });
    setPose(robot, guess);
    expect(await located(robot)).toEqual(['map', near(guess)]);
    const goal = { x: 4, y: 2 };
    expect((await go(robot, goal)).status).toBe(4);
    expect(distance((await located(robot))[1], goal)).toBeLessThan(0.03);
    expect(distance(robot.simulation.pose, goal)).toBeGreaterThan(0.5);
  },
);

test('on odometry alone there is no map, frame or navigation', async () => {
  const robot = await connect('nav2', { localisation: 'odometry', start });
  robot.sendGoal('ahead', '/drive_on_heading', { target: { x: 1 }, speed: 0.5 });
  await robot.step(3);
  expect(await located(robot)).toEqual(['odom', near({ x: 1, y: 0, yaw: 0 })]);
  expect((await robot.read('/odom')).pose.pose.position.x).toBeCloseTo(1);
  expect(Object.keys(await robot.topics()).join()).not.toMatch(/map|initialpose/);
  expect((await robot.ask('/rosapi/action_servers')).action_servers).not.toContain(
    '/navigate_to_pose',
  );
  expect(await robot.ask('/evolife/capabilities')).not.toHaveProperty('frame_id');
});

test('a map frame of its own moves the map, TF and goals together', async () => {
  const robot = await connect('nav2', { mapFrame, start });
  const map = gridOf(await robot.read('/map'));
  const valueAt = (x, y) => map.cells[cellAt(map, intoFrame(mapFrame, { x, y }))];
  expect(map.origin.yaw).toBe(0);
  expect([valueAt(5, 2), valueAt(5, 1), valueAt(10, 4), valueAt(-0.3, 2)]).toEqual([
    FREE,
    OCCUPIED,
    OCCUPIED,
    UNKNOWN,
  ]);
  expect(await located(robot)).toEqual(['map', near(poseIntoFrame(mapFrame, start))]);
  await go(robot, intoFrame(mapFrame, { x: 7, y: 2 }));
  expect(distance(robot.simulation.pose, { x: 7, y: 2 })).toBeLessThan(0.03);
  expect(await robot.ask('/evolife/capabilities')).not.toHaveProperty('frame_id');
});

test.each(['nav2', 'move-base'])('a wrong clock shows in every stamp of %s', async (kind) => {
  const robot = await connect(kind, { clockOffset: 2e9, cameras: ['front'] });
  for (const topic of Object.keys(await robot.topics())) {
    if (!topic.endsWith('image_raw')) robot.subscribe(topic);
  }
  await robot.step(0.2);
  const all = JSON.stringify([await robot.drain(), await robot.ask('/rosapi/get_time')]);
  expect(new Set(all.match(/(?<="secs?":)\d+/g))).toEqual(new Set(['2000000000']));
});

test.each([
  ['turtlebot', '/tb1/map', '/tb1/map_server/map'],
  ['move-base', '/map', '/static_map'],
])('%s serves its map on request too', async (kind, topic, service) => {
  const robot = await connect(kind);
  expect((await robot.ask(service)).map.data).toEqual((await robot.read(topic)).data);
});

describe('slam', () => {
  test.each([undefined, mapFrame])(
    'grows a true map, in whole maps and patches (frame %j)',
    async (frame) => {
      const world = twoRooms({ open: false });
      const robot = await connect('nav2', {
        world,
        slam: true,
        mapFrame: frame,
        start: { x: 8, y: 2, yaw: 0 },
      });
      const inMap = (x, y) => (frame ? intoFrame(frame, { x, y }) : { x, y });
      robot.subscribe('/map');
      robot.subscribe('/map_updates');
      await robot.step(4);
      expect([robot.heard('/map').length, robot.heard('/map_updates').length]).toEqual([1, 0]);
      const first = gridOf(robot.heard('/map')[0]);
      expect(first.cells[cellAt(first, inMap(2, 2))] ?? UNKNOWN).toBe(UNKNOWN);

      await robot.ask('/evolife/open_door', { x: 5, y: 2 });
      const { x, y } = inMap(1, 1);
      robot.sendGoal('go', '/navigate_to_pose', { pose: poseAt(x, y) });
      await robot.step(20);
      const frames = robot.frames.filter(({ topic }) => topic);
      expect(frames.map(({ msg }) => seconds(msg.header.stamp) % 2)).toEqual(frames.map(() => 0));
      expect(robot.heard('/map_updates').length).toBeGreaterThan(0);
      let map;
      for (const { topic, msg } of frames) {
        if (topic === '/map') map = gridOf(msg);
        else
          msg.data.forEach((value, i) => {
            map.cells[(msg.y + Math.floor(i / msg.width)) * map.width + msg.x + (i % msg.width)] =
              value;
          });
      }
      expect(map.width).toBeGreaterThan(first.width);
      expect(map.origin.x).toBeLessThan(first.origin.x);
      expect(gridOf(await (await socketTo(robot.url)).read('/map'))).toEqual(map);
      const valuesAt = (xs, y) => xs.map((x) => map.cells[cellAt(map, inMap(x, y))]);
      expect(valuesAt([2, 4.98, 5, 5.02, 9], 2)).toEqual(Array(5).fill(FREE));
      expect(valuesAt([0, 0.02, 0.04], 2)).toContain(OCCUPIED);
    },
  );

  test('sees the edge of a ROS map as a wall', async () => {
    const grid = publishedMap(twoRooms());
    const world = {
      ...twoRooms(),
      walls: [],
      doors: [],
      grid: { ...grid, cells: grid.cells.fill(FREE) },
    };
    const map = gridOf(await (await connect('base', { world, slam: true })).read('/map'));
    expect(map.cells[cellAt(map, { x: 2.01, y: grid.origin.y - 0.02 })]).toBe(OCCUPIED);
  });

  test('goes by the names of slam_toolbox and gmapping', async () => {
    const [ros2, ros1] = await Promise.all(
      ['nav2', 'move-base'].map((kind) => connect(kind, { slam: true })),
    );
    expect((await ros2.ask('/rosapi/services')).services).toContain('/slam_toolbox/dynamic_map');
    expect(await ros1.topics()).toMatchObject({
      '/slam_gmapping/entropy': 'std_msgs/Float64',
      '/map_updates': 'map_msgs/OccupancyGridUpdate',
    });
  });
});
