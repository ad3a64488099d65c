import { startSimulator } from '../../../native-bridge/simulator/simulator.ts';
import { DEMO_WORLD, loadWorld } from '../../../native-bridge/simulator/worlds/load.ts';
import type { Pose } from '../../api/records.ts';
import { askedToEnd } from '../lifetime.ts';
import { warn } from './output.ts';

export interface SimOptions {
  world?: string;
  level?: string;
  seed?: number;
  port: number;
  speed?: number;
  start?: Pose;
  map: boolean;
  lockstep?: boolean;
}

export async function sim(options: SimOptions): Promise<void> {
  const { level, seed, port, speed, start, lockstep, map: publishMap } = options;
  const { world, warnings } = await loadWorld(options.world ?? DEMO_WORLD, { level, seed, start });
  warn(warnings);
  const simulator = await startSimulator({ world, port, speed, start, lockstep, publishMap });
  const ended = askedToEnd();
  console.log(simulator.url);
  await ended;
  await simulator.close();
}
