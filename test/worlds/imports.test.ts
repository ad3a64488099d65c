import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { FURNITURE } from '../../native-bridge/simulator/worlds/catalogue.ts';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { runsInside } from '../../native-bridge/simulator/worlds/footprint.ts';
import { kindNamed } from '../../native-bridge/simulator/worlds/kinds.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { chooseStart } from '../../native-bridge/simulator/worlds/start.ts';
import { cellAt } from '../../src-main/geometry/grid.ts';
import { between } from '../../src-main/geometry/pose.ts';
import { sample } from '../support/files.ts';
import { clashes, load, near, regionsFor } from './helpers.ts';

function reachableFromStart(world) {
  const map = publishedMap(world);
  const start = cellAt(map, chooseStart(world));
  const cells = new Set(regionsFor(world, BODY.radius + 0.04).find((it) => it.includes(start)));
  const reachesRoom = ({ outline }) =>
    runsInside(map, outline).some(([first, end]) =>
      Array.from({ length: end - first }).some((_, i) => cells.has(first + i)),
    );
  return { reachesRoom, reaches: (point) => cells.has(cellAt(map, point)) };
}

describe('furniture names', () => {
  test.for([
    ['Acme/DeskChair', 'office chair'],
    ['NurseDesk', 'desk'],
    ['table-lamp', 'lamp'],
    ['TVStand_3', 'dresser'],
    ['ikea_bedside_table_oak', 'side table'],
    ['REFRIGERATOR', 'fridge'],
    ['Dog_Bed_1', 'box'],
    ['ToiletPaper', 'box'],
    ['VegetableCrate', 'box'],
  ])('%s is a %s', ([name, kind]) => expect(kindNamed(name)).toBe(kind));

  test('every kind answers to its own name', () => {
    expect(Object.keys(FURNITURE).map(kindNamed)).toEqual(Object.keys(FURNITURE));
  });
});

describe('a ProcTHOR house', () => {
  const at = (x, z, y = 0) => ({ x, y, z });
  const wall = (id, x0, z0, x1, z1, more = {}) => ({
    id,
    polygon: [at(x0, z0), at(x1, z1), at(x0, z0, 3), at(x1, z1, 3)],
    ...more,
  });
  const door = (wall0, room1) => ({
    id: wall0,
    wall0,
    room0: 'a',
    room1,
    holePolygon: [at(0.5, 0), at(1.5, 0, 2)],
    openness: 1,
  });
  const object = (assetId, position, turn = 0) => ({ assetId, position, rotation: at(0, 0, turn) });
  const house = (objects) => ({
    walls: [
      wall('south', 0, 0, 8, 0),
      wall('east', 8, 0, 8, 4),
      wall('north', 8, 4, 0, 4),
      wall('west', 0, 4, 0, 0),
      wall('middle', 4, 4, 4, 0),
      wall('middle, behind', 4, 0, 4, 4),
      wall('boundary', 6, 0, 6, 4, { empty: true }),
    ],
    doors: [door('middle', 'b'), door('south', 'a')],
    objects,
  });

  test('has each wall once, doors measured along wall0, and a locked way out', async () => {
    const { world } = await load(house([]));
    expect(world.walls).toHaveLength(7);
    expect(world.doors).toMatchObject([
      { from: near(expect, { x: 4, y: 3.5 }), to: near(expect, { x: 4, y: 2.5 }), open: true },
      { open: false, locked: true },
    ]);
  });

  test('is not mirrored, and has only what stands on the floor', async () => {
    const { world } = await load(
      house([
        object('Sofa_1', at(6, 1, 0.4)),
        object('Chair_1', at(2, 2, 0.4), 90),
        object('Television_1', at(7.9, 2, 1.5)),
        object('Wall_Decor_1', at(0.1, 2, 0.8)),
      ]),
    );
    expect(world.furniture).toMatchObject([
      { kind: 'sofa', x: 6, y: 1, yaw: Math.PI / 2 },
      { kind: 'chair', x: 2, y: 2, yaw: 0 },
    ]);
  });

  test('fits furniture clear of walls and doorways, and says what had no room', async () => {
    const { world, warnings } = await load(
      house([
        object('Bed_1', at(4.9, 2.2, 0.4), 90),
        object('Sofa_1', at(7.6, 0.5, 0.4)),
        object('Desk', at(20, 2, 0.4)),
      ]),
    );
    expect(world.furniture.map(({ kind }) => kind)).toEqual(['bed', 'sofa']);
    expect(clashes(world)).toEqual([]);
    const { reaches } = reachableFromStart(world);
    expect([reaches({ x: 1, y: 2 }), reaches({ x: 7, y: 3.5 })]).toEqual([true, true]);
    expect(warnings).toEqual([expect.stringMatching(/^1 of 3 .*desk/)]);
  });

  test('leaves a way past a row of furniture that would span a room', async () => {
    const row = [0.5, 1.5, 2.5, 3.5].map((z) => object('Armchair', at(6, z, 0.4)));
    const { reaches } = reachableFromStart((await load(house(row))).world);
    expect([reaches({ x: 1, y: 2 }), reaches({ x: 7.4, y: 2 })]).toEqual([true, true]);
  });

  test('is refused if a door is in no wall', async () => {
    await expect(load({ ...house([]), doors: [door('gone', 'b')] })).rejects.toThrow(
      'gone, which is not',
    );
  });

  test.for([...Array(10).keys()])('sample %d has every room in reach', async (number, context) => {
    const { world } = await loadWorld(sample(context, `houses/house_${number}.json`));
    const { reachesRoom } = reachableFromStart(world);
    expect(world.rooms.filter((room) => !reachesRoom(room))).toEqual([]);
    expect(clashes(world)).toEqual([]);
  });
});

describe('an Open-RMF building', () => {
  /** A room of 10 × 6 m, drawn by a function from metres to pixels. */
  const level = (pixel, more = {}) => ({
    vertices: [pixel(0, 0), pixel(10, 0), pixel(10, -6), pixel(0, -6), pixel(0, -1)],
    walls: [
      [0, 1, {}],
      [1, 2, { alpha: [3, 0.5] }],
      [2, 3, {}],
      [3, 4, {}],
    ],
    doors: [[4, 0, { name: [1, 'main'] }]],
    fiducials: [
      [...pixel(1, -1), 'a'],
      [...pixel(9, -5), 'b'],
    ],
    ...more,
  });
  const upright = (x, y) => [x * 10, -y * 10];
  const turned = (x, y) => [500 + y * 20, 100 + x * 20];
  const ground = level(upright, {
    measurements: [[0, 1, { distance: [3, 10] }]],
    models: [
      { model_name: 'Fuel/SofaRed', x: 30, y: 30, z: 0, yaw: 0 },
      { model_name: 'Fuel/Cup', x: 50, y: 30, z: 0.8, yaw: 0 },
    ],
  });
  const lift = { x: 80, y: 45, width: 2, depth: 2, doors: { d: { x: 0, y: 1, width: 1 } } };
  const building = (more = {}) => ({
    name: 'Tower',
    levels: { G: ground, L1: level(turned) },
    lifts: { A: { ...lift, level_doors: { L1: ['d'] } } },
    ...more,
  });

  test('gives its reference level, scaled by its measurements', async () => {
    const { world } = await load(building());
    expect(world.name).toBe('Tower G');
    expect(world.walls[1]).toMatchObject({ to: near(expect, { x: 10, y: -6 }), material: 'glass' });
    expect(world.doors).toMatchObject([{ name: 'main', open: true }]);
    expect(world.furniture).toMatchObject([
      { kind: 'sofa', colour: 'red', ...near(expect, { x: 3, y: -3 }) },
    ]);
  });

  test('lays another level over it by fiducials, with the lifts that stop there', async () => {
    const { world } = await load(building(), { level: 'l1' });
    expect(world.walls[1].to).toMatchObject(near(expect, { x: 10, y: -6 }));
    expect(world.furniture).toMatchObject([
      { kind: 'lift', ...near(expect, { x: 8, y: -3.3, yaw: Math.PI / 2 }) },
    ]);
  });

  test.for([
    [{}, 'roof', 'has no level roof. Its levels are G, L1.'],
    [{ coordinate_system: 'wgs84' }, 'G', 'outdoor site in wgs84'],
    [{ levels: { G: level(upright) } }, 'G', 'gives level G no scale'],
    [{ levels: { G: { ...ground, walls: [] } } }, 'G', 'has no walls on level G'],
    [{ levels: { G: { ...ground, walls: [[0, 9, {}]] } } }, 'G', 'uses vertex 9'],
  ])('refusal %#', async ([fields, wanted, message]) => {
    await expect(load(building(fields), { level: wanted })).rejects.toThrow(message);
  });

  test.for([
    ['office', 'L1'],
    ['hotel', 'L1'],
    ['hotel', 'L3'],
    ['conference', 'L1'],
    ['conference', 'L2'],
  ])('sample %s %s has its true size and every door in reach', async ([name, wanted], context) => {
    const summary = JSON.parse(readFileSync(sample(context, 'buildings/summary.json'), 'utf8'));
    const path = sample(context, `buildings/${name}.building.yaml`);
    const { world } = await loadWorld(path, { level: wanted });
    const xs = world.walls.flatMap(({ from, to }) => [from.x, to.x]);
    expect(Math.max(...xs) - Math.min(...xs)).toBeCloseTo(
      summary[name].levels[wanted].size_m[0],
      0,
    );
    expect(clashes(world)).toEqual([]);

    // A way out has the outdoors on one side, so half a metre to either side will do.
    const { reaches } = reachableFromStart(world);
    const isInReach = ({ from, to }) => {
      const { x, y } = between(from, to, 0.5);
      return [0.5, -0.5].some((step) => reaches({ x: x + step, y }) || reaches({ x, y: y + step }));
    };
    expect(world.doors.filter((door) => !isInReach(door))).toEqual([]);
  });
});
