import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../api/methods.ts';
import type { Robot } from '../api/records.ts';

const PATIENCE_MS = 15_000;

/** Gives a robot that has just been connected some time to become fit for a task. */
export async function robotReady(
  api: { call: Call },
  which: (robot: Robot) => boolean,
): Promise<boolean> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const robot = (await api.call('robots.list', {})).find(which);
    if (robot?.link === 'online' && robot.problem === null) return true;
    await sleep(10);
  }
  return false;
}
