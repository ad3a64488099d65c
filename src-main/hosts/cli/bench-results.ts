import type { Command } from 'commander';
import type { CompareOptions } from './bench-compare.ts';
import type { MergeOptions } from './bench-merge.ts';
import { json } from './options.ts';
import { printResult, type OutputOptions } from './output.ts';

const RUN = "a run's folder, or its results.json";

/** The commands that work on finished runs. */
export function addBenchResultCommands(bench: Command): void {
  bench
    .command('compare')
    .description('pair the episodes of two runs, and say what changed from A to B')
    .argument('<A>', RUN)
    .argument('<B>', 'another, or the same with --conditions')
    .option('--conditions <X,Y>', 'pair condition X of A with Y of B (default: each with its like)')
    .addOption(json())
    .action(async (a: string, b: string, options: CompareOptions) =>
      (await import('./bench-compare.ts')).benchCompare(a, b, options),
    );

  bench
    .command('merge')
    .description('join the shards of a run')
    .argument('<run...>', "each shard's folder, or its results.json")
    .requiredOption('--out <dir>', 'where to write results.json and report.html')
    .option('--partial', 'go on even if shards or episodes are missing')
    .addOption(json())
    .action(async (paths: string[], options: MergeOptions) =>
      (await import('./bench-merge.ts')).benchMerge(paths, options),
    );

  bench
    .command('report')
    .description("write a run's report.html again")
    .argument('<run>', RUN)
    .addOption(json())
    .action(async (path: string, options: OutputOptions) => {
      const { rewriteReport } = await import('../../bench/scores/files.ts');
      const report = await rewriteReport(path);
      printResult(options, { report }, [`Wrote ${report}.`]);
    });
}
