import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../api/errors.ts';
import { Unsound } from '../memory/database-file.ts';
import type { Jobs, Outcome } from './worker.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'src-main/storage/worker.ts' : 'out/main/storage-worker.js',
  import.meta.resolve('evolife-console/package.json'),
);

/** Whatever reads or writes a whole database is done on another thread, so that Stop never waits for it. */
export async function inWorker<Job extends keyof Jobs>(
  job: Job,
  ...inputs: Parameters<Jobs[Job]>
): Promise<ReturnType<Jobs[Job]>> {
  const worker = new Worker(ENTRY, { workerData: { job, inputs }, execArgv: [] });
  const [outcome] = (await once(worker, 'message')) as [Outcome];
  if ('result' in outcome) return outcome.result as ReturnType<Jobs[Job]>;
  const cause = outcome.isDamage ? new Unsound(outcome.message) : undefined;
  throw new Refusal(outcome.code, outcome.message, { cause });
}
