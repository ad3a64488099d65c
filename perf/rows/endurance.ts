import { setTimeout as sleep } from 'node:timers/promises';
import { median, type Row } from '../figure.ts';
import { startFleet } from '../fleet.ts';
import { end, newPage } from '../stage.ts';
import { serveWatched, type Watched } from '../watching.ts';

const ROBOTS = 8;
const READ_EVERY_S = 2;
/** For the last pictures to be stored, before the console counts as idle. */
const SETTLING_S = 10;
const IDLE_S = 30;

async function percentOfCore({ read }: Watched, seconds: number): Promise<number> {
  const before = await read();
  await sleep(1000 * seconds);
  return (100 * ((await read()).cpuSeconds - before.cpuSeconds)) / seconds;
}

export const measure: Row = async ({ minutes }) => {
  const [served, page] = await Promise.all([serveWatched(), newPage()]);
  await page.goto(served.url);
  await sleep(1000 * SETTLING_S);
  const [alone, idleAlone] = [await served.read(), await percentOfCore(served, IDLE_S / 3)];

  const fleet = await startFleet(served, ROBOTS);
  const sizes: number[] = [];
  const began = await served.read();
  while (sizes.length * READ_EVERY_S < 60 * minutes) {
    await sleep(1000 * READ_EVERY_S);
    sizes.push((await served.read()).megabytes);
  }
  const busy = (100 * ((await served.read()).cpuSeconds - began.cpuSeconds)) / (60 * minutes);
  await fleet.rest();
  await sleep(1000 * SETTLING_S);
  const idle = await percentOfCore(served, IDLE_S);
  await end(served.child);
  const { succeeded, failed } = fleet.tally;

  // The first third is left out, in which the heap finds its size.
  const third = Math.ceil(sizes.length / 3);
  const [middle, last] = [median(sizes.slice(third, 2 * third)), median(sizes.slice(-third))];
  const samples = sizes.length;
  return [
    {
      what: `Most memory, with 8 robots doing ${succeeded} tasks in ${minutes} minutes`,
      ...{ value: Math.max(...sizes), unit: 'MB', target: { atMost: 500 }, samples },
      baseline: { what: 'with no robots', value: alone.megabytes },
    },
    {
      what: 'Its growth from the middle third of the run to the last',
      ...{ value: 100 * (last / middle - 1), unit: '%', target: { atMost: 3 }, samples },
      baseline: { what: 'median of the middle third', value: middle, unit: 'MB' },
    },
    {
      what: 'Tasks that did not succeed',
      ...{ value: failed, unit: 'tasks', target: { atMost: 0 }, samples: succeeded + failed },
    },
    { what: 'Share of a core while they drive', value: busy, unit: '%', samples: 1 },
    {
      what: 'Share of a core with those robots connected and idle, and a page open',
      ...{ value: idle, unit: '%', target: { atMost: 5 }, samples: 1 },
      baseline: { what: 'with no robots', value: idleAlone },
    },
  ];
};
