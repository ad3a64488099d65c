import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { publishedMap } from '../../../native-bridge/simulator/worlds/floor-plan.ts';
import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import { packGrid } from '../../geometry/packed-grid.ts';
import { shareOf, type Course } from '../running/course.ts';
import type { RunHeader } from '../trial.ts';
import type { Episode } from './episode.ts';
import { planEpisode, slotsOf } from './suite.ts';

/** One of our suites, in some worlds. Most episodes are planned only when their turn comes. */
export async function suiteCourse(
  worlds: World[],
  { settings, shard, lanes }: Pick<RunHeader, 'settings' | 'shard'> & { lanes: number },
  signal: AbortSignal,
): Promise<Course> {
  const slots = slotsOf(worlds, settings);
  const planned = new Map<string, Episode>();
  // A world that is of no use is refused before anything is run or written.
  for (const world of worlds) {
    const slot = shareOf(slots, shard).find((it) => it.world === world);
    if (slot) planned.set(slot.id, await planEpisode(slot, settings));
    await nextTurn();
    signal.throwIfAborted();
  }
  const byId = new Map(slots.map((slot) => [slot.id, slot]));
  return {
    settings,
    lanes,
    worlds: worlds.map(describeWorld),
    episodeIds: [...byId.keys()],
    async episodeFor(id) {
      const slot = byId.get(id)!;
      const episode = planned.get(id) ?? (await planEpisode(slot, settings));
      return { episode, venue: { world: slot.world } };
    },
  };
}

function describeWorld(world: World): RunHeader['worlds'][number] {
  const map = packGrid(publishedMap(world));
  const cells = world.grid && hash('sha256', new Uint8Array(world.grid.cells));
  const sha256 = hash('sha256', JSON.stringify({ ...world, grid: cells && { ...map, cells } }));
  return { name: world.name, sha256, map };
}
