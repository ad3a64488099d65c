import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DEMO_WORLD } from '../../../native-bridge/simulator/worlds/load.ts';
import { Refusal } from '../../api/errors.ts';
import { suiteCourse } from '../../bench/episodes/course.ts';
import { worldsFor } from '../../bench/episodes/worlds.ts';
import { labelOf, summaryRows } from '../../bench/report/table.ts';
import { runBench } from '../../bench/running/run.ts';
import { REPORT_FILE, writeResults } from '../../bench/scores/files.ts';
import type { Settings } from '../../bench/settings.ts';
import type { Trial } from '../../bench/trial.ts';
import { askedToEnd } from '../lifetime.ts';
import { manifest } from '../package-files.ts';
import { courseOfDataset } from './bench-dataset.ts';
import { settingsFrom, type BenchFlags } from './bench-settings.ts';
import { checkAccess } from './model-access.ts';
import { count, printResult, table, warn } from './output.ts';
import { ProgressBar } from './progress-bar.ts';

export async function bench(flags: BenchFlags): Promise<void> {
  const settings = await settingsFrom(flags);
  for (const model of [settings.model, settings.guideModel]) if (model) await checkAccess(model);
  const { shard = null, keepMemories = false } = flags;
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const folder =
    flags.out ??
    join('bench-runs', `${flags.dataset ? 'dataset' : settings.suite}-${stamp}-${process.pid}`);

  const interruption = new AbortController();
  void askedToEnd().then(() =>
    interruption.abort(
      new Refusal('conflict', `Interrupted. To go on, repeat the command with --out ${folder}`),
    ),
  );
  const course = await courseFor(flags, settings, interruption.signal);
  console.error(`${labelOf(course.settings)} The run is kept in ${folder}.`);
  const bar = new ProgressBar();
  let hasWarned = false;
  const run = await runBench({
    ...{ course, shard, folder, keepMemories },
    version: manifest().version,
    signal: interruption.signal,
    onProgress(trials, { done, all }) {
      const errors = errorsIn(trials);
      const crashes = errors.length;
      // At once, since a wrong address or command would fail hours of episodes in the same way.
      if (crashes > 0 && !hasWarned) {
        bar.end();
        warn([`An attempt crashed or timed out: ${errors[0]!}`]);
        hasWarned = true;
      }
      bar.show(done, all, `episodes${crashes > 0 ? `, ${crashes} crashed or timed out` : ''}`);
    },
  }).finally(() => bar.end());

  const results = await writeResults(folder, run);
  const crashes = errorsIn(run.trials).length;
  if (crashes > 0) warn([`${count(crashes, 'attempt')} crashed or timed out, and failed.`]);
  printResult(flags, results, table(summaryRows(results)));
  console.error(`The report is ${join(folder, REPORT_FILE)}`);
}

async function courseFor(flags: BenchFlags, settings: Settings, signal: AbortSignal) {
  if (flags.dataset) return courseOfDataset(flags.dataset, flags, settings, signal);
  const { world = [DEMO_WORLD], level, shard = null, jobs = availableParallelism() } = flags;
  const worlds = await worldsFor(world, { ...settings, level });
  return suiteCourse(worlds, { settings, shard, lanes: jobs }, signal);
}

const errorsIn = (trials: readonly Trial[]): string[] =>
  trials.flatMap(({ attempts }) => attempts.flatMap(({ error }) => error ?? []));
