import { fileURLToPath } from 'node:url';
import { readFields } from '../../../src-main/geometry/map-file/input-file.ts';
import { readOwnWorld } from './own-file.ts';
import type { World } from './world.ts';

export const DEMO_WORLD = fileURLToPath(
  new URL('assets/demo-lab.world.yaml', import.meta.resolve('evolife-console/package.json')),
);

export const loadWorld: (
  file: string,
  options?: { level?: string; seed?: number },
) => Promise<{ world: World; warnings: string[] }> = async (file) => ({
  world: readOwnWorld(await readFields(file), file),
  warnings: [],
});
