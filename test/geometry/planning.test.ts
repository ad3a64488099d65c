import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CostMap, MAX_CLEARANCE, OPEN, SOLID } from '../../src-main/geometry/cost-map.ts';
import { cellAt, cellCentre, filledGrid } from '../../src-main/geometry/grid.ts';
import { packGrid, unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { pathLength, samplePath } from '../../src-main/geometry/path.ts';
import { planPath } from '../../src-main/geometry/planner.ts';
import { distance, fromFrame } from '../../src-main/geometry/pose.ts';
import { latticeAround, regrid } from '../../src-main/geometry/regrid.ts';

const SIDE = 70;
const lattice = { width: SIDE, height: SIDE, resolution: 0.05, origin: { x: 3, y: -2, yaw: 0.7 } };
const cell = fc.nat(SIDE * SIDE - 1);
const at = (x, y) => fromFrame(lattice.origin, { x, y });

function costsWith(solid) {
  const costs = new CostMap(filledGrid(lattice, 0), () => OPEN);
  for (const index of solid) costs.set(index, SOLID);
  return costs;
}

function trueClearance(solid, index) {
  const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
  const gap = (offset) => Math.max(0, Math.abs(offset) - 0.5);
  const toCells = solid.map((other) =>
    Math.hypot(gap((other % SIDE) - x), gap(Math.floor(other / SIDE) - y)),
  );
  const cells = Math.min(x + 0.5, y + 0.5, SIDE - x - 0.5, SIDE - y - 0.5, ...toCells);
  return Math.min(MAX_CLEARANCE, cells * lattice.resolution);
}

test('clearance is never more than the truth nor 4 mm less, also after obstacles come and go', async () => {
  const holds = (kept, removed, probes) => {
    const costs = costsWith(removed);
    probes.forEach((probe) => costs.clearanceOf(probe));
    removed.forEach((index) => costs.set(index, OPEN));
    kept.forEach((index) => costs.set(index, SOLID));
    return probes.every((probe) => {
      const error = trueClearance(kept, probe) - costs.clearanceOf(probe);
      return error > -1e-6 && error < 0.0041;
    });
  };
  const cells = fc.array(cell, { maxLength: 12 });
  await fc.assert(fc.property(cells, cells, fc.array(cell, { minLength: 30 }), holds), {
    seed: 1,
    numRuns: 60,
  });
});

test('a path has room for the robot all the way', async () => {
  const isSafe = async (solid, from, to) => {
    const costs = costsWith(solid);
    fc.pre(costs.clearanceOf(from) >= 0.2);
    const path = await planPath(costs, cellCentre(lattice, from), cellCentre(lattice, to), 0.2);
    // A diagonal step passes through the corner of the cells beside it.
    return [...samplePath(path, 0.011)].every((point) => costs.clearanceAt(point) >= 0.2 - 0.04);
  };
  await fc.assert(
    fc.asyncProperty(fc.array(cell, { minLength: 15, maxLength: 30 }), cell, cell, isSafe),
    { seed: 1, numRuns: 60 },
  );
});

test('over open floor a path is one straight leg that ends exactly at the goal', async () => {
  const [start, goal] = [at(0.61, 0.73), at(2.87, 1.92)];
  expect(await planPath(costsWith([]), start, goal, 0.2)).toEqual([start, goal]);
});

const wallWithGap = (cells) =>
  Array.from({ length: SIDE }, (_, row) => row * SIDE + 35).toSpliced(50, cells);

test('a gap is taken if the robot fits, and otherwise the path ends as near as it can', async () => {
  const [start, goal] = [at(0.6, 0.6), at(3, 0.6)];
  const through = await planPath(costsWith(wallWithGap(9)), start, goal, 0.2);
  expect(through.at(-1)).toEqual(goal);
  expect(pathLength(through)).toBeGreaterThan(4.5);
  const short = await planPath(costsWith(wallWithGap(7)), start, goal, 0.2);
  expect(distance(short.at(-1), at(1.53, 0.6))).toBeLessThan(0.05);
});

test('a robot that starts against a wall can leave it', async () => {
  const path = await planPath(costsWith(wallWithGap(0)), at(1.68, 1), at(0.6, 2), 0.2);
  expect(path.at(-1)).toEqual(at(0.6, 2));
});

test('a grown or cropped grid keeps its cells where they were', () => {
  const grid = filledGrid(lattice, 0);
  grid.cells[cellAt(grid, at(0.22, 3.33))] = 100;
  for (const margin of [0.4, 9]) {
    const moved = unpackGrid(packGrid(regrid(grid, latticeAround(grid, [at(0.22, 3.33)], margin))));
    expect(
      [at(0.22, 3.33), at(0.27, 3.33), at(-0.1, 3.33)].map(
        (point) => moved.cells[cellAt(moved, point)],
      ),
    ).toEqual([100, 0, -1]);
  }
});

test('a packed grid that lies about its size is refused', () => {
  const packed = packGrid(filledGrid(lattice, 0));
  expect(() => unpackGrid({ ...packed, width: 2 })).toThrow(/not 2 × 70/);
  expect(() => unpackGrid({ ...packed, width: 1e6, height: 1e6 })).toThrow(/may have/);
});
