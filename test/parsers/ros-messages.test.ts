import { encode as encodePng } from 'fast-png';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RobotFault } from '../../src-main/robot/robot.ts';
import { Fragments } from '../../src-main/robot/rosbridge/fragments.ts';
import {
  detectionArray,
  detectionsOf,
} from '../../src-main/robot/rosbridge/messages/detections.ts';
import { Stamp, stampOf } from '../../src-main/robot/rosbridge/messages/fields.ts';
import { millimetresOf } from '../../src-main/robot/rosbridge/messages/depth.ts';
import { cameraInfo, image, jpegOf } from '../../src-main/robot/rosbridge/messages/images.ts';
import * as space from '../../src-main/robot/rosbridge/messages/space.ts';
import { batteryState, doorState } from '../../src-main/robot/rosbridge/messages/status.ts';
import { damagedBytes, damagedFields, expectFinite, readOrRefused, runs } from './damage.ts';

const header = { stamp: { sec: 5, nanosec: 0 }, frame_id: 'map' };
const [position, orientation] = [
  { x: 1, y: 2, z: 0 },
  { x: 0, y: 0, z: 0, w: 1 },
];
const raw = { header, width: 2, height: 2, is_bigendian: 0 };
const parse = (source, message) => source('/topic').schema.parse(message);
const compressed = (format, data) => parse((topic) => image(topic, true), { header, format, data });

function rvlOf(values: number[]): Buffer {
  const nibbles = [];
  const put = (value) => {
    do nibbles.push((value & 7) | (value > 7 ? 8 : 0));
    while ((value >>= 3));
  };
  let last = 0;
  for (const value of values) {
    [Number(!value), Number(value > 0)].forEach(put);
    if (value) put(value < last ? 2 * (last - value) - 1 : 2 * (value - last));
    last = value || last;
  }
  const words = new Uint32Array(2 + Math.ceil(nibbles.length / 8));
  words.set([values.length, 1]);
  nibbles.forEach((nibble, i) => (words[2 + (i >> 3)] |= nibble << (28 - 4 * (i & 7))));
  return Buffer.from(words.buffer);
}

/** One row of millimetres, as the `format` and `data` of each codec. */
const packedDepths = (row: number[]) =>
  [
    ['16UC1; compressedDepth rvl', rvlOf(row)],
    [
      '16UC1; compressedDepth png',
      encodePng({
        width: row.length,
        height: 1,
        depth: 16,
        channels: 1,
        data: Uint16Array.from(row),
      }),
    ],
  ].map(([format, body]) => [format, Buffer.concat([Buffer.alloc(12), body])]);

test('depth is the same in every encoding, as base64 or as bytes', async () => {
  const rows = fc.array(fc.nat(65_535), { minLength: 1, maxLength: 30 });
  const property = fc.property(rows, fc.boolean(), (row, asText) => {
    const wire = (bytes) => (asText ? bytes.toString('base64') : bytes);
    const rawImage = (encoding, values, is_bigendian) => {
      const bytes = Buffer.from(values.buffer);
      const fields = { width: row.length, height: 1, step: bytes.length, encoding, is_bigendian };
      const data = wire(is_bigendian ? bytes[`swap${8 * values.BYTES_PER_ELEMENT}`]() : bytes);
      return parse((topic) => image(topic, false), { header, ...fields, data });
    };
    const metres = () => Float32Array.from(row, (millimetres) => millimetres / 1000 || NaN);
    for (const depth of [
      rawImage('16UC1', Uint16Array.from(row), 0),
      rawImage('mono16', Uint16Array.from(row), 1),
      rawImage('32FC1', metres(), false),
      rawImage('32FC1', metres(), true),
      ...packedDepths(row).map(([format, data]) => compressed(format, wire(data))),
    ])
      expect(millimetresOf(depth)).toEqual(Uint16Array.from(row));
  });
  await fc.assert(property, runs(60));
});

test('depth that is too far to hold stays far, and depth that is no distance is no reading', () => {
  const metres = Float32Array.of(65.6, 1000, Infinity, -Infinity, -1);
  const data = Buffer.from(metres.buffer);
  const depth = millimetresOf({ width: 5, height: 1, step: 20, encoding: '32FC1', data });
  expect([...depth]).toEqual([65_535, 65_535, 0, 0, 0]);
});

test('a stamp is the same in ROS 1 and 2', async () => {
  const property = fc.property(fc.double({ min: 0, max: 4e9, noNaN: true }), (seconds) => {
    for (const ros of [1, 2]) expect(Stamp.parse(stampOf(seconds, ros))).toBeCloseTo(seconds, 6);
  });
  await fc.assert(property, runs(100));
});

test('fragments give whole messages or nothing, whichever of them are lost', async () => {
  const parts = fc.array(fc.tuple(fc.string(), fc.nat(9)), { minLength: 1, maxLength: 5 });
  const property = fc.property(fc.array(parts, { maxLength: 6 }), (messages) => {
    const fragments = new Fragments();
    for (const [id, message] of messages.entries()) {
      const joined = message.flatMap(([data, luck], num) =>
        luck === 0 ? [] : (fragments.add({ id, data, num, total: message.length }) ?? []),
      );
      const isWhole = message.every(([, luck]) => luck > 0);
      expect(joined).toEqual(isWhole ? [message.map(([data]) => data).join('')] : []);
    }
  });
  await fc.assert(property, runs(100));
});

const asIs = (message) => message;

/** The source, a sound message, and what the console does with one. */
const MESSAGES = {
  TFMessage: [
    space.transforms,
    {
      transforms: [
        {
          header,
          child_frame_id: 'base',
          transform: { translation: position, rotation: orientation },
        },
      ],
    },
    asIs,
  ],
  Odometry: [
    space.odometry,
    { header, child_frame_id: 'base', pose: { pose: { position, orientation } } },
    asIs,
  ],
  OccupancyGrid: [
    space.occupancyGrid,
    {
      info: { width: 2, height: 1, resolution: 0.05, origin: { position, orientation } },
      data: [0, 100],
    },
    asIs,
  ],
  OccupancyGridUpdate: [
    space.gridUpdate,
    { x: 0, y: 0, width: 2, height: 1, data: [0, 100] },
    asIs,
  ],
  LaserScan: [
    space.laserScan,
    {
      header,
      angle_min: -1,
      angle_increment: 1,
      range_min: 0.1,
      range_max: 9,
      ranges: [1, null, 0],
    },
    (scan) => [...space.rangesOf(scan).filter((range) => !Number.isNaN(range))],
  ],
  CameraInfo: [cameraInfo, { width: 4, height: 3, k: [2, 0, 2, 0, 2, 1, 0, 0, 1] }, asIs],
  Detection2DArray: [
    detectionArray,
    {
      header,
      detections: [
        {
          results: [{ id: 3 }, { hypothesis: { class_id: 'text:A' } }],
          bbox: { center: position, size_x: 2, size_y: 2 },
        },
      ],
    },
    (message) => detectionsOf(message, { width: 4, height: 3 }),
  ],
  BatteryState: [
    batteryState,
    { percentage: null, charge: 1, capacity: 4, power_supply_status: 1 },
    asIs,
  ],
  DoorState: [doorState, { door_name: 'A', current_mode: { value: 2 } }, asIs],
  'colour Image': [
    (topic) => image(topic, false),
    { ...raw, step: 6, encoding: 'bgr8', data: 'A'.repeat(16) },
    jpegOf,
  ],
  'depth Image': [
    (topic) => image(topic, false),
    { ...raw, step: 4, encoding: '16UC1', data: 'AQEBAQEBAQE=' },
    (depth) => [...millimetresOf(depth)],
  ],
};

test.for(Object.keys(MESSAGES))('a damaged %s is dropped, refused or read', async (name) => {
  const [source, sound, use] = MESSAGES[name];
  await use(parse(source, sound));
  const property = fc.asyncProperty(damagedFields(sound), async (damaged) => {
    const { success, data } = source('/topic').schema.safeParse(damaged);
    if (success) expectFinite(await readOrRefused(() => use(data), RobotFault));
  });
  await fc.assert(property, runs(150));
});

test('a map is never read as free where its message did not say so', async () => {
  const [source, sound] = MESSAGES.OccupancyGrid;
  const property = fc.property(damagedFields(sound.data), (data) => {
    const cells = source('/map').schema.safeParse({ ...sound, data }).data?.cells;
    cells?.forEach((cell, i) => cell === 0 && expect(data[i]).toBe(0));
  });
  await fc.assert(property, runs(100));
});

test.for(packedDepths([900, 0, 0, 4000, 3990]))(
  'damaged %s is refused or read',
  async ([format, data]) => {
    const property = fc.asyncProperty(damagedBytes(data), async (bytes) => {
      expectFinite(
        await readOrRefused(() => [...millimetresOf(compressed(format, bytes))], RobotFault),
      );
    });
    await fc.assert(property, runs(100));
  },
);

test('a damaged compressed picture is refused or read', async () => {
  const png = encodePng({ width: 2, height: 1, channels: 3, data: new Uint8Array(6) });
  const property = fc.asyncProperty(damagedBytes(Buffer.from(png)), async (bytes) => {
    await readOrRefused(() => jpegOf(compressed('png', bytes)), RobotFault);
  });
  await fc.assert(property, runs(30));
});
