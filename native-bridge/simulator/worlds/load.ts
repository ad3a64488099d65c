import { basename, parse, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal } from '../../../src-main/api/errors.ts';
import { badFile, readFields } from '../../../src-main/geometry/map-file/input-file.ts';
import { mapFromFields } from '../../../src-main/geometry/map-file/read-map.ts';
import type { Point } from '../../../src-main/geometry/pose.ts';
import { latticeOf } from './floor-plan.ts';
import { distanceTo, furnitureFootprint } from './footprint.ts';
import { furnish } from './furnish.ts';
import { readOwnWorld } from './own-file.ts';
import { readHouse } from './procthor.ts';
import { readBuilding } from './rmf.ts';
import type { World } from './world.ts';

export const DEMO_WORLD = fileURLToPath(
  new URL('assets/demo-lab.world.yaml', import.meta.resolve('evolife-console/package.json')),
);

const ROOM_TO_START = 0.6;

/** A map called `map.yaml` or `3.yaml` is better known by its folder. */
function mapName(file: string): string {
  const { dir, name } = parse(resolve(file));
  return /^(?:map|\d.{0,2})$/i.test(name) ? `${basename(dir)} ${name}` : name;
}

/** Reads any kind of world file, which it tells apart by their fields. */
export async function loadWorld(
  file: string,
  { level, seed = 1, start = [] }: { level?: string; seed?: number; start?: Point | Point[] } = {},
): Promise<{ world: World; warnings: string[] }> {
  const fields = await readFields(file);
  const has = (...keys: string[]): boolean => keys.some((key) => key in fields);

  if (has('levels') && !has('format')) return readBuilding(fields, file, level);
  if (level !== undefined) {
    throw new Refusal(
      'invalid_input',
      `${basename(file)} has no levels to choose from: only an Open-RMF building has.`,
    );
  }
  if (has('image', 'resolution', 'occupied_thresh')) {
    const { grid, warnings } = await mapFromFields(fields, file);
    const bare = { ceilingHeight: 2.7, walls: [], doors: [], signs: [], rooms: [] };
    // Whoever chose the start saw only the map, so our furniture makes way for it.
    const furniture = furnish(grid, seed).filter((piece) =>
      [start].flat().every((at) => distanceTo(furnitureFootprint(piece), at) > ROOM_TO_START),
    );
    return { world: { ...bare, name: mapName(file), grid, furniture }, warnings };
  }
  if (has('objects', 'proceduralParameters') && !has('format')) return readHouse(fields, file);
  if (has('format', 'walls')) {
    const world = readOwnWorld(fields, file);
    latticeOf(world); // Refuses a world that is too large.
    return { world, warnings: [] };
  }
  throw badFile(
    file,
    'is not a ROS map, a ProcTHOR house, an Open-RMF building or an evolife-world/1 file',
  );
}
