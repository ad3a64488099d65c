import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { chooseStart } from '../../native-bridge/simulator/worlds/start.ts';
import { cellAt } from '../../src-main/geometry/grid.ts';
import { load, near } from './helpers.ts';

const line = (...xy: number[]) => ({
  through: xy.flatMap((x, i) => (i % 2 ? [] : [[x, xy[i + 1]]])),
});
const DOOR = { name: 625, from: [3, 1], to: [3, 2] };

/** An L-shaped building: a small room, and a hall with a doorless entrance. */
const lab = (fields = {}) => ({
  format: 'evolife-world/1',
  name: 'Lab',
  walls: [line(0, 0, 9, 0, 9, 12, 3, 12, 3, 0), line(0, 0, 0, 4, 3, 4)],
  openings: [{ from: [5, 0], to: [6.5, 0] }],
  doors: [DOOR],
  furniture: [{ kind: 'sofa', at: [8, 6], facing: 180 }],
  ...fields,
});

describe('reading', () => {
  test('fills in what the file leaves out', async () => {
    const { world } = await load(
      lab({
        furniture: [
          { kind: 'Coffee_Table', at: [8, 6], facing: 90, colour: 'Gray', size: { width: 2 } },
        ],
        signs: [{ text: 625, at: [3.06, 2.5], facing: 0 }],
      }),
    );
    expect(world.furniture).toEqual([
      {
        kind: 'coffee table',
        x: 8,
        y: 6,
        yaw: Math.PI / 2,
        colour: 'grey',
        size: { depth: 0.6, width: 2, height: 0.42 },
      },
    ]);
    expect(world.doors).toMatchObject([{ name: '625', open: true, locked: false }]);
    expect(world.signs).toEqual([{ text: '625', x: 3.06, y: 2.5, yaw: 0, z: 1.5, height: 0.22 }]);
  });

  test('a door leaves exactly its own width clear', async () => {
    const { world } = await load(lab({ walls: [line(3, 0, 3, 4)] }));
    expect(world.walls).toMatchObject([
      { to: near(expect, { y: 0.94 }) },
      { from: near(expect, { y: 2.06 }) },
    ]);
  });

  test('JSON, and YAML with a BOM and CRLF, give the same world', async () => {
    const clean = await load(lab());
    expect(await load(JSON.stringify(lab(), null, '\t'))).toEqual(clean);
    expect(await load(`\uFEFF${stringify(lab()).replaceAll('\n', '\r\n')}`)).toEqual(clean);
  });

  test.for([
    [{ furniture: [{ kind: 'piano', at: [1, 1] }] }, 'furniture[0].kind: unknown kind "piano"'],
    [{ doors: [{ ...DOOR, opne: true }] }, 'doors[0]: Unrecognized key: "opne"'],
    [{ doors: [DOOR, DOOR] }, 'doors[1]: another door is named "625"'],
    [{ doors: [{ ...DOOR, to: [3, 1] }] }, 'doors[0]: from and to must be'],
    [{ format: 'evolife-world/2' }, 'format: '],
    [{ walls: [] }, 'at least one wall'],
    [{ walls: [line(0, 0, 9000, 0)] }, 'the limit is 300 m'],
    [{ signs: Array(501).fill(0) }, 'signs: more than the limit of 500'],
  ])('refusal %#', async ([fields, message]) => {
    await expect(load(lab(fields))).rejects.toThrow(message);
  });

  test('refuses another kind of file, and a level where there are none', async () => {
    await expect(load({ recipe: 'soup' })).rejects.toThrow('is not a ROS map, a ProcTHOR house');
    await expect(load(lab(), { level: 'L1' })).rejects.toThrow('has no levels');
  });
});

describe('the published map', () => {
  test('has solid walls and furniture, free doorways, and unknown outdoors', async () => {
    const map = publishedMap((await load(lab())).world);
    const at = (x, y) => map.cells[cellAt(map, { x, y })];
    expect([at(3, 3), at(8, 6.8)]).toEqual([100, 100]);
    expect([at(3, 1.5), at(1, 1), at(5.7, 0.3), at(7.4, 6)]).toEqual([0, 0, 0, 0]);
    expect([at(1, 8), at(5.7, -0.3)]).toEqual([-1, -1]);
  });

  test('is open floor where the walls enclose nothing', async () => {
    const walls = [line(0, 0, 9, 0), line(0, 6, 9, 6)];
    const { world } = await load(lab({ walls, doors: [], furniture: [] }));
    expect(chooseStart(world).y).toBeCloseTo(3, 0);
  });
});

describe('the start', () => {
  test('is indoors, in the largest region that locked doors leave', async () => {
    const { world } = await load(lab({ doors: [{ ...DOOR, locked: true }] }));
    const start = chooseStart(world);
    expect(start.x).toBeGreaterThan(4);
    expect(chooseStart(world, start)).toEqual(start);
  });

  test("is the wanted pose, else the file's", async () => {
    const { world } = await load(lab({ start: { at: [1, 1], facing: 180 } }));
    expect(chooseStart(world)).toEqual({ x: 1, y: 1, yaw: Math.PI });
    expect(chooseStart(world, { x: 2, y: 3, yaw: 1 })).toEqual({ x: 2, y: 3, yaw: 1 });
  });

  test.for([
    [3, 3, 'inside a wall'],
    [3.2, 3, 'too close to a wall'],
    [8, 6, 'inside furniture (sofa)'],
    [3, 1.5, 'inside the shut door 625'],
    [1, 8, 'outside the building'],
    [50, 0, 'off the map'],
  ])('is refused at %d, %d: %s', async ([x, y, cause]) => {
    const { world } = await load(lab({ doors: [{ ...DOOR, open: false }] }));
    expect(() => chooseStart(world, { x, y, yaw: 0 })).toThrow(cause);
  });
});
