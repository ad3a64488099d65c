import { ROBOT_KINDS, type RobotKind } from '../../../native-bridge/simulator/models.ts';
import { CAMERA_NAMES, type CameraName } from '../../../native-bridge/simulator/robot/cameras.ts';
import { startSimulator } from '../../../native-bridge/simulator/simulator.ts';
import { DEMO_WORLD, loadWorld } from '../../../native-bridge/simulator/worlds/load.ts';
import { Refusal } from '../../api/errors.ts';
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
  robot?: string;
  cameras?: string;
  map: boolean;
  lockstep?: boolean;
}

function robotNamed(name: string): RobotKind {
  const wanted = name.trim().toLowerCase().replace('_', '-');
  const kind = ROBOT_KINDS.find((kind) => kind === wanted);
  if (kind) return kind;
  throw new Refusal('invalid_input', `--robot takes one of ${ROBOT_KINDS.join(', ')}.`);
}

function camerasIn(list: string): CameraName[] {
  const wanted = new Set(list.split(',').map((name) => name.trim().toLowerCase()));
  const cameras = CAMERA_NAMES.filter((name) => wanted.has(name));
  if (cameras.length === wanted.size) return cameras;
  throw new Refusal('invalid_input', `--cameras takes some of ${CAMERA_NAMES.join(',')}.`);
}

export async function sim(options: SimOptions): Promise<void> {
  const { level, seed, port, speed, start, lockstep, map: publishMap } = options;
  const robot = options.robot === undefined ? undefined : robotNamed(options.robot);
  const cameras = options.cameras === undefined ? undefined : camerasIn(options.cameras);
  const { world, warnings } = await loadWorld(options.world ?? DEMO_WORLD, { level, seed, start });
  warn(warnings);
  const simulator = await startSimulator({
    world,
    port,
    speed,
    start,
    lockstep,
    publishMap,
    robot,
    cameras,
  });
  const ended = askedToEnd();
  console.log(simulator.url);
  await ended;
  await simulator.close();
}
