import { z } from 'zod';
import type { Grid } from '../../../geometry/grid.ts';
import type { Connection } from '../connection.ts';
import type { Discovery } from '../discovery.ts';
import { gridUpdate, OccupancyGrid, occupancyGrid, type GridUpdate } from '../messages/space.ts';
import { absolute } from '../names.ts';

/** A map that SLAM is making is taken no more often than this. */
const MAP_EVERY_MS = 2000;

/** `isPatch` says that it is the last map with an update applied, and not one that replaces it. */
export type MapListener = (map: Grid, isPatch: boolean) => void;

export interface MapSource {
  topic: string;
  hasUpdates: boolean;
  /** Which gives the map when asked. */
  service: string | null;
}

export function mapSourceOf({ profile, offered, mapService }: Discovery): MapSource | null {
  if (!profile.map) return null;
  const topic = absolute(profile, profile.map);
  const hasUpdates = offered.topics.some(({ name }) => name === `${topic}_updates`);
  return { topic, hasUpdates, service: mapService };
}

/** Passes on the robot's map whenever it changes, for as long as the connection lasts. */
export function watchMap(
  connection: Connection,
  { topic, hasUpdates, service }: MapSource,
  listener: MapListener,
): void {
  let map: Grid | null = null;
  let patches: GridUpdate[] = [];
  let isAsking = false;

  const take = (whole: Grid): void => {
    patches = [];
    const isRepeat = map && isSame(map, whole);
    map = whole;
    if (!isRepeat) listener(whole, false);
  };
  const subscribe = (): (() => void) =>
    connection.subscribe(occupancyGrid(topic), take, MAP_EVERY_MS);
  let unsubscribe = subscribe();
  if (hasUpdates) {
    connection.subscribe(gridUpdate(`${topic}_updates`), (patch) => map && patches.push(patch));
  }

  const timer = setInterval(() => {
    if (map && patches.length > 0) {
      map = patched(map, patches.splice(0));
      listener(map, true);
    } else if (!map && !connection.isReceiving && !isAsking) {
      // A bridge may keep a latched map from its second subscriber, or from one that came too early.
      unsubscribe();
      unsubscribe = subscribe();
      if (!service) return;
      isAsking = true;
      connection
        .call(service, {}, z.object({ map: OccupancyGrid }))
        .then(
          (reply) => map ?? take(reply.map),
          () => undefined,
        )
        .finally(() => (isAsking = false));
    }
  }, MAP_EVERY_MS);
  connection.lost.addEventListener('abort', () => clearInterval(timer));
}

const bytesOf = ({ cells }: Grid): Buffer =>
  Buffer.from(cells.buffer, cells.byteOffset, cells.length);

const isSame = (a: Grid, b: Grid): boolean =>
  JSON.stringify({ ...a, cells: null }) === JSON.stringify({ ...b, cells: null }) &&
  bytesOf(a).equals(bytesOf(b));

/** An update that does not fit was made for another size of map, and is dropped. */
function patched(map: Grid, patches: GridUpdate[]): Grid {
  const cells = map.cells.slice();
  for (const { x, y, width, height, data } of patches) {
    if (x + width > map.width || y + height > map.height) continue;
    for (let row = 0; row < height; row++) {
      cells.set(data.subarray(row * width, (row + 1) * width), (y + row) * map.width + x);
    }
  }
  return { ...map, cells };
}
