import { addAbortListener, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Grid } from '../grid.ts';
import { packGridAside } from '../packed-grid.ts';
import type { Pose } from '../pose.ts';
import { Line } from '../turns.ts';
import type { FloorMatch, MapMatch } from './match.ts';
import type { Job, PackedFloor } from './worker.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts')
    ? 'src-main/geometry/matching/worker.ts'
    : 'out/main/match-worker.js',
  import.meta.resolve('evolife-console/package.json'),
);

const line = new Line();

export async function identifyInWorker(
  map: Grid,
  floors: PackedFloor[],
  signal: AbortSignal,
): Promise<FloorMatch | null> {
  signal.throwIfAborted();
  if (floors.length === 0) return null;
  return inWorker({ identify: await packGridAside(map), among: floors }, signal);
}

export async function refineInWorker(
  map: Grid,
  floor: Grid,
  guess: Pose,
  signal: AbortSignal,
): Promise<MapMatch> {
  const [refine, onto] = await Promise.all([packGridAside(map), packGridAside(floor)]);
  return inWorker({ refine, onto, guess }, signal);
}

/**
 * Jobs run one at a time, which leaves a core to the robots. Rejects with the signal's reason as soon
 * as it aborts, even while waiting its turn.
 */
function inWorker<T>(job: Job, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const listener = addAbortListener(signal, () => reject(signal.reason as Error));
    const result = line.join(() => run<T>(job, signal));
    void result.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

async function run<T>(workerData: Job, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  const worker = new Worker(ENTRY, { workerData, execArgv: [] });
  try {
    const [match] = (await once(worker, 'message', { signal })) as [T];
    return match;
  } finally {
    await worker.terminate();
  }
}
