import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import type { Opening } from '../datasets/bridge-link.ts';
import type { Episode } from '../episodes/episode.ts';
import type { Settings } from '../settings.ts';
import type { RunHeader } from '../trial.ts';

/** Where an episode is run: in a simulator of its own, or on a Habitat bridge. */
export type Venue = { world: World } | ({ bridge: string } & Opening);

/** A run's episodes, whether they are drawn in worlds or sampled from a data set. */
export interface Course extends Pick<RunHeader, 'worlds' | 'episodeIds'> {
  settings: Settings;
  /** How many episodes can run at once. Lanes are numbered from 0. */
  lanes: number;
  episodeFor(id: string, lane: number): Promise<{ episode: Episode; venue: Venue }>;
  /** Rejects if a lane has broken down, which no episode is to blame for. */
  checkLane?(lane: number): Promise<void>;
}

export const shareOf = <T>(episodes: readonly T[], shard: RunHeader['shard']): T[] =>
  episodes.filter((_, i) => !shard || i % shard.count === shard.index - 1);
