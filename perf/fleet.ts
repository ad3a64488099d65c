import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '../src-main/api/records.ts';
import type { Client } from '../src-main/hosts/server/client.ts';
import { addRobots, putLast, scratchFolder, startNode } from './stage.ts';

// A warehouse with an aisle for each robot, so that they keep driving and never wait for each other.
export const AISLE = { length: 24, width: 2.5, most: 48 };
const PER_SIMULATOR = 16;

function writeWarehouse(): string {
  const { length, width, most } = AISLE;
  const aisles = Array.from({ length: most }, (_, aisle) => aisle * width);
  const wall = (...through: number[][]) => ({ through });
  const world = {
    format: 'evolife-world/1',
    name: 'Warehouse',
    walls: [
      ...[...aisles, most * width].map((y) => wall([0, y], [length, y])),
      ...[0, length].map((x) => wall([x, 0], [x, most * width])),
    ],
    furniture: aisles.flatMap((y) =>
      ['bookshelf', 'cabinet', 'bin', 'plant'].map((kind, i) => ({
        kind,
        at: [4 + 5 * i, y + 0.4],
        facing: 90,
      })),
    ),
  };
  const file = join(scratchFolder(), 'warehouse.world.yaml');
  writeFileSync(file, JSON.stringify(world));
  return file;
}

export interface Fleet {
  ids: string[];
  urls: string[];
  /** How many tasks have succeeded, and how many have ended otherwise. */
  tally: { succeeded: number; failed: number };
  /** Cancels the tasks, and gives no more. */
  rest: () => Promise<void>;
}

/** Robots with four cameras and a laser, which are sent up and down their aisles until told to rest. */
export async function startFleet(client: Client, size: number): Promise<Fleet> {
  const world = writeWarehouse();
  const urls: string[] = [];
  for (let first = 0; first < size; first += PER_SIMULATOR) {
    const count = Math.min(PER_SIMULATOR, size - first);
    const script = join(import.meta.dirname, 'far-ends/aisles.ts');
    const { child, lines } = await startNode([script, world, String(first), String(count)], count);
    putLast(child);
    urls.push(...lines);
  }
  const ids = await addRobots(client, urls);
  const { call } = client;
  const ends: string[][] = [];
  for (const aisle of ids.keys()) {
    const place = (name: string, x: number) =>
      call('places.create', {
        name: `${name} end ${aisle + 1}`,
        floor: 'Warehouse',
        x,
        y: (aisle + 0.6) * AISLE.width,
      });
    ends.push([(await place('east', AISLE.length - 2)).id, (await place('west', 2)).id]);
  }

  const tally = { succeeded: 0, failed: 0 };
  const present = new Map<string, string>();
  const resting = new AbortController();
  async function dispatch(): Promise<void> {
    const tasks = await call('tasks.list', { limit: 2 * size });
    for (const [aisle, robotId] of ids.entries()) {
      const task = tasks.find(({ id }) => id === present.get(robotId));
      if (task && !hasEnded(task.status)) {
        if (task.status !== 'paused') continue;
        await call('tasks.resume', task).catch(() => undefined);
        continue;
      }
      if (task) tally[task.status === 'succeeded' ? 'succeeded' : 'failed']++;
      const placeId = ends[aisle]!.reverse()[1]!;
      const next = await call('tasks.create', { robotId, goal: 'the other end', placeId }).catch(
        () => undefined,
      );
      if (next) present.set(robotId, next.id);
    }
  }
  await dispatch();
  const dispatching = (async () => {
    while (await sleep(1000, true, { signal: resting.signal }).catch(() => false)) await dispatch();
  })();
  return {
    ids,
    urls,
    tally,
    async rest() {
      resting.abort();
      await dispatching;
      for (const id of present.values()) await call('tasks.cancel', { id });
    },
  };
}
