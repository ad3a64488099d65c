import { Refusal } from '../../src-main/api/errors.ts';
import type { Pose } from '../../src-main/geometry/pose.ts';
import { modelOf, type RobotKind } from './models.ts';
import { QUIRKS, type Quirk } from './quirks.ts';
import type { CameraName } from './robot/cameras.ts';
import { HEAVY, WEIGHTLESS } from './robot/drive.ts';
import { Localiser, type Localisation } from './robot/localiser.ts';
import { noticing, type Misses } from './robot/misses.ts';
import { normalDeviates } from './robot/noise.ts';
import { Pilot } from './robot/pilot.ts';
import { Simulation } from './robot/simulation.ts';
import type { Site } from './robot/site.ts';
import { offerBase } from './ros/base.ts';
import { offerCameras } from './ros/cameras.ts';
import { offerDoorOpener, offerDoors } from './ros/doors.ts';
import { offerCapabilities } from './ros/evolife.ts';
import { offerInitialPose } from './ros/localisation.ts';
import { offerSavedMap, offerSlam } from './ros/map.ts';
import { offerMoveBase } from './ros/move-base.ts';
import { offerManoeuvres, offerNavigation } from './ros/nav2.ts';
import { offerReferee } from './ros/referee.ts';
import type { Robot } from './ros/robot.ts';
import { offerRosapi } from './ros/rosapi.ts';
import type { Scheduled } from './ros/schedule.ts';
import { DIALECTS } from './rosbridge/dialect.ts';
import { Graph } from './rosbridge/graph.ts';
import { publishedMap } from './worlds/floor-plan.ts';

/** A stamp's seconds are a signed 32-bit number. */
const MAX_CLOCK_OFFSET = 2e9;

/** What each robot has of its own. */
export interface Hardware {
  start?: Pose;
  /** `nav2` unless given. */
  robot?: RobotKind;
  /** All that the robot has, unless given. */
  cameras?: readonly CameraName[];
  /** In percent; full unless given. */
  battery?: number;
}

/** How a robot is set up. */
export interface Stack extends Misses {
  publishMap?: boolean;
  /** False for no `/evolife/` services, as on plain hardware. */
  declares?: boolean;
  /** `true` unless given. */
  localisation?: Localisation;
  /** Where the robot's map frame lies in the world. */
  mapFrame?: Pose;
  /** Seconds added to every stamp. */
  clockOffset?: number;
  slam?: boolean;
  /** False for no laser, and for no detector. */
  laser?: boolean;
  detects?: boolean;
  /** The standard deviation of a metre's odometry, in metres and in radians. Nothing corrects it. */
  poseDrift?: number;
  /** The standard deviation of each depth reading, as a share of it. */
  depthNoise?: number;
  quirks?: readonly Quirk[];
}

type Setup = Hardware & Stack & { start: Pose; lockstep: boolean };

export interface RunningRobot extends Robot {
  graph: Graph;
  /** A stamp's messages go out in this order. */
  schedule: Scheduled[];
}

const hasMap = ({ publishMap = true, localisation }: Stack): boolean =>
  publishMap && localisation !== 'odometry';

function problemWith(setup: Setup): string | undefined {
  const { lockstep, declares = true, localisation, mapFrame, clockOffset = 0, slam } = setup;
  const unknown = setup.quirks?.find((quirk) => !QUIRKS.includes(quirk));
  if (unknown) return `There is no quirk "${unknown}". The quirks: ${QUIRKS.join(', ')}.`;
  if (lockstep && !declares) return 'An undeclared robot has no /evolife/step for lockstep.';
  if (slam && !hasMap(setup)) return 'SLAM needs a robot that publishes a map.';
  if (mapFrame && localisation === 'odometry') return 'A robot on odometry has no map frame.';
  const { missRate = 0 } = setup;
  if (!(missRate >= 0 && missRate <= 1)) return 'The miss rate must be from 0 to 1, such as 0.2.';
  if (clockOffset >= 0 && clockOffset <= MAX_CLOCK_OFFSET) return undefined;
  return `The clock must start at 0 to ${MAX_CLOCK_OFFSET} seconds.`;
}

/** Puts a robot on a site, with all of its topics, services and actions. */
export function bringUp(site: Site, setup: Setup): RunningRobot {
  const problem = problemWith(setup);
  if (problem) throw new Refusal('invalid_input', problem);
  const { lockstep, declares = true, localisation = 'true', clockOffset = 0 } = setup;
  const { laser = true, poseDrift = 0, depthNoise = 0, seed = 1 } = setup;
  const model = modelOf(setup.robot ?? 'nav2', setup.cameras, setup.detects);
  const quirks = new Set(setup.quirks);
  const simulation = new Simulation(site, setup.start, quirks.has('inertia') ? HEAVY : WEIGHTLESS);
  if (setup.battery !== undefined) simulation.battery = setup.battery;
  const robot: Robot = {
    simulation,
    pilot: new Pilot(simulation),
    localiser: new Localiser(simulation, localisation, setup.mapFrame),
    model,
    quirks,
    notices: noticing(setup),
    now: () => simulation.time + clockOffset,
  };
  const graph = new Graph(
    {
      ...DIALECTS[model.ros],
      blocksOnGoals: quirks.has('blocking-goals'),
      omitsStatus: quirks.has('no-status'),
    },
    { now: () => Math.round(simulation.time * 1000), lossless: lockstep },
  );

  const schedule = [
    ...(poseDrift > 0 ? [robot.localiser.drifting(poseDrift, normalDeviates(seed, 'drift'))] : []),
    ...offerBase(graph, robot, laser),
    ...offerCameras(graph, robot, { share: depthNoise, seed }),
    offerDoors(graph, robot),
  ];
  if (localisation !== 'odometry') offerInitialPose(graph, robot);
  if (hasMap(setup)) {
    const map = publishedMap(site.world);
    if (setup.slam) schedule.push(offerSlam(graph, robot, map));
    else offerSavedMap(graph, robot, map);
    if (model.navigation === 'nav2') offerNavigation(graph, robot, map);
    if (model.navigation === 'move_base') schedule.push(offerMoveBase(graph, robot, map));
  }
  if (model.navigation === 'nav2') offerManoeuvres(graph, robot);
  offerRosapi(graph, robot);
  if (declares) {
    offerCapabilities(graph, robot, lockstep);
    offerDoorOpener(graph, simulation);
    schedule.push(offerReferee(graph, simulation));
  }
  return { ...robot, graph, schedule };
}
