import { expect, test } from 'vitest';
import { DistanceField } from '../../native-bridge/simulator/referee/distance-field.ts';
import { wantedBy } from '../../native-bridge/simulator/referee/goal-words.ts';
import { Ground } from '../../native-bridge/simulator/referee/ground.ts';
import { cellAt, cellCentre } from '../../src-main/geometry/grid.ts';
import { room, worldOf } from '../support/lab.ts';
import { connect, simulatedRobot } from '../support/simulated-robot.ts';
import { flat, SOFA } from './flat.ts';

const RADIUS = 0.18;
/** One cell of the field. */
const CELL = 0.05;

const groundOf = async (fields) => Ground.of(await worldOf(fields));
const fieldTo = (ground, spots, radius = RADIUS) =>
  new DistanceField(
    ground,
    radius,
    spots.map((spot) => cellAt(ground.lattice, spot)),
  );
const expectNear = (metres, byHand, slack = CELL) =>
  expect(Math.abs(metres - byHand), `${metres} against ${byHand}`).toBeLessThan(slack);

/** A wall 0.1 m thick along x = 4, from the south to y = 4, in a room of 8 × 6 m. */
const SCREEN = {
  walls: [
    room(0, 0, 8, 6),
    {
      through: [
        [4, 0],
        [4, 6],
      ],
      thickness: 0.1,
    },
  ],
  openings: [{ from: [4, 4], to: [4, 5.9] }],
};

test('a shortest path over open floor is straight at any angle, and goes to the nearest end', async () => {
  const ground = await groundOf({ walls: [room(0, 0, 8, 6)] });
  const ends = [
    { x: 1, y: 1 },
    { x: 7, y: 1 },
  ];
  // 5, 12, 13, by halves. Steps between neighbouring cells would come to 7.04.
  expectNear(fieldTo(ground, [ends[0]]).metresFrom({ x: 7, y: 3.5 }), 6.5);
  expectNear(fieldTo(ground, ends).metresFrom({ x: 7, y: 3.5 }), 2.5);
});

test("a shortest path keeps the robot's radius from a corner", async () => {
  const ground = await groundOf(SCREEN);
  const [from, to] = [
    { x: 0.95, y: 1 },
    { x: 7.05, y: 1 },
  ];
  // Each corner is 3 m across and 3 m up: a tangent, an arc up to level, and the wall's thickness.
  const byHand = (radius) =>
    2 * (Math.sqrt(18 - radius ** 2) + radius * (Math.PI / 4 + Math.asin(radius / 18 ** 0.5))) +
    0.1;
  expect(byHand(RADIUS)).toBeCloseTo(8.876, 3);
  expectNear(fieldTo(ground, [to]).metresFrom(from), byHand(RADIUS), 2 * CELL);
  expectNear(fieldTo(ground, [to], 0.6).metresFrom(from), byHand(0.6), 2 * CELL);
});

test.for([
  ['a shut door', flat(SOFA, { open: false }), true],
  ['a locked door', flat(SOFA, { locked: true }), false],
  [
    'a gap narrower than the robot',
    { ...SCREEN, openings: [{ from: [4, 3], to: [4, 3.3] }] },
    false,
  ],
])('whether a path leads through %s', async ([, fields, leads]) => {
  const field = fieldTo(await groundOf(fields), [{ x: 6, y: 3.3 }]);
  expect(field.metresFrom({ x: 2, y: 3.3 })).toBeCloseTo(leads ? 4 : Infinity, 1);
});

test('view points are within 1 m of a thing, have room for the robot, and are not behind a wall', async () => {
  const box = { kind: 'box', at: [4.35, 2], size: { depth: 0.5, width: 1, height: 1.2 } };
  const ground = await groundOf({ ...SCREEN, furniture: [box] });
  const spots = ground
    .viewPointsOf(ground.world.furniture[0])
    .map((cell) => cellCentre(ground.lattice, cell));
  const gaps = spots.map(({ x, y }) =>
    Math.hypot(Math.max(0, x - 4.6), Math.max(0, Math.abs(y - 2) - 0.5)),
  );
  expectNear(Math.max(...gaps), 1 - CELL / 2, CELL / 2 + 1e-6);
  expectNear(Math.min(...gaps), RADIUS + CELL / 2, CELL / 2 + 1e-6);
  // The floor just west of the wall is as near.
  expect(Math.min(...spots.map(({ x }) => x))).toBeGreaterThan(4.05 + RADIUS);
});

test("an operator's words mean furniture, a room or a sign, or nothing", async () => {
  const outline = room(0, 0, 4, 4).through.slice(1);
  const signs = [{ text: 'Exit', at: [6, 3.94], facing: -90 }];
  const ground = await groundOf({ ...flat(), rooms: [{ name: 'Study', outline }], signs });
  const near = (x, y) => ({ spot: { x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) } });
  expect(wantedBy('Please find the red couch', ground)).toEqual({ pieces: [0] });
  expect(wantedBy('Go to the study', ground)).toEqual(near(2, 2));
  expect(wantedBy('the exit', ground)).toEqual(near(6, 3.24));
  for (const words of ['the blue sofa', 'red', 'the canteen', ''])
    expect(wantedBy(words, ground), words).toBeNull();
});

test('the referee records how a robot truly moved, and how near it came', async () => {
  const { call, drive } = await simulatedRobot();
  await expect(call('/evolife/referee/record')).rejects.toThrow('There is no goal');
  await expect(call('/evolife/referee/goal', { pieces: [7] })).rejects.toThrow('no piece');
  expect(await call('/evolife/referee/goal', { spot: { x: 40, y: 1 } })).toEqual({
    success: false,
  });

  await call('/evolife/referee/goal', { spot: { x: 4.5, y: 1 } });
  await drive(0.5, 0, 4);
  await drive(-0.5, 0, 1);
  await drive(0, 1, 1);
  await drive(0, -1, 0.5);
  const record = await call('/evolife/referee/record');
  expectNear(record.shortest, 2.5);
  expectNear(record.least_distance, 0.5, 3 * CELL);
  expectNear(record.final_distance, 1);
  expect(record).toMatchObject({
    start: { x: 2, y: 1, yaw: 0 },
    turned: expect.closeTo((1.5 * 180) / Math.PI, 3),
    collisions: 0,
  });
  expect(record.trajectory.at(-1)).toEqual([expect.closeTo(3.5, 3), 1]);
});

test('odometry drifts with the distance driven, as its seed decides, and the body does not', async () => {
  async function errorAfterDriving(options) {
    const { simulation, step, publish, read } = await connect('nav2', options);
    const error = async () => {
      const { x, y } = (await read('/odom')).pose.pose.position;
      return Math.hypot(x - simulation.pose.x, y - simulation.pose.y);
    };
    await step(1);
    expect(await error()).toBe(0);
    for (let i = 0; i < 8; i++) {
      publish('/cmd_vel', { linear: { x: 0.5 }, angular: { z: 0 } });
      await step(0.5);
    }
    expect(simulation.pose).toMatchObject({ x: expect.closeTo(4, 3), y: 1, yaw: 0 });
    return error();
  }
  const error = await errorAfterDriving({ poseDrift: 0.02, seed: 1 });
  expect(error).toBeGreaterThan(0.002);
  expect(error).toBeLessThan(0.2);
  expect(await errorAfterDriving({ poseDrift: 0.02, seed: 1 })).toBe(error);
  expect(await errorAfterDriving({ poseDrift: 0.02, seed: 2 })).not.toBe(error);
  expect(await errorAfterDriving({})).toBe(0);
});

test('depth noise has the spread that was asked for, and no bias', async () => {
  async function depths(depthNoise) {
    const { read } = await connect('nav2', { depthNoise });
    const { data } = await read('/camera/front/depth_small/image_raw');
    return new Uint16Array(Uint8Array.from(Buffer.from(data, 'base64')).buffer);
  }
  const [clean, noisy] = [await depths(0), await depths(0.02)];
  const errors = [...clean].flatMap((depth, i) => (depth > 0 ? noisy[i] / depth - 1 : []));
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  expect(mean(errors)).toBeCloseTo(0, 3);
  expect(Math.sqrt(mean(errors.map((error) => error ** 2)))).toBeCloseTo(0.02, 3);
});
