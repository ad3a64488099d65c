import { Refusal } from '../../api/errors.ts';
import { BENCHMARKS } from '../../bench/datasets/benchmarks.ts';
import { datasetCourse } from '../../bench/datasets/course.ts';
import { sampleOf } from '../../bench/datasets/sample.ts';
import type { Course } from '../../bench/running/course.ts';
import { Benchmark, type Settings } from '../../bench/settings.ts';
import type { BenchFlags } from './bench-settings.ts';
import { oneOf } from './choices.ts';
import { count, warn } from './output.ts';
import { ProgressBar } from './progress-bar.ts';

const USUAL_BRIDGE = 'ws://127.0.0.1:9090';
/** These need a world that can be changed, or goals that can be drawn anew. */
const OURS_ONLY = ['changed', 'transfer', 'reset'];

const refusal = (message: string) => new Refusal('invalid_input', message);

/** Samples `--dataset`, and checks it against the bridges. */
export async function courseOfDataset(
  paths: string[],
  flags: BenchFlags,
  settings: Settings,
  signal: AbortSignal,
): Promise<Course> {
  const unfit = settings.conditions.find((condition) => OURS_ONLY.includes(condition));
  if (unfit) throw refusal(`The ${unfit} condition is for --world, and not for --dataset.`);
  const bridges = bridgesIn(flags.bridge ?? [USUAL_BRIDGE]);
  const { language, episodes } = flags;
  const benchmark = oneOf('--benchmark', Benchmark.options, flags.benchmark);
  const { seed, episodeIds } = settings;
  const sample = await sampleOf(
    { paths, seed, benchmark, language, episodes, episodeIds: episodeIds ?? undefined },
    signal,
  );
  const { title } = BENCHMARKS[sample.benchmark];
  console.error(`${title}: ${sample.missions.length} of ${count(sample.drawnFrom, 'episode')}.`);

  const bar = new ProgressBar();
  const { unreachable, ...course } = await datasetCourse(sample, {
    ...{ settings, bridges, signal },
    language: language?.toLowerCase() ?? null,
    onProgress: (done, all) => bar.show(done, all, 'checked in their scenes'),
  }).finally(() => bar.end());
  if (unreachable.length > 0)
    warn([`No path leads to a goal of ${unreachable.join(', ')}. Such a goal counts as failed.`]);
  return course;
}

function bridgesIn(given: string[]): string[] {
  const urls = given.flatMap((list) => list.split(',')).map((text) => URL.parse(text.trim()));
  if (urls.some((url) => !url || !/^wss?:$/.test(url.protocol)))
    throw refusal(
      `--bridge takes the address that evolife-habitat printed, such as ${USUAL_BRIDGE}.`,
    );
  return [...new Set(urls.map((url) => url!.href.replace(/\/$/, '')))];
}
