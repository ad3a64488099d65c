import { hash } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { publishedMap } from '../../../native-bridge/simulator/worlds/floor-plan.ts';
import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import { packGrid } from '../../geometry/packed-grid.ts';
import type { Episode } from '../episodes/episode.ts';
import { planEpisode, slotsOf, type Slot } from '../episodes/suite.ts';
import type { Settings } from '../settings.ts';
import type { Run, RunHeader, Trial } from '../trial.ts';
import { failedAttempt } from './attempt.ts';
import { errandIn, runsFor, type JobResult } from './conditions.ts';
import { openRun, recordEpisode } from './run-folder.ts';
import { WorkerProcess } from './worker-process.ts';

export interface RunOptions extends Pick<RunHeader, 'settings' | 'shard' | 'version'> {
  worlds: World[];
  folder: string;
  /** How many episodes run at once. */
  jobs: number;
  keepMemories: boolean;
  /** Called at the start, and after each episode. */
  onProgress(trials: readonly Trial[], episodes: { done: number; all: number }): void;
  signal: AbortSignal;
}

/** Runs the episodes that the folder does not have yet. */
export async function runBench(options: RunOptions): Promise<Run> {
  const { settings, worlds, shard, version, folder, signal } = options;
  const all = slotsOf(worlds, settings);
  const slots = all.filter((_, i) => !shard || i % shard.count === shard.index - 1);

  const planned = new Map<Slot, Episode>();
  // A world that is of no use is refused before anything is run or written.
  for (const world of worlds) {
    const slot = slots.find((it) => it.world === world);
    if (slot) planned.set(slot, await planEpisode(slot, settings));
    await nextTurn();
    signal.throwIfAborted();
  }
  const run = await openRun(folder, {
    format: 'evolife-bench/1',
    startedAt: new Date().toISOString(),
    ...{ version, settings, shard },
    worlds: worlds.map(describeWorld),
    episodeIds: all.map(({ id }) => id),
  });

  const done = new Set(run.trials.map(({ id }) => id));
  const report = () => options.onProgress(run.trials, { done: done.size, all: slots.length });
  report();
  const queue = slots.filter(({ id }) => !done.has(id));
  const failure = new AbortController();
  const running = { ...options, signal: AbortSignal.any([signal, failure.signal]) };
  const work = async (): Promise<void> => {
    const worker = new WorkerProcess();
    try {
      for (let slot = queue.shift(); slot; slot = queue.shift()) {
        const episode = planned.get(slot) ?? (await planEpisode(slot, settings));
        const trials = await runEpisode(episode, slot.world, worker, running);
        await recordEpisode(folder, trials);
        run.trials.push(...trials);
        done.add(slot.id);
        report();
      }
    } catch (error) {
      failure.abort(error);
    } finally {
      await worker.close();
    }
  };
  await Promise.all(Array.from({ length: options.jobs }, work));
  failure.signal.throwIfAborted();
  return run;
}

async function runEpisode(
  episode: Episode,
  world: World,
  worker: WorkerProcess,
  { settings, signal, keepMemories, folder: runFolder }: RunOptions,
): Promise<Trial[]> {
  // Not in the run's folder, which on a cluster is often on a network, where SQLite is unsafe.
  const folder = await mkdtemp(join(tmpdir(), 'evolife-bench-'));
  const results: JobResult = {};
  const errors = new Map<string, string>();
  try {
    for (const condition of runsFor(settings)) {
      const job = { settings, world, episode, condition, folder, runFolder };
      const reply = await worker.run(job, signal);
      if ('result' in reply) Object.assign(results, reply.result);
      else errors.set(condition, reply.error);
    }
    if (keepMemories)
      await cp(folder, join(runFolder, 'memories', episode.id), { recursive: true });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  return trialsOf(episode, settings, results, errors);
}

const trialsOf = (
  episode: Episode,
  { conditions }: Settings,
  results: JobResult,
  errors: Map<string, string>,
): Trial[] =>
  conditions.map((condition) => ({
    id: episode.id,
    world: episode.world,
    condition,
    attempts:
      results[condition] ??
      errandIn(condition, episode).map((goal) =>
        failedAttempt(goal, errors.get(condition) ?? errors.get('first') ?? ''),
      ),
  }));

function describeWorld(world: World): RunHeader['worlds'][number] {
  const map = packGrid(publishedMap(world));
  const cells = world.grid && hash('sha256', new Uint8Array(world.grid.cells));
  const sha256 = hash('sha256', JSON.stringify({ ...world, grid: cells && { ...map, cells } }));
  return { name: world.name, sha256, map };
}
