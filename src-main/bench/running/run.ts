import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Episode } from '../episodes/episode.ts';
import type { Settings } from '../settings.ts';
import type { Run, RunHeader, Trial } from '../trial.ts';
import { failedAttempt } from './attempt.ts';
import { errandIn, runsFor, type JobResult } from './conditions.ts';
import { shareOf, type Course, type Venue } from './course.ts';
import { openRun, recordEpisode } from './run-folder.ts';
import { WorkerProcess } from './worker-process.ts';

export interface RunOptions extends Pick<RunHeader, 'shard' | 'version'> {
  course: Course;
  folder: string;
  keepMemories: boolean;
  /** Called at the start, and after each episode. */
  onProgress(trials: readonly Trial[], episodes: { done: number; all: number }): void;
  signal: AbortSignal;
}

/** Runs the episodes that the folder does not have yet. */
export async function runBench(options: RunOptions): Promise<Run> {
  const { course, shard, version, folder, signal } = options;
  const { settings, worlds, episodeIds } = course;
  const own = shareOf(episodeIds, shard);
  const run = await openRun(folder, {
    format: 'evolife-bench/1',
    startedAt: new Date().toISOString(),
    ...{ version, settings, shard, worlds, episodeIds },
  });

  const done = new Set(run.trials.map(({ id }) => id));
  const report = () => options.onProgress(run.trials, { done: done.size, all: own.length });
  report();
  const queue = own.filter((id) => !done.has(id));
  const failure = new AbortController();
  const running = { ...options, signal: AbortSignal.any([signal, failure.signal]) };
  const work = async (lane: number): Promise<void> => {
    const worker = new WorkerProcess();
    try {
      for (let id = queue.shift(); id; id = queue.shift()) {
        const { episode, venue } = await course.episodeFor(id, lane);
        const trials = await runEpisode(episode, venue, worker, running);
        await course.checkLane?.(lane);
        await recordEpisode(folder, trials);
        run.trials.push(...trials);
        done.add(id);
        report();
      }
    } catch (error) {
      failure.abort(error);
    } finally {
      await worker.close();
    }
  };
  await Promise.all(Array.from({ length: course.lanes }, (_, lane) => work(lane)));
  failure.signal.throwIfAborted();
  return run;
}

async function runEpisode(
  episode: Episode,
  venue: Venue,
  worker: WorkerProcess,
  { course: { settings }, signal, keepMemories, folder: runFolder }: RunOptions,
): Promise<Trial[]> {
  // Not in the run's folder, which on a cluster is often on a network, where SQLite is unsafe.
  const folder = await mkdtemp(join(tmpdir(), 'evolife-bench-'));
  const results: JobResult = {};
  const errors = new Map<string, string>();
  try {
    for (const condition of runsFor(settings)) {
      const job = { settings, venue, episode, condition, folder, runFolder };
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
