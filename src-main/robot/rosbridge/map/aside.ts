import { addAbortListener } from 'node:events';
import { MessageChannel, Worker } from 'node:worker_threads';
import { log } from '../../../log/log.ts';
import type { MapListener, MapSource } from './feed.ts';
import type { MapNews, Watch } from './worker.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts')
    ? 'src-main/robot/rosbridge/map/worker.ts'
    : 'out/main/map-worker.js',
  import.meta.resolve('evolife-console/package.json'),
);

let shared: Worker | null = null;

function startWorker(): Worker {
  const worker = new Worker(ENTRY, { execArgv: [] });
  worker.on('error', (error) => log.fault(error)).on('exit', () => (shared = null));
  worker.unref();
  return worker;
}

/**
 * Watches a robot's map on a socket of its own, in a thread that all robots share. Only joining a
 * large map's bytes would hold this thread longer than Stop may wait. Resolves if the watch is lost.
 */
export function watchMapAside(
  url: string,
  source: MapSource,
  listener: MapListener,
  signal: AbortSignal,
): Promise<void> {
  const { port1: ours, port2: port } = new MessageChannel();
  (shared ??= startWorker()).postMessage({ url, source, port } satisfies Watch, [port]);
  ours.on('message', ({ map, isPatch }: MapNews) => {
    if (!signal.aborted) listener(map, isPatch);
  });
  addAbortListener(signal, () => ours.close());
  return new Promise((resolve) => ours.once('close', resolve));
}
