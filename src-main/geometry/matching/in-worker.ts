import { addAbortListener, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Grid } from '../grid.ts';
import type { FloorMap, FloorMatch } from './match.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts')
    ? 'src-main/geometry/matching/worker.ts'
    : 'out/main/match-worker.js',
  import.meta.resolve('evolife-console/package.json'),
);

let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * `identify`, off the main thread. Calls run one at a time, which leaves a core to the robots.
 * Rejects with the signal's reason as soon as it aborts, even while waiting its turn.
 */
export function identifyInWorker(
  map: Grid,
  floors: FloorMap[],
  signal: AbortSignal,
): Promise<FloorMatch | null> {
  const result = lastInLine.then(() => run(map, floors, signal));
  lastInLine = result.catch(() => undefined);
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const listener = addAbortListener(signal, () => reject(signal.reason as Error));
    void result.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

async function run(map: Grid, floors: FloorMap[], signal: AbortSignal): Promise<FloorMatch | null> {
  signal.throwIfAborted();
  if (floors.length === 0) return null;
  const workerData = [map, floors.map(({ id, map }) => ({ id, map }))];
  const worker = new Worker(ENTRY, { workerData, execArgv: [] });
  try {
    const [match] = (await once(worker, 'message', { signal })) as [FloorMatch | null];
    return match;
  } finally {
    await worker.terminate();
  }
}
