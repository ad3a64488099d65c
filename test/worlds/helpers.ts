import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { publishedMap, stamp } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import {
  doorFootprint,
  furnitureFootprint,
  overlap,
  wallFootprint,
} from '../../native-bridge/simulator/worlds/footprint.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { regionsOf } from '../../native-bridge/simulator/worlds/regions.ts';
import { CostMap, OPEN } from '../../src-main/geometry/cost-map.ts';
import { OCCUPIED } from '../../src-main/geometry/grid.ts';
import { scratchFolder } from '../support/files.ts';

/** Saves text, or fields as YAML, under a name that says nothing of its type, and loads it. */
export function load(content, options?) {
  const path = join(scratchFolder(), 'place.txt');
  writeFileSync(path, typeof content === 'string' ? content : stringify(content));
  return loadWorld(path, options);
}

export const near = (expect, fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, expect.closeTo(value)]));

/** The regions in which a planner could move a robot of some radius. */
export function regionsFor(world, radius: number): Int32Array[] {
  const map = publishedMap(world);
  const grid = { ...map, cells: map.cells.slice() };
  for (const piece of world.furniture) stamp(grid, furnitureFootprint(piece), OCCUPIED);
  const costs = CostMap.ofFreeSpace(grid);
  const open = costs.ground.map(
    (ground, cell) => +(ground === OPEN && costs.clearanceOf(cell) >= radius),
  );
  return [...regionsOf(open, grid.width)];
}

/** Pieces of furniture that overlap a wall, a door or one another. */
export function clashes({ walls, doors, furniture }) {
  const fixed = [...walls.map(wallFootprint), ...doors.map(doorFootprint)];
  const bodies = furniture.map(furnitureFootprint);
  return furniture.filter(
    (piece, i) =>
      piece.kind !== 'lift' &&
      [...fixed, ...bodies.slice(0, i)].some((other) => overlap(bodies[i], other)),
  );
}
