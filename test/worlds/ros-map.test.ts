import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { furnitureFootprint, runsUnder } from '../../native-bridge/simulator/worlds/footprint.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { chooseStart, PASSING_RADIUS } from '../../native-bridge/simulator/worlds/start.ts';
import { cellAt } from '../../src-main/geometry/grid.ts';
import { readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import { advance, intoFrame } from '../../src-main/geometry/pose.ts';
import { pgm, saveMap } from '../maps/images.ts';
import { sample } from '../support/files.ts';
import { clashes, regionsFor } from './helpers.ts';

/** A square map, drawn by a function from metres to grey. */
function drawMap(metres: number, resolution: number, greyAt, fields = {}) {
  const side = Math.round(metres / resolution);
  const greys = Uint8Array.from({ length: side * side }, (_, i) =>
    greyAt({ x: (i % side) * resolution, y: (side - 1 - Math.floor(i / side)) * resolution }),
  );
  return saveMap(pgm(`P5 ${side} ${side} 255\n`, greys), { resolution, ...fields });
}

function expectWellFurnished(world) {
  const { grid, furniture } = world;
  expect(clashes(world)).toEqual([]);
  for (const piece of furniture) {
    const runs = [...runsUnder(grid, furnitureFootprint(piece))];
    expect(runs.every((run) => grid.cells.subarray(...run).every((value) => value === 0))).toBe(
      true,
    );
    const isSolid = (gap) =>
      grid.cells[cellAt(grid, advance(piece, piece.yaw, -piece.size.depth / 2 - gap))] !== 0;
    expect(Array.from({ length: 20 }, (_, i) => i * 0.025).some(isSolid)).toBe(true);
  }

  // No region falls into parts: whatever floor is left of it is still joined up.
  const before = new Int32Array(grid.cells.length);
  regionsFor({ ...world, furniture: [] }, PASSING_RADIUS).forEach((region, i) => {
    for (const cell of region) before[cell] = i;
  });
  const parents = regionsFor(world, PASSING_RADIUS)
    .filter((region) => region.length * grid.resolution ** 2 > 0.03)
    .map((region) => before[region[0]]);
  expect(new Set(parents).size).toBe(parents.length);
}

test(
  'furniture backs on to walls and cuts no way off, at any slant, scale and seed',
  { tags: ['long'] },
  async () => {
    const layout = fc.record({
      seed: fc.integer(),
      slant: fc.integer({ min: 0, max: 157 }).map((it) => it / 100),
      yaw: fc.integer({ min: -3, max: 3 }),
      resolution: fc.constantFrom(0.03, 0.05, 0.1),
      room: fc.integer({ min: 45, max: 70 }).map((it) => it / 10),
      doorway: fc.integer({ min: 6, max: 12 }).map((it) => it / 10),
    });
    await fc.assert(
      fc.asyncProperty(layout, async ({ seed, slant, yaw, resolution, room, doorway }) => {
        const greyAt = (point) => {
          const { x, y } = intoFrame({ x: -100, y: -100, yaw: slant }, point);
          const [u, v] = [(x + 500) % room, (y + 500) % room];
          const isWall = (across, along) => across < 0.2 && (along < 0.5 || along > 0.5 + doorway);
          return isWall(u, v) || isWall(v, u) ? 0 : 254;
        };
        const path = drawMap(15, resolution, greyAt, { origin: `[3, -7, ${yaw}]` });
        const { world } = await loadWorld(path, { seed });
        expect(world.furniture.length).toBeGreaterThan(3);
        expectWellFurnished(world);
        expect(() => chooseStart(world, chooseStart(world))).not.toThrow();
      }),
      { seed: 2, numRuns: 15 },
    );
  },
);

test('the seed decides the furniture, and the published map stays as the file has it', async () => {
  const path = drawMap(10, 0.05, () => 254);
  const [a, b, c] = await Promise.all([1, 1, 2].map((seed) => loadWorld(path, { seed })));
  expect(a.world.furniture).toEqual(b.world.furniture);
  expect(a.world.furniture).not.toEqual(c.world.furniture);
  chooseStart(a.world);
  expect(
    Buffer.compare(
      Buffer.from(publishedMap(a.world).cells),
      Buffer.from((await readMapFile(path)).grid.cells),
    ),
  ).toBe(0);
});

test('narrow passages and tiny maps get no furniture', async () => {
  const passages = drawMap(12, 0.05, ({ x }) => (x % 1.6 < 0.2 ? 0 : 254));
  expect((await loadWorld(passages)).world.furniture).toEqual([]);
  const { world } = await loadWorld(drawMap(0.3, 0.05, () => 254));
  expect(world.furniture).toEqual([]);
  expect(() => chooseStart(world)).toThrow('no free floor with room for the robot');
});

test.for([0.05, 0.01])('the start at %d m a cell is in the larger part', async (resolution) => {
  const greyAt = ({ x, y }) => (y > 5 ? 205 : x > 2.4 && x < 2.6 && y > 0.3 ? 0 : 254);
  const { world } = await loadWorld(drawMap(6, resolution, greyAt));
  expect(chooseStart(world).x).toBeGreaterThan(3);
  const from = (x, y) => () => chooseStart({ ...world, furniture: [] }, { x, y, yaw: 0 });
  expect(from(2.5, 2)).toThrow('inside a wall');
  expect(from(0.1, 2)).toThrow('too close to a wall');
  expect(from(1, 5.5)).toThrow('unknown space');
  expect(from(-1, 2)).toThrow('off the map');
  expect(from(0.2, 2)).not.toThrow();
});

test.for([
  'utexas_gdc3/3.yaml',
  'willow_garage/willow-2010-02-18-0.10.yaml',
  'mit_stata_basement/stata_basement.yaml',
])('the real map %s is well furnished', async (name, context) => {
  const { world } = await loadWorld(sample(context, `maps/${name}`));
  expect(world.furniture.length).toBeGreaterThan(10);
  expectWellFurnished(world);
});

test('furniture makes way for a start that was chosen from the bare map', async (context) => {
  const file = sample(context, 'maps/nav2_depot/depot.yaml');
  const [{ x, y }] = (await loadWorld(file)).world.furniture.filter(({ size }) => size.depth > 0.5);
  const start = { x, y, yaw: 0 };
  expect(chooseStart((await loadWorld(file, { start })).world, start)).toEqual(start);
});
