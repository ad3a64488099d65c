import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { FURNITURE } from '../../native-bridge/simulator/worlds/catalogue.ts';
import { cellAt, filledGrid, FREE, OCCUPIED, UNKNOWN } from '../../src-main/geometry/grid.ts';
import { advance, distance, fromFrame, radians } from '../../src-main/geometry/pose.ts';
import {
  ahead,
  build,
  camera,
  largest,
  piece,
  pixelAt,
  pointCloud,
  smallest,
  wall,
} from '../support/scenes.ts';

const KINDS = Object.keys(FURNITURE);
const SEEDED = { seed: 7, numRuns: 150 };

describe('depth', () => {
  test.each([0, 0.6, -0.4])(
    'puts every pixel on the floor, ceiling or wall at yaw %d',
    async (yaw) => {
      const points = pointCloud(await build({ walls: [wall(25)] }), camera(1, 2, yaw, 160));
      const errors = points.map(({ x, z }) =>
        Math.min(Math.abs(z), Math.abs(z - 2.7), Math.abs(x - 25)),
      );
      expect(largest(errors)).toBeLessThan(0.002);
      expect(points.filter(({ x }) => x > 24.99).length).toBeGreaterThan(500);
    },
  );

  test('is 0 where nothing is in sight', async () => {
    const depth = (await build({})).depth({ ...camera(), width: 5, height: 5, focal: 2 });
    expect([...depth.filter((_, pixel) => pixel % 5 === 0)]).toEqual([1700, 3400, 0, 2000, 1000]);
  });

  test('shows the top of a table and the floor beneath it', async () => {
    const points = pointCloud(await build({ furniture: [piece('table', 2, 0)] }), camera());
    const middle = points.filter(
      ({ x, y, z }) => distance({ x, y }, { x: 2, y: 0 }) < 0.2 && z < 2,
    );
    expect(new Set(middle.map(({ z }) => Math.abs(z).toFixed(2)))).toEqual(
      new Set(['0.75', '0.00']),
    );
  });
});

describe('the laser', () => {
  test('starts straight behind, turns to the left, and gives Infinity beyond its range', async () => {
    const scene = await build({ walls: [wall(3), wall(-20)] });
    const ranges = scene.scan({ x: 0, y: 0, yaw: -Math.PI / 2 }, 0.2, 4, 12);
    expect([...ranges]).toEqual([Infinity, Infinity, Infinity, 3]);
  });

  test('ends on what the robot would touch, among any furniture, however far from the origin', async () => {
    const spot = { x: 500_000.3, y: -4_000_000.7 };
    const furniture = KINDS.map((kind, i) => {
      const { x, y } = advance(spot, i * 2.4, 2 + i / 5);
      return piece(kind, x, y, i);
    });
    const scene = await build({ furniture });
    const returns = [...scene.scan({ ...spot, yaw: Math.PI }, 0.2, 720, 12)]
      .map((range, beam) => ({ range, heading: radians(beam / 2) }))
      .filter(({ range }) => range < Infinity);
    const gaps = returns.map(({ range, heading }) =>
      scene.clearance(advance(spot, heading, range), 1),
    );
    expect(returns.length).toBeGreaterThan(300);
    expect(largest(gaps)).toBeLessThan(1e-5);
  });
});

describe.each(KINDS)('a %s', (kind) => {
  test('fills the size that it is given, and stays inside it', async () => {
    const size = { depth: 1, width: 1.4, height: 1.2 };
    const scene = await build({ furniture: [{ ...piece(kind, 0, 0), size }] });
    const points = [0, 2, 4]
      .map((yaw) => camera(-2 * Math.cos(yaw), -2 * Math.sin(yaw), yaw, 160))
      .flatMap((view) => pointCloud(scene, view))
      .filter(({ z }) => z > 0.01 && z < 2.6);
    const extents = [
      largest(points.map(({ x }) => Math.abs(x))) / 0.5,
      largest(points.map(({ y }) => Math.abs(y))) / 0.7,
      largest(points.map(({ z }) => z)) / 1.2,
    ];
    expect(largest(extents)).toBeLessThan(1.003);
    expect(smallest(extents)).toBeGreaterThan(0.8);
  });

  test('cannot be touched anywhere that the depth camera did not show an obstacle', async () => {
    const scene = await build({ furniture: [piece(kind, 0, 0)] });
    for (let yaw = 0; yaw < 2 * Math.PI; yaw += Math.PI / 4) {
      let robot = advance({ x: 0, y: 0 }, yaw, -2);
      while (scene.clearance(robot, 1) > BODY.radius && distance(robot, { x: 0, y: 0 }) > 0.02) {
        robot = advance(robot, yaw, 0.01);
      }
      const earlier = advance(robot, yaw, -1.3);
      const obstacles = pointCloud(scene, camera(earlier.x, earlier.y, yaw, 160)).filter(
        ({ z }) => z > 0.12 && z < BODY.height,
      );
      const seen = smallest(obstacles.map((point) => distance(point, robot)));
      expect(Math.abs(seen - scene.clearance(robot, 1))).toBeLessThan(0.04);
    }
  });

  test('is detected from 4 m, with its colour and a box round its pixels', async () => {
    const scene = await build({ furniture: [piece(kind, 4, 0.5, 2.8)] });
    const own = pointCloud(scene, camera(0, 0, 0, 320)).filter(({ z }) => z > 0.01 && z < 2.6);
    const [{ box, ...label }, ...others] = scene.detect(camera());
    expect([label, ...others]).toEqual([{ kind, colour: FURNITURE[kind].colours[0] }]);
    const errors = [
      box.left - smallest(own.map(({ u }) => 2 * u)),
      box.left + box.width - largest(own.map(({ u }) => 2 * u + 2)),
      box.top - smallest(own.map(({ v }) => 2 * v)),
      box.top + box.height - largest(own.map(({ v }) => 2 * v + 2)),
    ];
    expect(largest(errors.map(Math.abs))).toBeLessThanOrEqual(7);
  });
});

describe('detections', () => {
  test('leave out what is hidden, behind, far off, barely showing or a plain box', async () => {
    const furniture = [
      piece('sofa', 5, 3),
      piece('fridge', -2, 0),
      piece('bed', 9, -2),
      piece('bookshelf', 5, 0.53),
      { ...piece('cabinet', 2, -1.5), kind: 'box' },
    ];
    const scene = await build({ walls: [wall(3, 0.1, 5)], furniture });
    expect(scene.detect(camera())).toEqual([]);
  });

  test('box only the part that shows', async () => {
    const scene = await build({ walls: [wall(3, 0.05, 5)], furniture: [piece('sofa', 5, 0)] });
    expect(scene.detect(camera())[0].box.left).toBeGreaterThanOrEqual(320);
    const [{ box }] = scene.detect(camera(4, 0));
    expect([box.left, box.width, box.top + box.height]).toEqual([0, 640, 480]);
  });
});

test('each room has its own floor colour', async () => {
  const room = (floorColour, side) => ({
    name: floorColour,
    floorColour,
    outline: [
      { x: -1, y: 0 },
      { x: 5, y: 0 },
      { x: 5, y: 4 * side },
      { x: -1, y: 4 * side },
    ],
  });
  const image = (await build({ rooms: [room('red', 1), room('blue', -1)] })).colour(camera());
  const redness = (u, v) => pixelAt(image, u, v)[0] - pixelAt(image, u, v)[2];
  expect(redness(200, 400)).toBeGreaterThan(40);
  expect(redness(440, 400)).toBeLessThan(-40);
  expect(Math.abs(redness(200, 280))).toBeLessThan(10);
});

describe('a ROS map', () => {
  // Cluttered along two sides and open elsewhere.
  const origin = { x: -3, y: 7, yaw: 0.7 };
  const grid = filledGrid({ width: 80, height: 60, resolution: 0.1, origin }, FREE);
  grid.cells.forEach((_, cell) => {
    if (cell % 97 === 0 && (cell % 80 < 16 || cell < 1200))
      grid.cells[cell] = [OCCUPIED, UNKNOWN, 40][cell % 3];
  });
  const isFree = (point) => grid.cells[cellAt(grid, point)] === FREE;
  const metres = (most) =>
    fc.integer({ min: 0, max: most * 1000 - 1 }).map((mm) => (mm + 0.5) / 1000);
  const freePose = fc
    .record({ x: metres(8), y: metres(6), yaw: metres(6) })
    .map(({ yaw, ...local }) => ({ ...fromFrame(origin, local), yaw }))
    .filter(isFree);

  test('stops a beam at the first cell that is not free, or at its edge', async () => {
    const scene = await build({ grid });
    await fc.assert(
      fc.property(freePose, (pose) => {
        const range = ahead(scene, pose);
        const before = Array.from({ length: 200 }, (_, i) =>
          advance(pose, pose.yaw, ((range - 1e-5) * i) / 199),
        );
        expect(before.every(isFree)).toBe(true);
        expect(isFree(advance(pose, pose.yaw, range + 1e-5))).toBe(false);
        const depth = scene.depth({ ...camera(), pose, width: 1, height: 1 });
        expect(Math.abs(depth[0] - range * 1000)).toBeLessThan(0.51);
      }),
      SEEDED,
    );
  });

  test('gives the clearance that the shortest beam does, and none inside a wall', async () => {
    const scene = await build({ grid });
    await fc.assert(
      fc.property(freePose, (pose) => {
        const shortest = smallest([...scene.scan(pose, 0.2, 3600, 12)]);
        expect(scene.clearance(pose, 5)).toBeCloseTo(shortest, 2);
        expect(scene.clearance(pose, shortest / 2)).toBe(shortest / 2);
      }),
      SEEDED,
    );
    expect(scene.clearance(fromFrame(origin, { x: 0.05, y: 0.05 }), 1)).toBe(0);
    expect(scene.clearance({ x: 100, y: 100 }, 1)).toBe(0);
  });
});
