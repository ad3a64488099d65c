import { hash } from 'node:crypto';
import { Refusal } from '../../api/errors.ts';
import { packGrid } from '../../geometry/packed-grid.ts';
import type { Episode } from '../episodes/episode.ts';
import { RefereeLink } from '../referee-link.ts';
import type { Course } from '../running/course.ts';
import type { Settings } from '../settings.ts';
import type { RunHeader } from '../trial.ts';
import { BENCHMARKS } from './benchmarks.ts';
import { BridgeLink, type Opening } from './bridge-link.ts';
import { sceneNameOf } from './fields.ts';
import type { Mission, Stance } from './mission.ts';
import { planMission } from './planning.ts';
import type { Sample } from './sample.ts';

/** Starts that are this near in height share a map in the report. */
const SAME_STOREY = 1;
const MOST_NAMED = 12;

export interface DatasetOptions {
  /** Those that the sample does not decide. */
  settings: Settings;
  language: string | null;
  bridges: string[];
  signal: AbortSignal;
  onProgress(planned: number, all: number): void;
}

type Storey = RunHeader['worlds'][number] & { scene: string; z: number };

/**
 * A data set's sample, on some Habitat bridges. Every episode is planned first, and by every shard,
 * so that a fault in one shows before any is run and the shards' maps agree.
 */
export async function datasetCourse(
  { benchmark, missions }: Sample,
  options: DatasetOptions,
): Promise<Course & { unreachable: string[] }> {
  const { bridges, language, signal } = options;
  const habitat = await checkBridges(bridges, missions, signal);
  const sha256 = missions.reduce((sum, it) => hash('sha256', sum + JSON.stringify(it)), '');
  const settings = {
    ...options.settings,
    suite: BENCHMARKS[benchmark].suite,
    episodes: missions.length,
    dataset: { benchmark, language, habitat, sha256 },
  };

  const planned = new Map<string, { episode: Episode; opening: Opening }>();
  const storeys: Storey[] = [];
  const unreachable: string[] = [];
  await withBridge(bridges[0]!, signal, async (bridge) => {
    for (const mission of missions) {
      options.onProgress(planned.size, missions.length);
      const { id, scene, cameraHeight } = mission;
      const { start, errand, ...plan } = await planMission(mission, settings, bridge);
      const opening = { scene, start, cameraHeight };
      let storey = storeys.find((it) => isOn(it, scene, start));
      if (!storey) {
        await bridge.begin(opening, settings, 0);
        storeys.push((storey = await storeyOf(scene, start, new RefereeLink(bridge))));
      }
      planned.set(id, { episode: { id, world: storey.name, errand }, opening });
      if (plan.unreachable > 0) unreachable.push(id);
    }
  });
  options.onProgress(planned.size, missions.length);

  return {
    settings,
    unreachable,
    lanes: bridges.length,
    worlds: storeys.map(({ name, sha256, map }) => ({ name, sha256, map })),
    episodeIds: [...planned.keys()],
    episodeFor(id, lane) {
      const { episode, opening } = planned.get(id)!;
      return Promise.resolve({ episode, venue: { bridge: bridges[lane]!, ...opening } });
    },
    async checkLane(lane) {
      await withBridge(bridges[lane]!, signal, (bridge) => bridge.scenes([]));
    },
  };
}

async function withBridge<T>(
  url: string,
  signal: AbortSignal,
  use: (bridge: BridgeLink) => Promise<T>,
): Promise<T> {
  const bridge = await BridgeLink.open(url, signal);
  return use(bridge).finally(() => bridge.close());
}

/** Returns the version of Habitat that they all run. */
async function checkBridges(urls: string[], missions: Mission[], signal: AbortSignal) {
  const scenes = [...new Set(missions.map(({ scene }) => scene))];
  const versions = new Set<string>();
  for (const url of urls) {
    const { folder, missing, habitat } = await withBridge(url, signal, (it) => it.scenes(scenes));
    if (missing.length > 0) {
      const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
      throw new Refusal(
        'not_found',
        `The bridge at ${url} lacks ${missing.length} of the ${scenes.length} scenes under ${folder}: ${missing.slice(0, MOST_NAMED).join(', ')}${more}.`,
      );
    }
    versions.add(habitat);
  }
  if (versions.size === 1) return [...versions][0]!;
  throw new Refusal('conflict', `The bridges run different Habitats: ${[...versions].join(', ')}.`);
}

const isOn = (storey: Storey, scene: string, { z }: Stance): boolean =>
  storey.scene === sceneNameOf(scene) && Math.abs(storey.z - z) < SAME_STOREY;

async function storeyOf(sceneId: string, { z }: Stance, referee: RefereeLink): Promise<Storey> {
  const scene = sceneNameOf(sceneId);
  const map = packGrid(await referee.map());
  const name = `${scene} at ${Math.round(z * 10) / 10} m`;
  return { name, scene, z, map, sha256: hash('sha256', JSON.stringify(map)) };
}
