import { Vector3 } from 'roslib';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { rawClient, seconds, simulatedRobot } from '../support/simulated-robot.ts';

const stampOf = (message) => seconds((message.transforms?.[0] ?? message).header.stamp);

test("a stamp's messages come in a fixed order, each at its own rate", async () => {
  const { url, step } = await simulatedRobot();
  const client = await rawClient(url);
  const order = [
    '/tf',
    '/odom',
    '/scan',
    '/camera/right/depth_small/image_raw',
    '/camera/left/detections',
    '/camera/front/color/image_raw/compressed',
    '/camera/back/color/camera_info',
  ];
  for (const topic of order.toReversed()) client.send({ op: 'subscribe', topic });
  expect((await client.drain()).map(({ topic }) => topic)).toEqual(order.toReversed());
  await step(1);
  const frames = await client.drain();
  const times = frames.map(({ msg }) => stampOf(msg));
  expect(times).toEqual(times.toSorted());
  expect(frames.filter((_, i) => times[i] === 0.4).map(({ topic }) => topic)).toEqual(order);
  expect(order.map((name) => frames.filter(({ topic }) => topic === name).length)).toEqual([
    20, 20, 10, 5, 5, 5, 5,
  ]);
});

test('nothing is rendered unless somebody is due it, and then only once', async () => {
  const { listen, step, simulation } = await simulatedRobot();
  const spies = ['colour', 'depth', 'detect', 'scan'].map((by) => vi.spyOn(simulation.scene, by));
  await step(2);
  await listen('/camera/front/color/image_raw', { throttle_rate: 1000, compression: 'cbor' });
  await listen('/camera/front/color/image_raw/compressed', { throttle_rate: 1000 });
  await step(2);
  expect(spies.map(({ mock }) => mock.calls.length)).toEqual([3, 0, 0, 0]);
});

test('a picture shows the moment at which it was asked for', async () => {
  const { url, step } = await simulatedRobot();
  await step(0.05);
  const client = await rawClient(url);
  const topic = '/camera/left/color/image_raw';
  client.send({ op: 'subscribe', topic, compression: 'cbor', throttle_rate: 60_000 });
  client.send({ op: 'publish', topic: '/cmd_vel', msg: { angular: { z: 1.5 } } });
  client.send({ op: 'subscribe', topic: `${topic}/compressed`, throttle_rate: 60_000 });
  await client.call('/evolife/step', { seconds: 0.5 });

  const [raw, compressed] = client.frames.map(({ msg }) => msg);
  expect([stampOf(raw), stampOf(compressed)]).toEqual([0.05, 0.05]);
  expect(raw).toMatchObject({ encoding: 'rgb8', width: 640, height: 480, step: 1920 });
  const pixels = await sharp(Buffer.from(compressed.data, 'base64')).raw().toBuffer();
  const error = pixels.reduce((sum, value, i) => sum + Math.abs(value - raw.data[i]), 0);
  expect(error / pixels.length).toBeLessThan(3);
});

test.each([
  ['front', 'depth'],
  ['left', 'depth_small'],
  ['back', 'depth_small'],
  ['right', 'depth'],
])('%s %s projects through CameraInfo and TF onto the room', async (camera, stream) => {
  const { listen, simulation } = await simulatedRobot({ start: { x: 2.5, y: 1.5, yaw: 0.4 } });
  const [depth] = await listen(`/camera/${camera}/${stream}/image_raw`);
  const [{ k }] = await listen(`/camera/${camera}/${stream}/camera_info`);
  const transforms = [...(await listen('/tf')), ...(await listen('/tf_static'))].flatMap(
    (message) => message.transforms,
  );
  const bytes = Buffer.from(depth.data, 'base64');

  function project(u, v) {
    const z = bytes.readUInt16LE(v * depth.step + 2 * u) / 1000;
    const point = new Vector3({ x: ((u - k[2]) * z) / k[0], y: ((v - k[5]) * z) / k[4], z });
    for (let frame = depth.header.frame_id; frame !== 'map';) {
      const { header, transform } = transforms.find((link) => link.child_frame_id === frame);
      point.multiplyQuaternion(transform.rotation);
      point.add(transform.translation);
      frame = header.frame_id;
    }
    return point;
  }

  for (let u = 3; u < depth.width; u += 13) {
    const level = project(u, depth.height / 2);
    expect(simulation.scene.clearance(level, 1)).toBeLessThan(0.01);
    const low = project(u, depth.height - 1);
    expect(Math.min(Math.abs(low.z), simulation.scene.clearance(low, 1))).toBeLessThan(0.01);
    expect(low.z).toBeLessThan(level.z);
  }
});

test('the laser measures the walls at the angles that it declares', async () => {
  const { listen } = await simulatedRobot();
  const [{ ranges, angle_min, angle_increment, header }] = await listen('/scan');
  const at = (angle) => ranges[Math.round((angle - angle_min) / angle_increment)];
  expect(header.frame_id).toBe('laser');
  expect(ranges).toHaveLength(720);
  expect(at(0)).toBeCloseTo(2.95, 3);
  expect(at(-Math.PI / 2)).toBeCloseTo(0.95, 3);
  expect(at(-Math.PI)).toBeCloseTo(1.95, 3);
});

test('detections give the kind, the colour and the text, and no identity', async () => {
  const { listen } = await simulatedRobot();
  const classes = ({ results }) => results.map(({ hypothesis }) => hypothesis.class_id);
  const [left] = await listen('/camera/left/detections');
  const sofa = left.detections.find((seen) => classes(seen)[0] === 'sofa');
  expect(classes(sofa)).toEqual(['sofa', 'colour:blue']);
  expect(sofa.id).toBe('');
  expect(Math.abs(sofa.bbox.center.position.x - 320)).toBeLessThan(8);
  expect(sofa.bbox.center.position.y).toBeGreaterThan(240);
  const [back] = await listen('/camera/back/detections');
  expect(back.detections.map(classes)).toContainEqual(['sign', 'text:Room 625']);
});

test('the map is sent once to each subscriber, in the frame of the world', async () => {
  const { listen, step } = await simulatedRobot();
  await step(1);
  const maps = await listen('/map', { compression: 'cbor' });
  await step(2);
  expect(maps).toHaveLength(1);
  const { origin, resolution, width } = maps[0].info;
  const index = (metres, axis) => Math.floor((metres - origin.position[axis]) / resolution);
  const at = (x, y) => maps[0].data[index(y, 'y') * width + index(x, 'x')];
  expect([at(5.01, 1), at(5.01, 2), at(-0.3, 1)]).toEqual([100, 0, -1]);
});
