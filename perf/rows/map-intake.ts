import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { Ros, Topic } from 'roslib';
import { startBigMap } from '../big-map.ts';
import { median, type Row } from '../figure.ts';
import { addRobots, end, simulate, until } from '../stage.ts';
import { serveWatched } from '../watching.ts';

const RUNS = 3;

async function blockOfPlainRoslib(url: string): Promise<number> {
  const ros = new Ros({ url });
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await new Promise((resolve) =>
    new Topic({ ros, name: '/map', messageType: 'nav_msgs/OccupancyGrid' }).subscribe(resolve),
  );
  await sleep(20);
  ros.close();
  return delays.max / 1e6;
}

/** The longest block as the map comes for the first time, and then drawn further, as by SLAM. */
async function blockOfConsole(otherFloor: string[], map: Awaited<ReturnType<typeof startBigMap>>) {
  const served = await serveWatched();
  await addRobots(served, otherFloor);
  const revisions = async () =>
    (await served.call('floors.list', {})).reduce((sum, floor) => sum + floor.mapRevision, 0);
  await served.read({ blocks: true });
  await addRobots(served, [map.url]);
  for (let times = 0; times < 2; times++) {
    const before = await revisions();
    map.grow();
    await until('the map to be stored', async () => (await revisions()) > before);
  }
  const { longestBlock } = await served.read();
  await end(served.child);
  return longestBlock;
}

export const measure: Row = async () => {
  const [map, { urls }] = await Promise.all([startBigMap(), simulate(1)]);
  const [ours, plain]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await blockOfConsole(urls, map));
    plain.push(await blockOfPlainRoslib(map.url));
  }
  return [
    {
      what: 'Longest block of the event loop while a 4000 × 4000 map is taken in',
      value: median(ours),
      unit: 'ms',
      target: { atMost: median(plain) / 10 },
      baseline: { what: 'roslib with its defaults, only receiving it', value: median(plain) },
      samples: RUNS,
    },
  ];
};
