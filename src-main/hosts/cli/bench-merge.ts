import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../api/errors.ts';
import { labelOf, summaryRows } from '../../bench/report/table.ts';
import { differencesBetween } from '../../bench/scores/differences.ts';
import { readRun, REPORT_FILE, RESULTS_FILE, writeResults } from '../../bench/scores/files.ts';
import { mergeShards, type Shard } from '../../bench/scores/merge.ts';
import type { Run } from '../../bench/trial.ts';
import { count, printResult, table, warn, type OutputOptions } from './output.ts';

export interface MergeOptions extends OutputOptions {
  out: string;
  partial?: boolean;
}

/** Only an earlier merge of the same run may be written over: other results may have taken days. */
async function mayWriteTo(folder: string, merged: Run): Promise<boolean> {
  if (existsSync(join(folder, 'run.json'))) return false;
  if (!existsSync(join(folder, RESULTS_FILE))) return true;
  const there = await readRun(folder).catch(() => undefined);
  return there?.shard === null && differencesBetween(there, merged).length === 0;
}

export async function benchMerge(paths: string[], options: MergeOptions): Promise<void> {
  const { out, partial } = options;
  const shards: Shard[] = [];
  for (const path of paths) shards.push({ path, run: await readRun(path) });
  const { run, missing } = mergeShards(shards);
  if (missing.length > 0 && !partial) {
    throw new Refusal('not_found', `${missing.join(' ')} Add --partial to merge what there is.`);
  }
  if (!(await mayWriteTo(out, run))) {
    throw new Refusal('conflict', `${out} holds another run. Give --out a new folder.`);
  }
  warn(missing);
  const results = await writeResults(out, run);
  printResult(options, results, [
    labelOf(results.settings),
    ...table(summaryRows(results)),
    `Merged ${count(shards.length, 'shard')}. The report is ${join(out, REPORT_FILE)}.`,
  ]);
}
