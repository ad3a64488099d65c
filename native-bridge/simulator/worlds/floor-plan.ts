import { Refusal } from '../../../src-main/api/errors.ts';
import {
  cellAt,
  filledGrid,
  FREE,
  OCCUPIED,
  UNKNOWN,
  type Grid,
  type Lattice,
} from '../../../src-main/geometry/grid.ts';
import { advance, headingTo } from '../../../src-main/geometry/pose.ts';
import {
  cornersOf,
  doorFootprint,
  furnitureFootprint,
  runsInside,
  runsUnder,
  strip,
  wallFootprint,
  type Footprint,
} from './footprint.ts';
import { regionsOf } from './regions.ts';
import type { World } from './world.ts';

export const PLAN_RESOLUTION = 0.05;
/** Metres that a world of walls may span, each way. */
const MAX_EXTENT = 300;
const BORDER = 0.5;
/** A wider gap in an outer wall is a missing wall, and what lies behind it is outdoors. */
const WIDEST_ENTRANCE = 4;

/** The map that a robot in this world would have made, with every door open. */
export function publishedMap(world: World): Grid {
  if (world.grid) return world.grid;
  const plan = indoorFloor(world);
  for (const wall of world.walls) stamp(plan, wallFootprint(wall), OCCUPIED);
  for (const piece of world.furniture) stamp(plan, furnitureFootprint(piece), OCCUPIED);
  return plan;
}

export function stamp(grid: Grid, footprint: Footprint, value: number): void {
  for (const [first, end] of runsUnder(grid, footprint)) grid.cells.fill(value, first, end);
}

/** Cells that cover everything in a world of walls. Refuses one that is too large. */
export function latticeOf({ name, walls, doors, furniture, rooms }: World): Lattice {
  const points = [
    ...walls.map(wallFootprint),
    ...doors.map(doorFootprint),
    ...furniture.map(furnitureFootprint),
  ]
    .flatMap((footprint) => cornersOf(footprint))
    .concat(rooms.flatMap((room) => room.outline));
  const span = (axis: 'x' | 'y'): [start: number, cells: number] => {
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
    const high = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
    if (high - low > MAX_EXTENT) {
      throw new Refusal(
        'too_large',
        `${name} spans ${Math.ceil(high - low)} m; the limit is ${MAX_EXTENT} m. Are its lengths in metres?`,
      );
    }
    const start = Math.floor(low / BORDER - 1) * BORDER;
    return [start, Math.ceil((high + BORDER - start) / PLAN_RESOLUTION)];
  };
  const [x, width] = span('x');
  const [y, height] = span('y');
  return { width, height, resolution: PLAN_RESOLUTION, origin: { x, y, yaw: 0 } };
}

/** Free where walls enclose the floor or a room covers it; all free if nothing does. */
function indoorFloor(world: World): Grid {
  const plan = filledGrid(latticeOf(world), FREE);
  const barriers = barriersOf(world, plan);
  const open = barriers.map((count) => (count ? 0 : 1));
  // The border keeps cell 0 outdoors, so the first region is the outdoors.
  const [outdoors] = regionsOf(open, plan.width);
  if (world.rooms.length === 0 && !open.includes(1)) return plan;
  for (const cell of outdoors!) plan.cells[cell] = UNKNOWN;
  for (const { outline } of world.rooms) {
    for (const [first, end] of runsInside(plan, outline)) plan.cells.fill(FREE, first, end);
  }
  return plan;
}

/** Marks the cells under walls and doors, and across the doorless gaps in walls. */
function barriersOf({ walls, doors }: World, lattice: Lattice): Uint8Array {
  const counts = new Uint8ClampedArray(lattice.width * lattice.height);
  const mark = (footprint: Footprint): void => {
    for (const [first, end] of runsUnder(lattice, footprint)) {
      for (let cell = first; cell < end; cell++) counts[cell]!++;
    }
  };
  walls.map(wallFootprint).forEach(mark);
  doors.map(doorFootprint).forEach(mark);

  const bridges: Footprint[] = [];
  for (const { from, to, thickness } of walls) {
    for (const [end, heading] of [
      [to, headingTo(from, to)],
      [from, headingTo(to, from)],
    ] as const) {
      const isLoose = counts[cellAt(lattice, end)] === 1;
      const tip = thickness / 2 + 2 * PLAN_RESOLUTION;
      for (let gap = 0; isLoose && gap <= WIDEST_ENTRANCE; gap += PLAN_RESOLUTION / 2) {
        const across = advance(end, heading, tip + gap);
        if (!counts[cellAt(lattice, across)]) continue;
        bridges.push(strip(end, across, PLAN_RESOLUTION));
        break;
      }
    }
  }
  bridges.forEach(mark);
  return new Uint8Array(counts.buffer);
}
