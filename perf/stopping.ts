import { setTimeout as sleep } from 'node:timers/promises';
import { startBigMap } from './big-map.ts';
import { startFleet } from './fleet.ts';
import { end } from './stage.ts';
import { now, serveWatched } from './watching.ts';

export const TARGET_MS = 50;
const GROW_EVERY_MS = 2500;
const STOP_ALL_EVERY_MS = 6000;

export interface StopTimes {
  /** Milliseconds from the call to the frame: for one robot, and to the last robot's frame for all. */
  ofOne: number[];
  ofAll: number[];
  /** The same call to the same console, before any robot had a task. */
  atRest: number[];
  /** The share of the fleet that was online and had a running task, before each Stop for all. */
  atWork: number;
  cpuShare: number;
}

/**
 * Presses Stop over and over while a fleet drives and a further robot's huge map keeps arriving.
 * Most presses are for that robot, since a fleet that was always stopped would stream nothing.
 */
export async function timeStops(robots: number, seconds: number): Promise<StopTimes> {
  const served = await serveWatched();
  const { call, read } = served;
  const map = await startBigMap();
  const presses: { at: number; urls: string[] }[] = [];
  async function press(urls: string[], robotId?: string): Promise<void> {
    presses.push({ at: now(), urls });
    await call('robots.stop', { robotId });
    await call('robots.release', { robotId });
    // At uneven times, so that the presses do not fall in step with anything.
    await sleep(10 + ((presses.length * 37) % 41));
  }
  async function delays(): Promise<{ ms: number; robots: number }[]> {
    const { halts } = await read({ halts: true });
    return presses.splice(0).map(({ at, urls }) => {
      const frameTo = (url: string) =>
        halts.find((halt) => halt.at >= at && halt.port === new URL(url).port)?.at ?? Infinity;
      return { ms: Math.max(...urls.map(frameTo)) - at, robots: urls.length };
    });
  }

  const fleet = await startFleet(served, robots);
  const { id } = await call('robots.add', { name: 'Mapper', url: map.url });
  // Timing starts once its control socket is open, which is before its map comes.
  await read({ halts: true });
  do await press([map.url], id);
  while ((await delays())[0]?.ms === Infinity);
  const before = await read({ halts: true });
  const began = now();
  const growing = setInterval(map.grow, GROW_EVERY_MS);
  const shares: number[] = [];
  for (let stoppedAll = began; now() < began + 1000 * seconds;) {
    await press([map.url], id);
    if (now() < stoppedAll + STOP_ALL_EVERY_MS) continue;
    const [listed, tasks] = [await call('robots.list', {}), await call('tasks.list', {})];
    const isAtWork = (robotId: string) =>
      listed.some((robot) => robot.id === robotId && robot.link === 'online') &&
      tasks.some((task) => task.robotId === robotId && task.status === 'running');
    shares.push(fleet.ids.filter(isAtWork).length / robots);
    await press([...fleet.urls, map.url]);
    stoppedAll = now();
  }
  clearInterval(growing);
  const loaded = await delays();
  const cpuShare = ((await read()).cpuSeconds - before.cpuSeconds) / seconds;

  await fleet.rest();
  await sleep(2 * GROW_EVERY_MS);
  await read({ halts: true });
  while (presses.length < 100) await press([map.url], id);
  const atRest = (await delays()).map(({ ms }) => ms);
  await end(served.child);
  return {
    ofOne: loaded.filter((stop) => stop.robots === 1).map(({ ms }) => ms),
    ofAll: loaded.filter((stop) => stop.robots > 1).map(({ ms }) => ms),
    atRest,
    atWork: shares.reduce((sum, share) => sum + share, 0) / shares.length,
    cpuShare,
  };
}
