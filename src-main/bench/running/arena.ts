import { startSimulator } from '../../../native-bridge/simulator/simulator.ts';
import type { Pose } from '../../geometry/pose.ts';
import { BridgeLink } from '../datasets/bridge-link.ts';
import { RefereeLink } from '../referee-link.ts';
import type { Settings } from '../settings.ts';
import type { Stride } from '../trial.ts';
import type { Venue } from './course.ts';

/** A robot at its start, in lockstep, and its referee. */
export interface Arena {
  url: string;
  referee: RefereeLink;
  /** In Habitat, where steps are the benchmark's own, and limited. */
  stride?: Stride;
  close(): unknown;
}

export async function openArena(
  venue: Venue,
  start: Pose,
  settings: Settings,
  seed: number,
): Promise<Arena> {
  const { signal } = new AbortController();
  if ('bridge' in venue) {
    const link = await BridgeLink.open(venue.bridge, signal);
    const { stride } = await link.begin(venue, settings, seed).catch((error: unknown) => {
      link.close();
      throw error;
    });
    return { url: link.url, referee: new RefereeLink(link), stride, close: () => link.close() };
  }
  const { missRate, poseDrift, depthNoise, profile } = settings;
  const simulator = await startSimulator({
    ...{ world: venue.world, start, port: 0, lockstep: true },
    ...{ publishMap: false, laser: false, detects: profile !== 'paper' },
    ...{ missRate, poseDrift, depthNoise, seed },
  });
  const referee = await RefereeLink.open(simulator.url, signal);
  const close = () => {
    referee.close();
    return simulator.close();
  };
  return { url: simulator.url, referee, close };
}
