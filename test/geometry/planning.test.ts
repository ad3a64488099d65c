import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CostMap, MAX_CLEARANCE, OPEN, SOLID } from '../../src-main/geometry/cost-map.ts';
import { cellAt, cellCentre, filledGrid } from '../../src-main/geometry/grid.ts';
import { planAcross } from '../../src-main/geometry/long-range/plan-across.ts';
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
  const costs = new CostMap(lattice);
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

test('borrowed clearances are those that the map would have worked out', async () => {
  const holds = async (mine, theirs) => {
    const everyCell = (costs) => Array.from(costs.ground, (_, index) => costs.clearanceOf(index));
    const lender = costsWith(theirs);
    everyCell(lender);
    expect(everyCell(costsWith(mine).borrowClearances(lender))).toEqual(everyCell(costsWith(mine)));
  };
  const cells = fc.array(cell, { maxLength: 3 });
  await fc.assert(fc.asyncProperty(cells, cells, holds), { seed: 1, numRuns: 20 });
});

describe.each([planPath, planAcross].map((plan) => [plan.name, plan]))('%s', (_, plan) => {
  test('a path has room for the robot all the way', async () => {
    const isSafe = async (solid, from, to) => {
      const costs = costsWith(solid);
      fc.pre(costs.clearanceOf(from) >= 0.2);
      const path = await plan(costs, cellCentre(lattice, from), cellCentre(lattice, to), 0.2);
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
    expect(await plan(costsWith([]), start, goal, 0.2)).toEqual([start, goal]);
  });

  const wallWithGap = (cells) =>
    Array.from({ length: SIDE }, (_, row) => row * SIDE + 35).toSpliced(50, cells);

  test('a gap is taken if the robot fits, and otherwise the path ends as near as it can', async () => {
    const [start, goal] = [at(0.6, 0.6), at(3, 0.6)];
    const through = await plan(costsWith(wallWithGap(9)), start, goal, 0.2);
    expect(through.at(-1)).toEqual(goal);
    expect(pathLength(through)).toBeGreaterThan(4.5);
    const short = await plan(costsWith(wallWithGap(7)), start, goal, 0.2);
    expect(distance(short.at(-1), at(1.53, 0.6))).toBeLessThan(0.05);
  });

  test('a robot that starts against a wall can leave it', async () => {
    const path = await plan(costsWith(wallWithGap(0)), at(1.68, 1), at(0.6, 2), 0.2);
    expect(path.at(-1)).toEqual(at(0.6, 2));
  });
});

test('the quick planner gets as near as the thorough one does', async () => {
  const agrees = async (solid, from, to) => {
    const trip = [costsWith(solid), cellCentre(lattice, from), cellCentre(lattice, to), 0.2];
    const [quick, thorough] = [await planAcross(...trip), await planPath(...trip)];
    const gapOf = (path) => distance(path.at(-1), trip[2]);
    expect(gapOf(quick)).toBeLessThanOrEqual(gapOf(thorough) + 0.05);
  };
  await fc.assert(
    fc.asyncProperty(fc.array(cell, { minLength: 5, maxLength: 15 }), cell, cell, agrees),
    { seed: 1, numRuns: 100 },
  );
});

test('the quick planner finds a gap that barely fits, wherever it lies, rather than go round', async () => {
  for (let gap = 10; gap < 24; gap++) {
    for (const column of [33, 34, 35, 36, 37, 38]) {
      const wall = Array.from({ length: 55 }, (_, row) => row * SIDE + column).toSpliced(gap, 9);
      const y = (gap + 4.5) * 0.05;
      expect(pathLength(await planAcross(costsWith(wall), at(0.6, y), at(3, y), 0.2))).toBeLessThan(
        2.5,
      );
    }
  }
});

test('the quick planner goes round the end of a wall by nearly the shortest way', async () => {
  const wall = Array.from({ length: 45 }, (_, row) => row * SIDE + 35);
  const costs = costsWith(wall);
  const path = await planAcross(costs, at(0.6, 0.6), at(2.95, 0.6), 0.2);
  // Two tangents and an arc, 0.3 m from the wall's end, make 4.68 m.
  expect(pathLength(path)).toBeLessThan(1.02 * 4.68);
  expect(
    Math.min(...samplePath(path, 0.01).map((point) => costs.clearanceAt(point))),
  ).toBeGreaterThan(0.25);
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
