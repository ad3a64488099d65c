import { describe, expect, onTestFinished, test } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { flat } from '../bench/flat.ts';
import { worldOf } from '../support/lab.ts';
import { eventually, rawClient, seconds } from '../support/simulated-robot.ts';
import { sharedBridge, startBridge } from './bridge.ts';
import { clientOf, near, redIn, redInJpeg } from './client.ts';

// What a client may count on from both simulators, in the same two rooms.

const CAMERAS = ['front', 'left', 'back', 'right'];
const START = { x: 2.5, y: 1.5, yaw: 0 };
const BEFORE_THE_SOFA = { x: 5, y: 1.6, yaw: 0 };
const [SUCCEEDED, CANCELLED, ABORTED] = [4, 5, 6];

const bridge = sharedBridge();

async function embedded(context, start = START, pace: object = { lockstep: true }) {
  const { walls, ...rest } = flat();
  const fields = { ...rest, walls: walls.map((wall) => ({ ...wall, thickness: 0.1 })) };
  const world = { ...(await worldOf(fields, context)), name: 'flat' };
  const stack = { publishMap: false, laser: false };
  const simulator = await startSimulator({ world, start, port: 0, ...stack, ...pace });
  onTestFinished(() => simulator.close());
  return clientOf(simulator.url);
}

async function habitat(context, start = START) {
  const robot = await clientOf((await bridge(context)).url);
  const episode = { scene: 'flat', benchmark: 'rxr', start: { ...start, z: 0 }, camera_height: 1 };
  expect(await robot.call('/evolife/episode', episode)).toMatchObject({ result: true });
  return robot;
}

async function freeHabitat(context) {
  const { folder } = await bridge(context);
  const args = ['--scenes', folder, '--scene', 'flat', '--start=2.5,1.5,0,0', '--speed', '10'];
  return clientOf((await startBridge(context, args)).url);
}

const SIMULATORS = [
  {
    name: 'the embedded simulator',
    begin: embedded,
    runFreely: (context) => embedded(context, START, { speed: 10 }),
  },
  { name: 'the Habitat bridge', begin: habitat, runFreely: freeHabitat },
];

/** Where a quaternion takes a unit vector along z, and one along x. */
const axesOf = ({ x, y, z, w }) => ({
  z: [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
  x: [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
});

const exactly = (...values: number[]) => values.map((value) => near(value, 1e-6));
const at = (x: number, y: number, tolerance = 0.005) => ({
  x: near(x, tolerance),
  y: near(y, tolerance),
});
const straight = (x: number, speed: number, more = {}) => ({ target: { x }, speed, ...more });
const ended = (status: number, error_code = 0) => ({
  result: true,
  status,
  values: { error_code },
});

test('the bridge lacks only the battery, the doors and a localiser, and adds only episodes', async (context) => {
  const [first, second] = await Promise.all(
    SIMULATORS.map(async ({ begin }) => {
      const robot = await begin(context);
      return new Set([
        ...Object.entries(await robot.topics()).map((pair) => pair.join(' ')),
        ...(await robot.ask('/rosapi/services')).services,
        ...(await robot.ask('/rosapi/action_servers')).action_servers,
      ]);
    }),
  );
  const namesOnlyIn = (a, b) => [...a.difference(b)].map((it) => it.split(' ')[0]).sort();
  expect(namesOnlyIn(first, second)).toEqual([
    '/adapter_door_requests',
    '/battery_state',
    '/door_states',
    '/initialpose',
  ]);
  expect(namesOnlyIn(second, first)).toEqual([
    '/evolife/episode',
    '/evolife/referee/steps',
    '/evolife/scenes',
  ]);
});

test('every message of the bridge has the fields of the embedded simulator’s', async (context) => {
  const shapeOf = (value) =>
    typeof value !== 'object'
      ? typeof value
      : Array.isArray(value)
        ? value.slice(0, 1).map(shapeOf)
        : Object.fromEntries(Object.entries(value).map(([key, it]) => [key, shapeOf(it)]));
  const [first, second] = [
    await embedded(context, BEFORE_THE_SOFA),
    await habitat(context, BEFORE_THE_SOFA),
  ];
  const topics = Object.keys(await second.topics()).filter((it) => !/left|back|right|cmd/.test(it));
  expect(topics).toHaveLength(12);
  for (const topic of topics) {
    expect(shapeOf(await second.read(topic)), topic).toEqual(shapeOf(await first.read(topic)));
  }
});

describe.each(SIMULATORS)('$name', ({ begin, runFreely }) => {
  test('describes itself', async (context) => {
    const robot = await begin(context);
    expect(await robot.ask('/rosapi/get_ros_version')).toEqual({ version: 2, distro: 'jazzy' });
    expect(await robot.ask('/rosapi/topic_type', { topic: '/cmd_vel' })).toEqual({
      type: 'geometry_msgs/msg/Twist',
    });
    expect(await robot.ask('/rosapi/topic_type', { topic: '/scan' })).toEqual({ type: '' });
    const capabilities = await robot.ask('/evolife/capabilities');
    expect(capabilities).toMatchObject({
      lockstep: true,
      radius: near(0.2, 0.06),
      height: near(1, 0.15),
      frame_id: expect.stringMatching(/^[0-9a-f]{16}$/),
      frame_name: 'flat',
      driver: 'cmd_vel',
      doors: expect.any(Array),
    });
    const again = await begin(context, BEFORE_THE_SOFA);
    expect(await again.ask('/evolife/capabilities')).toEqual(capabilities);
  });

  test('in lockstep, sends all of a step’s messages in order, and then its reply', async (context) => {
    const robot = await begin(context);
    const [depth, detections, colour] = [
      'depth_small/image_raw',
      'detections',
      'color/camera_info',
    ];
    const sensors = [depth, detections, colour].map((it) => `/camera/left/${it}`);
    const topics = ['/clock', '/tf', '/odom', ...sensors];
    for (const topic of topics.toReversed()) robot.subscribe(topic);
    expect(await robot.drain()).toHaveLength(topics.length);

    robot.send({ op: 'call_service', id: 'step', service: '/evolife/step', args: { seconds: 1 } });
    await eventually(() => expect(robot.resultOf('step')).toBeDefined());
    expect(robot.frames.slice(-7).map((it) => it.topic ?? it.id)).toEqual([...topics, 'step']);
    expect(robot.resultOf('step').values).toEqual({ stamp: { sec: 1, nanosec: 0 } });
    expect(topics.map((topic) => robot.heard(topic).length)).toEqual([20, 20, 20, 5, 5, 5]);
    const stamps = robot.heard(sensors[0]).map(({ header }) => seconds(header.stamp));
    expect(stamps).toEqual([0.2, 0.4, 0.6, 0.8, 1]);
    expect(await robot.ask('/rosapi/get_time')).toEqual({ time: { sec: 1, nanosec: 0 } });
  });

  test('throttles by its own clock, until the last subscription ends', async (context) => {
    const robot = await begin(context);
    const heardInASecond = async () => {
      await robot.drain();
      await robot.step(1);
      return robot.heard('/odom').length;
    };
    robot.subscribe('/odom', { id: 'slow', throttle_rate: 500 });
    robot.subscribe('/odom', { id: 'fast', throttle_rate: 100 });
    expect(await heardInASecond()).toBe(10);
    robot.send({ op: 'unsubscribe', topic: '/odom', id: 'fast' });
    expect(await heardInASecond()).toBe(2);
    robot.send({ op: 'unsubscribe', topic: '/odom', id: 'slow' });
    expect(await heardInASecond()).toBe(0);
  });

  test('outside lockstep, keeps its own time', async (context) => {
    const robot = await runFreely(context);
    expect(await robot.ask('/evolife/capabilities')).toMatchObject({ lockstep: false });
    expect(await robot.call('/evolife/step', { seconds: 1 })).toMatchObject({ result: false });
    robot.sendGoal('go', '/drive_on_heading', straight(0.5, 0.5));
    await eventually(() => expect(robot.resultOf('go')).toMatchObject(ended(SUCCEEDED)));
    expect(await robot.pose()).toMatchObject(at(3, 1.5));
  });

  test('sends the same bytes in JSON and in CBOR', async (context) => {
    const robot = await begin(context);
    const topic = '/camera/front/depth_small/image_raw';
    const json = await robot.read(topic);
    const cbor = await robot.read(topic, { compression: 'cbor' });
    expect(json).toMatchObject({ encoding: '16UC1', width: 160, height: 120, step: 320 });
    expect(cbor.data).toHaveLength(320 * 120);
    expect({ ...cbor, data: Buffer.from(cbor.data).toString('base64') }).toEqual(json);
  });

  test('places the base in the map, and four optical frames on the base', async (context) => {
    const robot = await begin(context, { ...START, yaw: Math.PI / 2 });
    const [odom, base] = (await robot.read('/tf')).transforms;
    expect(odom).toMatchObject({
      header: { frame_id: 'map' },
      child_frame_id: 'odom',
      transform: { translation: at(0, 0), rotation: { w: 1 } },
    });
    expect(base).toMatchObject({ header: { frame_id: 'odom' }, child_frame_id: 'base_link' });
    expect(base.transform.translation).toMatchObject(at(2.5, 1.5));
    expect(axesOf(base.transform.rotation).x).toEqual(exactly(0, 1, 0));

    const { transforms } = await robot.read('/tf_static');
    CAMERAS.forEach((camera, quarters) => {
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of((quarters * Math.PI) / 2));
      const mount = transforms.find((it) => it.child_frame_id === `camera_${camera}_optical`);
      expect(mount.header.frame_id).toBe('base_link');
      expect(mount.transform.translation).toEqual({ x: 0, y: 0, z: 1 });
      expect(axesOf(mount.transform.rotation)).toEqual({
        z: exactly(cos, sin, 0),
        x: exactly(sin, -cos, 0),
      });
    });
  });

  test.for([
    ['color', 640, 480],
    ['depth', 640, 480],
    ['depth_small', 160, 120],
  ] as const)('gives %s a lens of 90°', async ([lens, width, height], context) => {
    const robot = await begin(context);
    expect(await robot.read(`/camera/back/${lens}/camera_info`)).toMatchObject({
      header: { frame_id: 'camera_back_optical' },
      width,
      height,
      k: exactly(width / 2, 0, (width - 1) / 2, 0, width / 2, (height - 1) / 2, 0, 0, 1),
    });
  });

  test('measures each wall along the camera’s axis, and the floor where it is', async (context) => {
    const robot = await begin(context, { x: 2.2, y: 1.5, yaw: 0 });
    const metres = { front: 1.75, left: 2.45, back: 2.15, right: 1.45 };
    for (const camera of CAMERAS) {
      const [full, small] = [await robot.depth(camera), await robot.depth(camera, 'depth_small')];
      const samples = [full(320, 240), full(200, 150), full(440, 150), small(80, 60)];
      expect(samples, camera).toEqual(samples.map(() => near(metres[camera], 0.003)));
    }
    const ahead = (await robot.depth('left'))(320, 479);
    expect((ahead * 239.5) / 320).toBeCloseTo((await robot.pose()).z + 1, 2);
  });

  test('sees the doorway on the left, where it is', async (context) => {
    const depth = await (await begin(context, { x: 2, y: 2, yaw: 0 })).depth('front');
    expect([depth(110, 240), depth(530, 240)]).toEqual([near(3, 0.4), near(1.95, 0.003)]);
  });

  test('detects the sofa where its pictures show it, and not through a wall', async (context) => {
    const robot = await begin(context, BEFORE_THE_SOFA);
    const { sofa } = await robot.detected('front');
    const { x, y } = sofa.center.position;
    expect(x).toBeGreaterThan(360);
    const bounds = {
      left: near(x - sofa.size_x / 2, 12),
      right: near(x + sofa.size_x / 2, 12),
      top: near(y - sofa.size_y / 2, 12),
    };
    const raw = await robot.read('/camera/front/color/image_raw');
    expect(raw.encoding).toBe('rgb8');
    expect(redIn(Buffer.from(raw.data, 'base64'), raw.width, raw.height)).toMatchObject(bounds);
    const jpeg = await robot.read('/camera/front/color/image_raw/compressed');
    expect(await redInJpeg(jpeg.data)).toMatchObject({ width: 640, height: 480, ...bounds });
    expect(await robot.detected('right')).toHaveProperty('fridge');
    expect(await robot.detected('left')).toEqual({});

    const nextDoor = await begin(context);
    expect(await nextDoor.detected('front')).not.toHaveProperty('sofa');
    expect(await nextDoor.detected('back')).toHaveProperty('plant');
  });

  test('follows /cmd_vel for half a second, within its limits', async (context) => {
    const robot = await begin(context);
    robot.command(0.4);
    await robot.step(0.25);
    expect((await robot.read('/odom')).twist.twist.linear.x).toBeCloseTo(0.4, 2);
    await robot.step(2);
    expect(await robot.pose()).toMatchObject(at(2.7, 1.5));
    expect((await robot.read('/odom')).twist.twist.linear.x).toBe(0);
    await robot.drive(-9, 0, 1);
    await robot.drive(0, 9, 1);
    expect(await robot.pose()).toMatchObject({ ...at(2, 1.5), yaw: near(1.5, 1e-6) });
    await robot.drive(0.5, -0.5, 3);
    const arc = at(2 + Math.sin(1.5), 1.5 + 1 - Math.cos(1.5));
    expect(await robot.pose()).toMatchObject({ ...arc, yaw: near(0, 1e-6) });
  });

  test('stops at a wall, counts one collision, and can back away', async (context) => {
    const robot = await begin(context);
    await robot.referee('goal', { words: 'sofa' });
    await robot.drive(0.5, 0, 4);
    const { radius } = await robot.ask('/evolife/capabilities');
    const { x, y } = await robot.pose();
    expect(3.95 - x).toSatisfy((gap) => gap > 0.175 && gap < radius + 0.03);
    expect(y).toBeCloseTo(1.5, 2);
    expect((await robot.read('/odom')).twist.twist.linear.x).toBeCloseTo(0, 2);
    await robot.drive(-0.5, 0, 1);
    expect(await robot.pose()).toMatchObject(at(x - 0.5, 1.5));
    expect(await robot.referee('record')).toMatchObject({ collisions: 1 });
  });

  test('drives, spins and backs up by what was asked, with feedback', async (context) => {
    const robot = await begin(context);
    const goal = { action: '/drive_on_heading', args: straight(0.6, 0.3), feedback: true };
    robot.send({ op: 'send_action_goal', id: 'go', ...goal });
    await robot.step(3);
    const frames = await robot.drain();
    expect(frames.pop()).toMatchObject({ op: 'action_result', id: 'go', ...ended(SUCCEEDED) });
    expect(frames).toHaveLength(20);
    expect(frames.at(-1)).toMatchObject({
      op: 'action_feedback',
      values: { distance_traveled: near(0.57, 0.03) },
    });
    expect(await robot.perform('/spin', { target_yaw: -Math.PI / 2 })).toMatchObject(
      ended(SUCCEEDED),
    );
    expect(await robot.perform('/backup', straight(0.4, 0.2))).toMatchObject(ended(SUCCEEDED));
    expect(await robot.pose()).toMatchObject({ ...at(3.1, 1.9), yaw: near(-Math.PI / 2, 1e-6) });
  });

  test('fails with Nav2’s codes, and touches nothing', async (context) => {
    const robot = await begin(context);
    await robot.referee('goal', { words: 'sofa' });
    const briefly = { time_allowance: { nanosec: 2e8 } };
    for (const [action, goal, code] of [
      ['/drive_on_heading', straight(1, 0.1, briefly), 721],
      ['/drive_on_heading', straight(1, -0.5), 724],
      ['/drive_on_heading', straight(5, 0.5), 723],
      ['/backup', straight(1, 0.1, briefly), 711],
      ['/backup', { target: { x: 1, y: 1 }, speed: 0.5 }, 713],
      ['/backup', straight(5, 0.5), 714],
      ['/spin', { target_yaw: 3, ...briefly }, 701],
    ] as const) {
      expect(await robot.perform(action, goal)).toMatchObject(ended(ABORTED, code));
    }
    expect(await robot.referee('record')).toMatchObject({ collisions: 0 });
  });

  test.for([
    ['/drive_on_heading', straight(1, 0.2)],
    ['/backup', straight(1, 0.2)],
    ['/spin', { target_yaw: 6 }],
  ] as const)('stops %s when any socket cancels it', async ([action, goal], context) => {
    const robot = await begin(context);
    const other = await clientOf(robot.url);
    for (const [id, cancel] of Object.entries({
      first: () => other.send({ op: 'cancel_action_goal', id: 'first', action }),
      second: () => other.ask(`${action}/_action/cancel_goal`),
    })) {
      const before = await robot.pose();
      robot.sendGoal(id, action, goal);
      await robot.step(0.5);
      await cancel();
      await other.drain();
      await robot.step(0.05);
      expect(robot.resultOf(id)).toMatchObject(ended(CANCELLED));
      const stopped = await robot.pose();
      await robot.step(1);
      expect(await robot.pose()).toEqual(stopped);
      expect(stopped).not.toEqual(before);
    }
    const { status_list } = await other.read(`${action}/_action/status`);
    expect(status_list.map(({ status }) => status)).toEqual([CANCELLED, CANCELLED]);
  });

  test('lets a goal replace another, override /cmd_vel and outlive its socket', async (context) => {
    const robot = await begin(context);
    const other = await clientOf(robot.url);
    robot.sendGoal('spin', '/spin', { target_yaw: 3 });
    await robot.drain();
    other.sendGoal('go', '/drive_on_heading', straight(0.5, 0.5));
    await other.drain();
    other.socket.close();
    await robot.drive(-0.5, 1, 1);
    expect(robot.resultOf('spin')).toMatchObject(ended(ABORTED));
    expect(await robot.pose()).toMatchObject({ ...at(3, 1.5), yaw: 0 });
  });

  test('keeps the record of an attempt', async (context) => {
    const robot = await begin(context, { x: 2, y: 3.3, yaw: 0 });
    expect(await robot.referee('goal', { spot: { x: 6, y: 3.3 } })).toMatchObject({
      success: true,
    });
    await robot.drive(0.5, 0, 6);
    await robot.drive(-0.5, 0, 2);
    await robot.drive(0, Math.PI / 4, 2);
    const record = await robot.referee('record');
    expect(record).toMatchObject({
      start: { ...at(2, 3.3), yaw: 0 },
      shortest: near(4, 0.1),
      turned: near(90, 0.01),
      collisions: 0,
      least_distance: near(1, 0.15),
      final_distance: near(2, 0.1),
    });
    expect(record.shortest_path.at(-1)).toEqual([near(6, 0.05), near(3.3, 0.05)]);
    expect(record.trajectory.at(-1)).toEqual([near(4, 0.005), near(3.3, 0.005)]);
    expect(record.trajectory.length).toBeGreaterThan(30);
  });

  test('knows the way to a thing that is named, and has a picture of it', async (context) => {
    const robot = await begin(context);
    expect(await robot.referee('goal', { words: 'Find the sofa.' })).toMatchObject({
      success: true,
    });
    const evidence = await robot.referee('evidence');
    expect(evidence).toMatchObject({
      pose: at(2.5, 1.5),
      // By the doorway, to within a metre of it.
      distance: near(4.4, 0.3),
      target: { ...at(7.45, 1.1), label: expect.stringContaining('sofa') },
      door: null,
    });
    expect(evidence.path.some(([x, y]) => Math.abs(x - 4) < 0.4 && y > 2.8)).toBe(true);
    const [x, y] = evidence.path.at(-1);
    expect(evidence.corners.at(-1)).toMatchObject({ x, y });
    const picture = await redInJpeg((await robot.referee('picture')).jpeg);
    expect(picture).toMatchObject({ width: 640, height: 480 });
    expect(picture.share).toBeGreaterThan(0.05);
  });

  test('has a plan at any time, and nothing else without a goal', async (context) => {
    const robot = await begin(context);
    const cellAt = await robot.plan();
    expect([cellAt(2, 1), cellAt(4, 3.3), cellAt(6, 3)]).toEqual([0, 0, 0]);
    expect([cellAt(4.01, 1.5), cellAt(2, 0.01)]).toEqual([100, 100]);
    await robot.referee('goal', { words: 'sofa' });
    for (const goal of [{ words: 'a piano' }, { spot: { x: 40, y: 40 } }]) {
      expect(await robot.referee('goal', goal)).toMatchObject({ success: false });
    }
    for (const service of ['record', 'evidence', 'picture']) {
      expect(await robot.referee(service)).toMatch(/There is no goal/);
    }
    expect(await robot.ask('/evolife/open_door', { x: 1, y: 1 })).toMatchObject({ success: false });
  });

  test('takes names with no slash, either spelling of a type, and null for an option', async (context) => {
    const robot = await begin(context);
    robot.subscribe('odom', { type: 'nav_msgs/Odometry', throttle_rate: null, compression: null });
    robot.subscribe('/clock', { type: 'rosgraph_msgs/msg/Clock', queue_length: 1 });
    robot.send({ op: 'advertise', topic: 'cmd_vel', type: 'geometry_msgs/Twist' });
    expect((await robot.drain()).map(({ topic }) => topic)).toEqual(['/odom', '/clock']);
    for (const args of [null, []]) {
      expect(await robot.call('rosapi/get_time', args)).toMatchObject({ result: true });
    }
  });

  test('answers each bad operation with an error, and stays where it is', async (context) => {
    const robot = await begin(context);
    const operations = [
      { op: 'dance' },
      { op: 'subscribe', topic: 7 },
      { op: 'subscribe', topic: '/odom', type: 'std_msgs/String' },
      { op: 'subscribe', topic: '/odom', compression: 'cbor-raw' },
      { op: 'subscribe', topic: '/odom', throttle_rate: -1 },
      { op: 'publish', topic: '/odom', msg: {} },
      { op: 'publish', topic: '/cmd_vel', msg: { linear: { x: 'fast' } } },
      { op: 'publish', topic: '/cmd_vel', msg: { linear: { x: '0.5' } } },
      { op: 'publish', topic: '/cmd_vel', msg: { linear: { x: true } } },
      { op: 'publish', topic: '/cmd_vel', msg: { linear: { x: null } } },
      { op: 'publish', topic: '/cmd_vel', msg: { linear: { x: 1 }, twist: {} } },
      { op: 'cancel_action_goal', action: '/fly' },
    ];
    operations.forEach((operation, id) => robot.send({ id, ...operation }));
    const error = { op: 'status', level: 'error', msg: expect.any(String) };
    expect(await robot.drain()).toEqual(operations.map((_, id) => ({ ...error, id })));
    for (const text of ['{', 'null', '[]', '']) robot.socket.send(text);
    expect(await robot.drain()).toEqual([error, error, error, error]);
    robot.send({ op: 'set_level', level: 'none' });
    robot.send(operations[0]);
    expect(await robot.drain()).toEqual([]);
    await robot.step(0.5);
    expect(await robot.pose()).toMatchObject(at(2.5, 1.5));
  });

  test('refuses bad requests and goals, with a reason', async (context) => {
    const robot = await begin(context);
    const refused = { result: false, values: expect.any(String) };
    for (const args of [{}, { seconds: -1 }, { seconds: 3601 }, { seconds: 1, more: 1 }]) {
      expect(await robot.call('/evolife/step', args)).toMatchObject(refused);
    }
    expect(await robot.call('/nothing')).toMatchObject(refused);
    expect(await robot.ask('/rosapi/get_time')).toEqual({ time: { sec: 0, nanosec: 0 } });
    expect(await robot.perform('/fly', {})).toMatchObject(refused);
    expect(await robot.perform('/spin', { target_yaw: 'left' })).toMatchObject(refused);
  });

  test('lets in only web pages from this machine', async (context) => {
    const { url } = await begin(context);
    for (const origin of ['https://example.com', 'http://localhost.example.com', 'null']) {
      await expect(rawClient(url, { origin })).rejects.toThrow('403');
    }
    for (const origin of ['http://localhost:5173', 'http://127.0.0.1', 'http://[::1]:80']) {
      const page = await rawClient(url, { origin });
      expect(await page.call('/rosapi/get_time')).toMatchObject({ result: true });
    }
  });
});
