import { setTimeout as sleep } from 'node:timers/promises';
import { GROW_EVERY_MS, startBigMap } from './big-map.ts';
import { startFleet } from './fleet.ts';
import { end } from './stage.ts';
import { StopButton } from './stop-button.ts';
import { now, serveWatched } from './watching.ts';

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
  const button = new StopButton(served);

  const fleet = await startFleet(served, robots);
  const { id } = await call('robots.add', { name: 'Mapper', url: map.url });
  // Timing starts once its control socket is open, which is before its map comes.
  await read({ halts: true });
  do await button.keepPressing(map.url, id, sleep(20));
  while ((await button.delays())[0]?.ms === Infinity);
  const before = await read({ halts: true });
  const growing = setInterval(map.grow, GROW_EVERY_MS);
  const shares: number[] = [];
  async function stopAllNowAndThen(): Promise<void> {
    while (shares.length * STOP_ALL_EVERY_MS < 1000 * seconds) {
      await sleep(STOP_ALL_EVERY_MS);
      const [listed, tasks] = [await call('robots.list', {}), await call('tasks.list', {})];
      const isAtWork = (robotId: string) =>
        listed.some((robot) => robot.id === robotId && robot.link === 'online') &&
        tasks.some((task) => task.robotId === robotId && task.status === 'running');
      shares.push(fleet.ids.filter(isAtWork).length / robots);
      // As for any other press, at a moment that owes nothing to the last answer.
      await sleep(50);
      await button.press([...fleet.urls, map.url]);
    }
  }
  const began = now();
  await button.keepPressing(map.url, id, stopAllNowAndThen());
  clearInterval(growing);
  const loaded = await button.delays();
  const cpuShare = ((await read()).cpuSeconds - before.cpuSeconds) / ((now() - began) / 1000);

  await fleet.rest();
  await sleep(2 * GROW_EVERY_MS);
  const atRest = await button.baseline(map.url, id);
  await end(served.child);
  return {
    ofOne: loaded.filter((stop) => stop.robots === 1).map(({ ms }) => ms),
    ofAll: loaded.filter((stop) => stop.robots > 1).map(({ ms }) => ms),
    atRest,
    atWork: shares.reduce((sum, share) => sum + share, 0) / shares.length,
    cpuShare,
  };
}
