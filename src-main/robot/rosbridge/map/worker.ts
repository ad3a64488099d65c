import { parentPort, type MessagePort } from 'node:worker_threads';
import type { Grid } from '../../../geometry/grid.ts';
import { Connection } from '../connection.ts';
import { watchMap, type MapSource } from './feed.ts';

/** Closing the port, at either end, ends the watch. */
export interface Watch {
  url: string;
  source: MapSource;
  port: MessagePort;
}

export interface MapNews {
  map: Grid;
  isPatch: boolean;
}

async function keep({ url, source, port }: Watch): Promise<void> {
  const life = new AbortController();
  // A port hears of its other end's closing only once it has been started.
  port.once('close', () => life.abort()).start();
  const connection = await Connection.open(url, life.signal);
  connection.lost.addEventListener('abort', () => port.close());
  watchMap(connection, source, (map, isPatch) => {
    // A copy, since the feed compares the next map with this one.
    const cells = new Int8Array(map.cells);
    port.postMessage({ map: { ...map, cells }, isPatch } satisfies MapNews, [cells.buffer]);
  });
}

parentPort?.on('message', (watch: Watch) => void keep(watch).catch(() => watch.port.close()));
