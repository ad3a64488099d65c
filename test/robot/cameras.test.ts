import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { captureFrame, pointIn } from '../../src-main/perception/frame.ts';
import { locateInBox } from '../../src-main/perception/locate.ts';
import { projector } from '../../src-main/perception/projection.ts';
import { NoPicture } from '../../src-main/robot/robot.ts';
import { millimetresOf } from '../../src-main/robot/rosbridge/messages/depth.ts';
import {
  cameraInfo as infoSource,
  jpegOf,
} from '../../src-main/robot/rosbridge/messages/images.ts';
import { RosbridgeRobot } from '../../src-main/robot/rosbridge/rosbridge-robot.ts';
import { SafetyGate } from '../../src-main/robot/safety-gate.ts';
import { eventually } from '../support/lab.ts';
import {
  cameraInfo,
  colourImage,
  depthImage,
  header,
  LENS,
  mockBridge,
  OPTICAL,
  shifted,
  soundBut,
  tf,
} from '../support/mock-bridge.ts';

// Most of these wait on a silent topic, and use no processor.
vi.setConfig({ maxConcurrency: 16 });

const COLOUR = '/camera/color/image_raw';
const COLOUR_INFO = '/camera/color/camera_info';
const DEPTH = '/camera/depth/image_raw';
const DEPTH_INFO = '/camera/depth/camera_info';
const AHEAD = { x: 2, y: 0, z: 1 };

async function connect(changes, context) {
  const topics = soundBut(changes);
  const { url, signal, received } = await mockBridge({ topics }, context);
  const ignore = () => undefined;
  const tether = {
    ...{ url, corrections: {}, gate: new SafetyGate(false, () => []) },
    ledger: { hasGoal: false, note: ignore },
    ...{ onPose: ignore, onBattery: ignore, onDoor: ignore },
  };
  const robot = await RosbridgeRobot.connect(tether, signal);
  await robot.openCameras();
  await eventually(() => robot.whereabouts.root);
  const silence = (...names) => names.forEach((name) => (topics[name] = topics[name][0]));
  const restore = (...names) => names.forEach((name) => (topics[name] = soundBut({})[name]));
  return { robot, received, silence, restore };
}

const detector = (box) => [
  'vision_msgs/Detection2DArray',
  (stamp) => ({
    header: header(stamp, 'eye'),
    detections: [{ results: [{ id: 'post' }], bbox: box }],
  }),
];

describe.concurrent('a camera', () => {
  test('that starts late is picked up, and holds nothing up meanwhile', async (context) => {
    const names = [COLOUR, COLOUR_INFO, DEPTH, DEPTH_INFO];
    const silent = Object.fromEntries(names.map((name) => [name, soundBut({})[name][0]]));
    const { robot, restore } = await connect(silent, context);
    context.expect([robot.cameras, robot.hasDepth]).toEqual([[], false]);
    context
      .expect(await robot.look())
      .toMatchObject({ views: [], scan: { ranges: { length: 90 } } });

    restore(...names);
    await eventually(() => robot.hasDepth);
    const frame = await captureFrame(robot, 'front');
    context.expect(pointIn(frame, { column: 31, row: 23 }).x).toBeCloseTo(2);
  });

  test('that falls silent is done without, until it is back', async (context) => {
    const { robot, silence, restore } = await connect(
      { '/detections': 'vision_msgs/Detection2DArray' },
      context,
    );
    context.expect((await robot.look()).views).toMatchObject([{ detections: [] }]);
    silence(COLOUR, DEPTH);
    const [readings, failure] = await Promise.all([
      robot.look(),
      robot.picture('front').catch((error) => error),
    ]);
    context.expect(readings.views).toEqual([]);
    context.expect(failure).toBeInstanceOf(NoPicture);
    context.expect(robot.cameras).toEqual([]);

    restore(COLOUR, DEPTH);
    await eventually(async () => robot.cameras.length > 0 && (await robot.look()).views.length > 0);
    context.expect(robot.hasDepth).toBe(true);
  });

  test('that falls silent halts a robot with no laser', async (context) => {
    const { robot, silence } = await connect({ '/scan': null }, context);
    const motion = robot.startMotion();
    await eventually(() => motion.read().views.length > 0);
    silence(DEPTH);
    const cause = `No image is coming on ${DEPTH}. With no laser`;
    await Promise.all([
      context.expect(eventually(() => !motion.read())).rejects.toThrow(cause),
      context.expect(robot.look()).rejects.toThrow(cause),
    ]);
  });

  test.for([
    ['is uncalibrated', { [COLOUR_INFO]: cameraInfo('eye', { ...LENS, focal: 0 }) }],
    ['has no CameraInfo', { [COLOUR_INFO]: 'sensor_msgs/CameraInfo' }],
    ['is not in TF', { [COLOUR]: colourImage('usb_cam', LENS) }],
    ['has a frame that is not optical', { [COLOUR]: colourImage('base_link', LENS) }],
    ['is cropped to another shape', { [COLOUR]: colourImage('eye', { width: 64, height: 36 }) }],
  ])('that %s gives pictures, and places nothing in them', async ([, changes], context) => {
    const { robot } = await connect(changes, context);
    await eventually(() => robot.cameras.length > 0);
    const picture = await robot.picture('front');
    context.expect((await sharp(picture.jpeg).metadata()).width).toBe(64);
    context.expect(projector(picture)(AHEAD)).toBeNull();
    context.expect(await robot.depth('front')).toBeNull();
    context.expect((await robot.look()).views).toHaveLength(1);
  });

  test.for([-1e9, 3600])(
    'whose clock is out by %i s gives pictures, and no depth',
    async (seconds, context) => {
      const sound = soundBut({});
      const changes = {
        [COLOUR]: shifted(sound[COLOUR], seconds),
        [DEPTH]: shifted(sound[DEPTH], seconds),
      };
      const { robot } = await connect(changes, context);
      const { picture, depth } = await captureFrame(robot, 'front');
      context
        .expect([projector(picture)(AHEAD), depth, robot.hasDepth])
        .toEqual([null, null, false]);
      context.expect(Math.abs(robot.now - picture.stamp)).toBeLessThan(60);
    },
  );

  test('whose images are smaller than its CameraInfo says is scaled to fit', async (context) => {
    const half = { width: 32, height: 24 };
    const { robot } = await connect(
      { [COLOUR]: colourImage('eye', half), [DEPTH]: depthImage('eye', half) },
      context,
    );
    const frame = await captureFrame(robot, 'front');
    context
      .expect(frame.picture.intrinsics)
      .toEqual({ ...half, fx: 20, fy: 20, cx: 15.5, cy: 11.5 });
    context.expect(pointIn(frame, { column: 0, row: 0 }).y).toBeCloseTo((2 * 15.5) / 20);
  });

  test('whose depth is wider and off to one side has it registered', async (context) => {
    // A post from y = 0.3 to 0.6 at x = 1.5, before a wall at x = 4. Depth looks from y = -0.2.
    const wide = { width: 160, height: 120, focal: 60 };
    const seesPost = (column) => Math.abs(-0.2 - (1.5 * (column - 79.5)) / 60 - 0.45) < 0.15;
    const postColumn = 31.5 - (40 * 0.45) / 1.5;
    const { robot } = await connect(
      {
        '/tf_static': tf(
          ['base_link', 'laser'],
          ['base_link', 'eye', { z: 1, rotation: OPTICAL }],
          ['base_link', 'infrared', { y: -0.2, z: 1, rotation: OPTICAL }],
        ),
        [DEPTH]: depthImage('infrared', wide, (column) => (seesPost(column) ? 1.5 : 4)),
        [DEPTH_INFO]: cameraInfo('infrared', wide),
        '/detections': detector({ center: { x: postColumn, y: 24 }, size_x: 8, size_y: 20 }),
      },
      context,
    );
    const onPost = { x: expect.closeTo(1.5, 1), y: expect.closeTo(0.45, 1) };
    const frame = await captureFrame(robot, 'front');
    context.expect(pointIn(frame, { column: postColumn, row: 24 })).toMatchObject(onPost);
    context.expect(pointIn(frame, { column: 50, row: 24 }).x).toBeCloseTo(4);

    const motion = robot.startMotion();
    const streamed = await eventually(() => [motion.read().views].find(({ length }) => length > 1));
    for (const [whole, inColour] of [(await robot.look()).views, streamed]) {
      context.expect(whole).toMatchObject({ intrinsics: { fx: 60 }, detections: [] });
      context.expect(locateInBox(inColour, inColour.detections[0].box, 0)).toMatchObject(onPost);
    }
  });

  test('of raw 1080p is asked for its newest picture alone, slowly, and only when one is wanted', async (context) => {
    const full = { width: 1920, height: 1080, focal: 1000 };
    const small = colourImage('eye', { width: 64, height: 36 });
    const { robot, received } = await connect(
      { [COLOUR]: small, [COLOUR_INFO]: cameraInfo('eye', full) },
      context,
    );
    const asked = () => received.filter(({ topic }) => topic === COLOUR);
    context.expect(asked()).toEqual([]);
    await robot.picture('front');
    await eventually(() => asked().length > 1);
    context
      .expect(asked())
      .toMatchObject([{ op: 'subscribe', queue_length: 1 }, { op: 'unsubscribe' }]);
    context.expect(asked()[0].throttle_rate).toBeGreaterThan(3000);
  });
});

test('a rectified image is described by P, and a region of interest moves the centre', () => {
  const info = {
    ...{ width: 640, height: 480, k: [500, 0, 320, 0, 500, 240, 0, 0, 1] },
    p: [450, 0, 310, 0, 0, 455, 235, 0, 0, 0, 1, 0],
    roi: { x_offset: 100, y_offset: 40, width: 200, height: 300 },
  };
  const size = { width: 200, height: 300 };
  expect(infoSource('/info').schema.parse(info)).toEqual({
    ...size,
    fx: 500,
    fy: 500,
    cx: 220,
    cy: 200,
  });
  expect(infoSource('/info', true).schema.parse(info)).toEqual({
    ...size,
    fx: 450,
    fy: 455,
    cx: 210,
    cy: 195,
  });
});

describe('RVL', () => {
  // One zero, then two values: +1000 (zigzag 2000, 3720 in octal) and -1 (1). Then one zero, and none.
  const packed = (words, width = 4) => ({
    format: '16UC1; compressedDepth rvl',
    data: Buffer.from(Uint32Array.of(0, 0, 0, width, 1, ...words).buffer),
  });

  test('gives metres', () => {
    expect(millimetresOf(packed([0x128af311, 0]))).toEqual(Uint16Array.of(0, 1000, 999, 0));
  });

  test.each([
    ['cut short', packed([0x128af311])],
    ['too many pixels', packed([0x128af311, 0], 2)],
    ['4000000000 × 1 pixels', packed([0], 4e9)],
  ])('is refused with "%s"', (cause, image) => expect(() => millimetresOf(image)).toThrow(cause));
});

test.each([
  ['yuv422', 2, [[90, 81, 240, 81]]],
  ['yuv422_yuy2', 2, [[81, 90, 81, 240]]],
  [
    'bayer_rggb8',
    1,
    [
      [255, 0],
      [0, 0],
    ],
  ],
  [
    'bayer_gbrg8',
    1,
    [
      [0, 0],
      [255, 0],
    ],
  ],
])('red in %s is red', async (encoding, bytesEach, tile) => {
  const rows = Array.from({ length: 8 }, (_, row) => Array(4).fill(tile[row % tile.length]));
  const picture = {
    width: 8,
    height: 8,
    step: 8 * bytesEach,
    encoding,
    data: Buffer.from(rows.flat(2)),
  };
  const { channels } = await sharp(await jpegOf(picture)).stats();
  expect(channels.map(({ mean }) => Math.round(mean / 25.5))).toEqual([10, 0, 0]);
});
