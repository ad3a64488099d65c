import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { scratchFolder } from '../support/files.ts';
import { room } from '../support/lab.ts';
import { damagedBytes, damagedFields, expectFinite, readOrRefused, runs } from './damage.ts';

const at = (x, z, y = 0) => ({ x, y, z });
const wall = (id, x0, z0, x1, z1) => ({
  id,
  polygon: [at(x0, z0), at(x1, z1), at(x0, z0, 3), at(x1, z1, 3)],
});
const level = (scale) => ({
  vertices: [
    [0, 0],
    [4, 0],
    [4, 3],
    [0, 3],
    [0, 1],
  ].map(([x, y]) => [x * scale, y * scale, 0, '']),
  walls: [0, 1, 2, 3].map((from) => [from, from + 1, {}]),
  doors: [[4, 0, { name: [1, 'main'] }]],
  fiducials: [
    [scale, scale, 'a'],
    [3 * scale, 2 * scale, 'b'],
  ],
  models: [{ model_name: 'Fuel/Chair', x: scale, y: 2 * scale, z: 0, yaw: 0 }],
});

const WORLDS = {
  'own file': {
    format: 'evolife-world/1',
    name: 'Lab',
    start: { at: [1, 1], facing: 90 },
    walls: [room(0, 0, 4, 3)],
    openings: [{ from: [1, 0], to: [2, 0] }],
    doors: [{ name: 'Back', from: [4, 1], to: [4, 2] }],
    furniture: [{ kind: 'chair', at: [3, 2], facing: 180 }],
  },
  'ProcTHOR house': {
    walls: [
      wall('s', 0, 0, 4, 0),
      wall('e', 4, 0, 4, 3),
      wall('n', 4, 3, 0, 3),
      wall('w', 0, 3, 0, 0),
    ],
    rooms: [
      { id: 'a', roomType: 'Kitchen', floorPolygon: [at(0, 0), at(4, 0), at(4, 3), at(0, 3)] },
    ],
    doors: [{ id: 'd', wall0: 's', room0: 'a', room1: 'a', holePolygon: [at(1, 0), at(2, 0, 2)] }],
    objects: [{ assetId: 'Chair_1', position: at(2, 2, 0.4), rotation: at(0, 0, 90) }],
  },
  'Open-RMF building': {
    name: 'Tower',
    levels: { G: { ...level(10), measurements: [[0, 1, { distance: [3, 4] }]] }, L1: level(20) },
    lifts: {
      A: {
        x: 30,
        y: 15,
        yaw: 0,
        width: 1.5,
        depth: 1.5,
        doors: { d: { x: 0, y: 0.75, width: 1 } },
        level_doors: { L1: ['d'] },
      },
    },
  },
};

describe.each(Object.entries(WORLDS))('%s', (_, fields) => {
  function load(folder: string, text: string | Buffer) {
    writeFileSync(join(folder, 'world.txt'), text);
    return loadWorld(join(folder, 'world.txt'), { level: fields.levels && 'L1' });
  }

  test('gives the same world however its YAML is laid out', async () => {
    const folder = scratchFolder();
    const expected = await load(folder, JSON.stringify(fields));
    const layouts = fc.record({
      indent: fc.integer({ min: 2, max: 6 }),
      collectionStyle: fc.constantFrom('block', 'flow'),
      defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
      sortMapEntries: fc.boolean(),
    });
    const property = fc.asyncProperty(
      layouts,
      fc.constantFrom('\n', '\r\n', ' # [x\n'),
      async (layout, end) => {
        expect(await load(folder, stringify(fields, layout).replaceAll('\n', end))).toEqual(
          expected,
        );
      },
    );
    await fc.assert(property, runs(8));
  });

  test('is read or refused when it is damaged', async () => {
    const folder = scratchFolder();
    const misshapen = damagedFields(fields).map((damaged) =>
      stringify(damaged, { collectionStyle: 'flow', lineWidth: 0 }),
    );
    const texts = fc.oneof(misshapen, misshapen, damagedBytes(stringify(fields)));
    const property = fc.asyncProperty(texts, async (text) =>
      expectFinite(await readOrRefused(() => load(folder, text))),
    );
    await fc.assert(property, runs(80));
  });
});

test.for(['__proto__', 'constructor'])('a lift has no door named %s', async (door, context) => {
  const building = structuredClone(WORLDS['Open-RMF building']);
  const file = join(scratchFolder(context), 'tower.building.yaml');
  async function furnitureWith(name: string) {
    building.lifts.A.level_doors.L1 = [name];
    writeFileSync(file, JSON.stringify(building));
    return (await loadWorld(file, { level: 'L1' })).world.furniture;
  }
  expect(await furnitureWith(door)).toEqual(await furnitureWith('missing'));
});
