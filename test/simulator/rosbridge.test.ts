import { once } from 'node:events';
import * as fc from 'fast-check';
import { Topic } from 'roslib';
import { describe, expect, test } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import {
  eventually,
  rawClient,
  seconds,
  simulatedRobot,
  twoRooms,
} from '../support/simulated-robot.ts';

const stamps = (frames) => frames.map(({ msg }) => seconds(msg.header.stamp));

describe('subscriptions', () => {
  test('a socket gets one copy, at the fastest of its rates, in simulated time', async () => {
    const { url, step } = await simulatedRobot();
    const client = await rawClient(url);
    client.send({ op: 'subscribe', id: 'slow', topic: '/odom', throttle_rate: 500 });
    client.send({ op: 'subscribe', id: 'fast', topic: '/odom', throttle_rate: 250 });
    expect(stamps(await client.drain())).toEqual([0, 0]);
    await step(1);
    client.send({ op: 'unsubscribe', id: 'fast', topic: '/odom' });
    expect(stamps(await client.drain())).toEqual([0.25, 0.5, 0.75, 1]);
    await step(1);
    client.send({ op: 'unsubscribe', topic: '/odom' });
    expect(stamps(await client.drain())).toEqual([1.5, 2]);
    await step(1);
    expect(await client.drain()).toEqual([]);
  });

  test('a type may be spelt either way, but must be right', async () => {
    const client = await rawClient((await simulatedRobot()).url);
    for (const type of ['nav_msgs/Odometry', 'nav_msgs/msg/Odometry', 'std_msgs/String']) {
      client.send({ op: 'subscribe', id: type, topic: 'odom', type });
    }
    expect(await client.drain()).toMatchObject([
      { op: 'publish', topic: '/odom' },
      { op: 'publish', topic: '/odom' },
      { op: 'status', level: 'error', id: 'std_msgs/String' },
    ]);
  });

  test('clients talk to each other on a topic of their own, listed while advertised', async () => {
    const { ros, url, call } = await simulatedRobot();
    const listener = await rawClient(url);
    listener.send({ op: 'subscribe', topic: '/chatter', type: 'std_msgs/msg/String' });
    await listener.drain();
    expect((await call('/rosapi/topics')).topics).not.toContain('/chatter');
    const chatter = new Topic({ ros, name: '/chatter', messageType: 'std_msgs/String' });
    chatter.publish({ data: 'hello' });
    expect((await call('/rosapi/topics')).topics).toContain('/chatter');
    expect(await listener.drain()).toMatchObject([{ msg: { data: 'hello' } }]);
    chatter.unadvertise();
    expect((await call('/rosapi/topics')).topics).not.toContain('/chatter');
  });

  test('a subscriber that stops reading misses pictures, but not its pose', async () => {
    const { url, simulation } = await simulatedRobot({ lockstep: false, speed: 1000 });
    const client = await rawClient(url);
    client.send({ op: 'subscribe', topic: '/odom' });
    client.send({ op: 'subscribe', topic: '/camera/front/depth/image_raw', compression: 'cbor' });
    await client.drain();
    client.socket.pause();
    const until = simulation.time + 60;
    await eventually(() => expect(simulation.time).toBeGreaterThan(until));
    client.socket.resume();
    const frames = await client.drain();
    const on = (name) => stamps(frames.filter(({ topic }) => topic.endsWith(name)));
    expect(on('odom').filter((stamp) => stamp <= until).length).toBeGreaterThan(1190);
    expect(on('image_raw').filter((stamp) => stamp <= until).length).toBeLessThan(100);
  });
});

describe('encodings', () => {
  test('JSON has base64 for bytes, numbers for a map and null for no return', async () => {
    const world = { ...twoRooms(), walls: twoRooms().walls.slice(0, 3) };
    const { listen } = await simulatedRobot({ world });
    const [depth] = await listen('/camera/front/depth_small/image_raw');
    expect(Buffer.from(depth.data, 'base64')).toHaveLength(160 * 120 * 2);
    const [map] = await listen('/map');
    expect(map.data).toBeInstanceOf(Array);
    expect(map.data).toHaveLength(map.info.width * map.info.height);
    const [scan] = await listen('/scan');
    expect(scan.ranges[0]).toBeNull();
  });

  test.each([
    ['/map', 'data', 'd848', Int8Array],
    ['/scan', 'ranges', 'd855590b40', Float32Array],
    ['/camera/front/depth_small/image_raw', 'data', '599600', Uint8Array],
  ])("CBOR for %s has rosbridge's tags, and roslib reads it", async (topic, field, head, type) => {
    const { url, listen } = await simulatedRobot();
    const client = await rawClient(url);
    client.send({ op: 'subscribe', topic, compression: 'cbor' });
    const [bytes] = await once(client.socket, 'message');
    const hex = bytes.toString('hex');
    expect(hex).toMatch(/^a3626f70677075626c697368/);
    expect(hex).toContain(Buffer.from(field).toString('hex') + head);
    const [message] = await listen(topic, { compression: 'cbor' });
    expect(message[field]).toBeInstanceOf(type);
    expect([...message[field]]).toEqual([...client.frames[0].msg[field]]);
  });
});

describe('services', () => {
  test('rosapi describes the robot', async () => {
    const { call, step } = await simulatedRobot();
    const { topics, types } = await call('/rosapi/topics');
    expect(types[topics.indexOf('/scan')]).toBe('sensor_msgs/msg/LaserScan');
    expect(topics.filter((name) => name.startsWith('/camera/'))).toHaveLength(32);
    expect(await call('/rosapi/topic_type', ['/cmd_vel'])).toEqual({
      type: 'geometry_msgs/msg/Twist',
    });
    expect(await call('/rosapi/topic_type', { topic: '/absent' })).toEqual({ type: '' });
    expect((await call('/rosapi/services')).services).toContain('/evolife/step');
    expect((await call('/rosapi/action_servers')).action_servers).toContain('/navigate_to_pose');
    expect(await call('/rosapi/get_ros_version')).toMatchObject({ version: 2 });
    await step(1.15);
    expect(await call('/rosapi/get_time')).toEqual({ time: { sec: 1, nanosec: 150_000_000 } });
  });

  test('without a map there is no /map and nothing plans', async () => {
    const { call, listen } = await simulatedRobot({ publishMap: false });
    expect(await listen('/map', { messageType: 'nav_msgs/OccupancyGrid' })).toEqual([]);
    expect((await call('/rosapi/topics')).topics).not.toContain('/map');
    expect((await call('/rosapi/action_servers')).action_servers).toEqual([
      '/drive_on_heading',
      '/backup',
      '/spin',
    ]);
  });

  test('the frame id follows the walls and nothing else', async () => {
    const declared = async (changes) =>
      (await simulatedRobot({ world: { ...twoRooms(), ...changes } })).call(
        '/evolife/capabilities',
      );
    const first = await declared({});
    expect(first).toMatchObject({ lockstep: true, radius: 0.18, frame_name: 'Two rooms' });
    expect((await declared({ name: 'Bare', furniture: [] })).frame_id).toBe(first.frame_id);
    const fewerWalls = await declared({ walls: twoRooms().walls.slice(0, 5) });
    expect(fewerWalls.frame_id).not.toBe(first.frame_id);
  });

  test('a call that cannot be answered says why', async () => {
    const { call } = await simulatedRobot();
    await expect(call('/missing')).rejects.toThrow('Service /missing does not exist');
    await expect(call('/rosapi/topics', { bogus: 1 })).rejects.toThrow('bogus');
    await expect(call('/evolife/step', { seconds: -1 })).rejects.toThrow('seconds');
    await expect(call('/evolife/step', { seconds: 1e9 })).rejects.toThrow('seconds');
    const free = await simulatedRobot({ lockstep: false });
    await expect(free.step(1)).rejects.toThrow('does not exist');
  });
});

describe('bad input', () => {
  test.each([
    ['{"op":"publish","topic":"/cmd_vel","msg":{"linear":{"x":NaN}}}', 'JSON'],
    ['{"op":"publish","topic":"/cmd_vel","msg":{"linear":{"x":null}}}', 'linear.x'],
    ['{"op":"publish","topic":"/cmd_vel","msg":{"linear":{"x":1e999}}}', 'linear.x'],
    ['{"op":"publish","topic":"/cmd_vel","msg":{"linear":{"x":"1"}}}', 'linear.x'],
    ['{"op":"publish","topic":"/cmd_vel","msg":{"twist":{"linear":{"x":1}}}}', 'twist'],
    ['{"op":"publish","topic":"/odom","msg":{}}', 'Only the robot'],
    ['{"op":"subscribe","topic":"/odom","throttle_rate":333.3}', 'throttle_rate'],
    ['{"op":"subscribe","topic":"/absent"}', 'does not exist'],
    ['{"op":"dance"}', 'operation'],
  ])('%s gets an error and moves nothing', async (text, cause) => {
    const { url, step, simulation } = await simulatedRobot();
    const client = await rawClient(url);
    client.socket.send(text);
    expect(await client.drain()).toEqual([
      { op: 'status', level: 'error', msg: expect.stringContaining(cause) },
    ]);
    await step(1);
    expect(simulation.pose).toEqual(twoRooms().start);
  });

  test('no request, however odd, breaks the session or the robot', async () => {
    const { url, step, simulation } = await simulatedRobot();
    const client = await rawClient(url);
    const or = (...likely) => fc.oneof(fc.jsonValue(), fc.constantFrom(...likely));
    const number = fc.double();
    const vector = fc.record({ x: number, z: number }, { requiredKeys: [] });
    const pose = fc.record({
      header: fc.constant({ frame_id: 'base_link' }),
      pose: fc.record({ position: vector, orientation: vector }),
    });
    const request = fc.oneof(
      fc.jsonValue(),
      fc.record({
        op: fc.constantFrom('subscribe', 'unsubscribe', 'advertise', 'publish', 'call_service'),
        id: or('a', 1),
        topic: or('/cmd_vel', '/tf', '/new', '/adapter_door_requests'),
        service: or('/evolife/open_door', '/spin/_action/cancel_goal'),
        type: or('a/B', null),
        msg: fc.oneof(fc.jsonValue(), fc.record({ linear: vector, angular: vector })),
        args: fc.oneof(fc.jsonValue(), fc.record({ x: number, y: number })),
      }),
      ...[
        ['/spin', fc.record({ target_yaw: number })],
        ['/backup', fc.record({ target: vector, speed: number })],
        ['/navigate_to_pose', fc.record({ pose })],
      ].map(([action, args]) => args.map((args) => ({ op: 'send_action_goal', action, args }))),
    );
    for (const operation of await fc.sample(request, { seed: 1, numRuns: 600 })) {
      client.send(operation);
      await client.drain();
      await step(0.05);
    }
    expect(simulation.time).toBe(30);
    expect(Object.values(simulation.pose).every(Number.isFinite)).toBe(true);
  });

  test('an oversized frame closes its own socket only', async () => {
    const { url, call } = await simulatedRobot();
    const { socket } = await rawClient(url);
    socket.send('x'.repeat(2 ** 20 + 1));
    expect((await once(socket, 'close'))[0]).toBe(1009);
    expect(await call('/rosapi/get_ros_version')).toMatchObject({ version: 2 });
  });

  test('topics and subscriptions are limited', async () => {
    const client = await rawClient((await simulatedRobot()).url);
    for (let id = 0; id <= 100; id++) client.send({ op: 'subscribe', id, topic: '/cmd_vel' });
    expect(await client.drain()).toMatchObject([{ op: 'status', id: 100 }]);
    for (let n = 0; n < 1000; n++) client.send({ op: 'advertise', topic: `/t${n}`, type: 'a/B' });
    expect((await client.drain()).at(-1).msg).toContain('1000 topics');
  });
});

describe('the server', () => {
  test('admits pages from this machine only', async () => {
    const { url } = await simulatedRobot();
    for (const origin of ['https://example.com', 'http://127.0.0.1.example.com', 'null']) {
      await expect(rawClient(url, { origin })).rejects.toThrow('403');
    }
    for (const origin of ['http://localhost:5173', 'http://127.0.0.1:80', 'http://[::1]:8080']) {
      expect(await (await rawClient(url, { origin })).drain()).toEqual([]);
    }
  });

  test('refuses a port in use, a start in a wall and a speed of zero', async () => {
    const port = Number(new URL((await simulatedRobot()).url).port);
    const start = (options) => startSimulator({ world: twoRooms(), port: 0, ...options });
    await expect(start({ port })).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringContaining(`${port}: it is already in use`),
    });
    await expect(start({ start: { x: 0, y: 2, yaw: 0 } })).rejects.toThrow('wall');
    await expect(start({ speed: 0 })).rejects.toThrow('speed');
  });

  test('closing ends a step that is under way', async () => {
    const { url, close, simulation } = await simulatedRobot();
    const client = await rawClient(url);
    client.send({ op: 'subscribe', topic: '/camera/front/depth/image_raw' });
    client.send({ op: 'call_service', service: '/evolife/step', args: { seconds: 3600 } });
    await eventually(() => expect(simulation.time).toBeGreaterThan(0));
    await close();
    const stoppedAt = simulation.time;
    await eventually(() => expect(client.socket.readyState).toBe(client.socket.CLOSED));
    expect(simulation.time).toBe(stoppedAt);
  });
});
