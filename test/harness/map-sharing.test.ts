import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { cellAt, filledGrid, FREE, OCCUPIED, UNKNOWN } from '../../src-main/geometry/grid.ts';
import { writeMap } from '../../src-main/geometry/map-file/write-map.ts';
import { ORIGIN } from '../../src-main/geometry/pose.ts';
import { CELLS_PER_SLICE } from '../../src-main/geometry/turns.ts';
import { MapSharing } from '../../src-main/harness/map-sharing.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { Terrain } from '../../src-main/perception/terrain.ts';
import { scratchFolder } from '../support/files.ts';

const blank = (side, value = UNKNOWN) =>
  filledGrid({ width: side, height: side, resolution: 0.05, origin: ORIGIN }, value);

function floorOf(side) {
  const memory = new Memory(join(scratchFolder(), 'memory.sqlite'));
  onTestFinished(() => memory.close());
  const { maps, floors } = memory;
  const key = floors.mapOf(floors.ensure('Ground').id);
  maps.begin(key, blank(side));
  async function robotAt(spot) {
    const stored = await maps.load(key);
    const terrain = await Terrain.of(stored, spot);
    terrain.markObstacle({ ...spot, z: 0.5 });
    return { terrain, sharing: new MapSharing(maps, key, terrain, stored) };
  }
  const storedAt = (spot, { known } = maps.get(key)) => known.cells[cellAt(known, spot)];
  return { maps, key, robotAt, storedAt };
}

test('robots and SLAM that add to a map at the same moment lose none of it', async () => {
  const { maps, key, robotAt, storedAt } = floorOf(400);
  // Some are near an edge or beyond it, and so have grown their own copies.
  const spots = [-12, 1, 10, 19, 40].map((x) => ({ x: x + 0.02, y: 10.02 }));
  const robots = await Promise.all(spots.map(robotAt));
  const scanned = blank(400);
  scanned.cells[0] = FREE;
  await Promise.all([maps.grow(key, scanned), ...robots.map(({ sharing }) => sharing.share())]);
  expect(spots.map((spot) => storedAt(spot))).toEqual(spots.map(() => OCCUPIED));
  expect(storedAt({ x: 0.02, y: 0.02 })).toBe(FREE);

  const [{ sharing, terrain }] = robots;
  await sharing.share();
  expect(spots.map((spot) => storedAt(spot, terrain))).toEqual(spots.map(() => OCCUPIED));
});

test('a map that is published while a robot is storing its own is not drawn over', async () => {
  const { maps, key, robotAt } = floorOf(2000);
  const { sharing, terrain } = await robotAt({ x: 50, y: 50 });
  const shared = sharing.share();
  await nextTurn();
  expect(maps.isBeingRedrawn(key)).toBe(true);
  maps.publish(key, blank(100, FREE));
  await shared;
  expect([maps.get(key).known, terrain.known]).toEqual([blank(100, FREE), blank(100, FREE)]);
});

test('work on every cell of a large map gives Stop a turn after each slice', async () => {
  const { maps, key, robotAt } = floorOf(2000);
  const { terrain } = await robotAt({ x: 50, y: 50 });
  const stored = maps.get(key);
  for (const work of [
    () => Terrain.of(stored, { x: 50, y: 50 }),
    () => terrain.adopt(stored.known),
    () => terrain.rebase(stored),
    () => terrain.unobstructedCosts(),
    () => terrain.costsWithout('zones'),
    () => terrain.makeRoomFor(ORIGIN),
    () => writeMap(stored.known, 'map.pgm'),
  ]) {
    const done = work().then(() => true);
    let turns = 0;
    while (!(await Promise.race([done, nextTurn(false)]))) turns++;
    expect(turns, String(work)).toBeGreaterThanOrEqual(2000 ** 2 / CELLS_PER_SLICE - 1);
  }
});
