import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { Connection } from '../../src-main/robot/rosbridge/connection.ts';
import { MoveBase } from '../../src-main/robot/rosbridge/goals/move-base.ts';
import { ActionResult, outcomeOf } from '../../src-main/robot/rosbridge/goals/nav2-results.ts';
import {
  detectionArray,
  detectionsOf,
} from '../../src-main/robot/rosbridge/messages/detections.ts';
import { millimetresOf } from '../../src-main/robot/rosbridge/messages/depth.ts';
import { cameraInfo, image, jpegOf } from '../../src-main/robot/rosbridge/messages/images.ts';
import {
  laserScan,
  occupancyGrid,
  odometry,
  rangesOf,
  transforms,
} from '../../src-main/robot/rosbridge/messages/space.ts';
import { batteryState } from '../../src-main/robot/rosbridge/messages/status.ts';
import { sample } from '../support/files.ts';
import { eventually } from '../support/lab.ts';

/** Reads a topic from a server that answers any subscription with all that the real rosbridge once sent. */
async function replay(context, file) {
  const read = (name) => readFileSync(sample(context, `rosbridge-captures/${name}`), 'utf8');
  const frames = read(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ dir }) => dir === 's2c');
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) =>
    socket.on('message', () =>
      frames.forEach(({ text, base64 }) => socket.send(text ?? Buffer.from(base64, 'base64'))),
    ),
  );
  await once(server, 'listening');
  const life = new AbortController();
  onTestFinished(() => {
    life.abort();
    server.close();
  });
  const connection = await Connection.open(`ws://127.0.0.1:${server.address().port}`, life.signal);
  const expected = JSON.parse(read('expected.json'));
  return { connection, next: (source) => connection.next(source), expected };
}

test.for(['topics-json.jsonl', 'topics-cbor.jsonl', 'fragments.jsonl'])(
  'the map in %s',
  async (file, context) => {
    const { next, expected } = await replay(context, file);
    const { info, data } = expected.topics['/map'].msg;
    expect(await next(occupancyGrid('/map'))).toEqual({
      width: 6,
      height: 4,
      resolution: info.resolution,
      origin: { x: -1.5, y: 2.25, yaw: expect.closeTo(expected.map_origin_yaw, 9) },
      cells: Int8Array.from(data),
    });
  },
);

describe.each(['topics-json.jsonl', 'topics-cbor.jsonl'])('in %s', (file) => {
  test('transforms keep their stamps and values', async (context) => {
    const { next, expected } = await replay(context, file);
    for (const topic of ['/tf', '/tf_static']) {
      const sent = expected.topics[topic].msg.transforms;
      expect((await next(transforms(topic))).transforms).toEqual(
        sent.map((one) => ({ ...one, header: { ...one.header, stamp: 1700000000.25 } })),
      );
    }
  });

  test('a range that is infinite, NaN, zero or too near is no reading', async (context) => {
    const { next } = await replay(context, file);
    expect([...rangesOf(await next(laserScan('/scan')))]).toEqual([
      1.5,
      NaN,
      NaN,
      NaN,
      NaN,
      2.25,
      NaN,
      10,
    ]);
  });

  test('padded 16UC1 and 32FC1 and compressedDepth give millimetres', async (context) => {
    const { next, expected } = await replay(context, file);
    const fromMillimetres = Uint16Array.from(expected.pixels.depth16_mm.flat());
    const fromFloats = Uint16Array.from(expected.pixels.depth32_m.flat(), (value) =>
      typeof value === 'number' ? Math.round(1000 * value) : 0,
    );
    expect(millimetresOf(await next(image('/camera/depth16', false)))).toEqual(fromMillimetres);
    expect(millimetresOf(await next(image('/camera/depth16/compressedDepth', true)))).toEqual(
      fromMillimetres,
    );
    expect(millimetresOf(await next(image('/camera/depth32', false)))).toEqual(fromFloats);
  });

  test('the battery is three quarters full, whatever else it leaves out', async (context) => {
    const { next } = await replay(context, file);
    expect(await next(batteryState('/battery'))).toEqual({ percent: 75, charging: false });
  });

  test('the picture is red on the left and blue on the right', async (context) => {
    const { next } = await replay(context, file);
    const rgb = await sharp(await jpegOf(await next(image('/camera/color/compressed', true))))
      .raw()
      .toBuffer();
    expect(
      [...rgb.subarray(0, 3), ...rgb.subarray(-3)].map((value) => Math.round(value / 255)),
    ).toEqual([1, 0, 0, 0, 0, 1]);
  });
});

test("ROS 1's CameraInfo gives the intrinsics", async (context) => {
  const { next } = await replay(context, 'topics-json.jsonl');
  expect(await next(cameraInfo('/camera/camera_info'))).toEqual({
    width: 4,
    height: 3,
    fx: 3.5,
    fy: 3.25,
    cx: 1.5,
    cy: 1,
  });
});

test('odometry gives its frames and pose', async (context) => {
  const { next, expected } = await replay(context, 'topics-json.jsonl');
  const { position, orientation } = expected.topics['/odom'].msg.pose.pose;
  expect(await next(odometry('/odom'))).toEqual({
    header: { stamp: 1700000000.25, frame_id: 'odom' },
    child_frame_id: 'base_link',
    pose: { pose: { translation: position, rotation: orientation } },
  });
});

test('a latched topic gives the message of each of its publishers', async (context) => {
  const { connection, expected } = await replay(context, 'latched-three-publishers.jsonl');
  const children = [];
  connection.subscribe(transforms('/tf_static_multi'), (message) =>
    children.push(...message.transforms.map(({ child_frame_id }) => child_frame_id)),
  );
  await eventually(() => children.length >= 3);
  expect(children.sort()).toEqual(expected.latched_three_publishers.children);
});

test.for([
  ['succeeded', 'succeeded'],
  ['cancelled', 'cancelled'],
  ['aborted', 'failed'],
])(
  "move_base's goal that %s is read as %s, among the statuses of others",
  async ([name, status], context) => {
    const { connection, expected } = await replay(context, `action-${name}.jsonl`);
    const send = await new MoveBase(connection, '/move_base', () => `goal-${name}`).prepare();
    const goal = send({});
    expect(await eventually(() => goal.outcome)).toEqual({
      status,
      reason: expected.actions[`goal-${name}`].text,
    });
  },
);

test.each([
  ['success', { status: 4, result: true, values: {} }, 'succeeded', ''],
  [
    'a cancel, whose `result` is true too',
    { status: 5, result: true, values: {} },
    'cancelled',
    '',
  ],
  ["Humble's empty abort", { status: 6, result: true, values: { result: {} } }, 'failed', ''],
  [
    'a bare error code',
    { status: 6, values: { error_code: 208, error_msg: '' } },
    'failed',
    'there is no path (error 208)',
  ],
  [
    'a nested status',
    { result: true, values: { status: 6, result: { error_code: 9100, error_msg: 'Bumper' } } },
    'failed',
    'Bumper (error 9100)',
  ],
  ['no status', { result: true, values: {} }, 'unknown', ''],
  [
    "the bridge's own refusal",
    { result: false, values: 'Action goal was rejected' },
    'failed',
    'Action goal was rejected',
  ],
])("Nav2's result is read from %s", (_, fields, status, reason) => {
  expect(outcomeOf(ActionResult.parse({ op: 'action_result', ...fields }))).toEqual({
    status,
    reason,
  });
});

test.each([
  [{ percentage: 87 }, 87],
  [{ percentage: 1.08 }, 100],
  [{ percentage: null, charge: 1, capacity: 4 }, 25],
  [{ percentage: null, charge: null, capacity: null }, undefined],
])('a battery that says %o is at %s per cent', (message, percent) => {
  expect(batteryState('/battery').schema.parse(message)?.percent).toBe(percent);
});

test('32FC1 compressedDepth is inverse depth, by the two numbers in its header', () => {
  const header = Buffer.alloc(12);
  header.writeFloatLE(10_100, 4);
  header.writeFloatLE(-1009, 8);
  const png = encode({
    width: 2,
    height: 1,
    depth: 16,
    channels: 1,
    data: Uint16Array.of(0, 4041),
  });
  expect([
    ...millimetresOf({ format: '32FC1; compressedDepth png', data: Buffer.concat([header, png]) }),
  ]).toEqual([0, 2000]);
});

test('padded bgr8 becomes a JPEG with its colours the right way round, and other encodings are named', async () => {
  const row = [...Array(8).fill([255, 0, 0]).flat(), 9, 9];
  const picture = {
    width: 8,
    height: 8,
    step: 26,
    encoding: 'bgr8',
    data: Buffer.from(Array(8).fill(row).flat()),
  };
  const { channels } = await sharp(await jpegOf(picture)).stats();
  expect(channels.map(({ mean }) => Math.round(mean / 255))).toEqual([0, 0, 1]);
  await expect(jpegOf({ ...picture, encoding: '16SC3' })).rejects.toThrow('encoding "16SC3"');
});

test.each([
  ['Noetic', { id: 7, score: 1 }, { x: 50, y: 25, theta: 0 }, 'class 7'],
  ['Foxy', { id: 'sofa', score: 1 }, { x: 50, y: 25, theta: 0 }, 'sofa'],
  [
    'Humble',
    { hypothesis: { class_id: 'sofa', score: 1 } },
    { position: { x: 50, y: 25 } },
    'sofa',
  ],
])('detections are read in the layout of %s', (_, result, center, kind) => {
  const message = detectionArray('/detections').schema.parse({
    header: { stamp: { sec: 1, nanosec: 0 }, frame_id: 'camera' },
    detections: [{ results: [result], bbox: { center, size_x: 20, size_y: 10 } }],
  });
  expect(detectionsOf(message, { width: 100, height: 50 })).toEqual([
    { kind, colour: null, text: null, box: { left: 0.4, right: 0.6, top: 0.4, bottom: 0.6 } },
  ]);
});
