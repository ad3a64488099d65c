import { ROBOT_KINDS } from '../../../native-bridge/simulator/models.ts';
import { QUIRKS } from '../../../native-bridge/simulator/quirks.ts';
import { CAMERA_NAMES } from '../../../native-bridge/simulator/robot/cameras.ts';
import { LOCALISATIONS } from '../../../native-bridge/simulator/robot/localiser.ts';
import { startSimulator } from '../../../native-bridge/simulator/simulator.ts';
import { MOST } from '../../../native-bridge/simulator/worlds/limits.ts';
import { DEMO_WORLD, loadWorld } from '../../../native-bridge/simulator/worlds/load.ts';
import { Refusal } from '../../api/errors.ts';
import type { Pose } from '../../api/records.ts';
import { askedToEnd } from '../lifetime.ts';
import { numbersIn } from './arguments.ts';
import { oneOf, someOf } from './choices.ts';
import { warn } from './output.ts';

export interface SimOptions {
  world?: string;
  level?: string;
  seed?: number;
  port: number;
  speed?: number;
  robots?: string;
  start?: Pose[];
  robot?: string;
  cameras?: string;
  battery?: string;
  map: boolean;
  slam?: boolean;
  localisation?: string;
  mapFrame?: Pose;
  clock?: string;
  quirks?: string;
  missRate?: string;
  poseDrift?: number;
  depthNoise?: number;
  undeclared?: boolean;
  lockstep?: boolean;
}

function numberIn(flag: string, text?: string) {
  if (text === undefined) return undefined;
  const numbers = numbersIn(text);
  if (numbers?.length === 1) return numbers[0];
  throw new Refusal('invalid_input', `${flag} takes a number.`);
}

function robotCount({ robots, start = [] }: SimOptions): number {
  const count = numberIn('--robots', robots) ?? Math.max(1, start.length);
  if (!Number.isInteger(count) || count < 1 || count > MOST.robots) {
    throw new Refusal('invalid_input', `There may be from 1 to ${MOST.robots} robots.`);
  }
  if (count >= start.length) return count;
  throw new Refusal('invalid_input', `There are ${start.length} starts, but --robots is ${count}.`);
}

export async function sim(options: SimOptions): Promise<void> {
  const { level, seed, port, speed, lockstep, slam, mapFrame, start = [] } = options;
  const robots = robotCount(options);
  const hardware = {
    robot: oneOf('--robot', ROBOT_KINDS, options.robot),
    cameras: someOf('--cameras', CAMERA_NAMES, options.cameras),
    battery: numberIn('--battery', options.battery),
  };
  const stack = {
    publishMap: options.map,
    declares: !options.undeclared,
    localisation: oneOf('--localisation', LOCALISATIONS, options.localisation),
    clockOffset: numberIn('--clock', options.clock),
    quirks: someOf('--quirks', QUIRKS, options.quirks),
    missRate: numberIn('--miss-rate', options.missRate),
    poseDrift: options.poseDrift,
    depthNoise: options.depthNoise,
    seed,
    mapFrame,
    slam,
  };
  const [first, ...others] = Array.from({ length: robots }, (_, i) => ({
    ...hardware,
    start: start[i],
  }));
  const { world, warnings } = await loadWorld(options.world ?? DEMO_WORLD, { level, seed, start });
  warn(warnings);
  const simulator = await startSimulator({
    world,
    port,
    speed,
    lockstep,
    ...stack,
    ...first,
    others,
  });
  const ended = askedToEnd();
  console.log(simulator.robots.map(({ url }) => url).join('\n'));
  await ended;
  await simulator.close();
}
