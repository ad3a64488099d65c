import { Refusal } from '../../src-main/api/errors.ts';
import type { Pose } from '../../src-main/geometry/pose.ts';
import { modelOf, type RobotKind } from './models.ts';
import { runFreely, runTicks } from './pace.ts';
import type { CameraName } from './robot/cameras.ts';
import { Pilot } from './robot/pilot.ts';
import { Simulation } from './robot/simulation.ts';
import { offerBase, offerMap } from './ros/base.ts';
import { offerCameras } from './ros/cameras.ts';
import { offerDoors } from './ros/doors.ts';
import { offerCapabilities, offerStepping } from './ros/evolife.ts';
import { offerMoveBase } from './ros/move-base.ts';
import { offerManoeuvres, offerNavigation } from './ros/nav2.ts';
import { offerRosapi } from './ros/rosapi.ts';
import { DIALECTS } from './rosbridge/dialect.ts';
import { Graph } from './rosbridge/graph.ts';
import { serveRosbridge } from './rosbridge/server.ts';
import { Scene } from './scene/scene.ts';
import { publishedMap } from './worlds/floor-plan.ts';
import { chooseStart } from './worlds/start.ts';
import type { World } from './worlds/world.ts';

const MIN_SPEED = 0.001;

export interface SimulatorOptions {
  world: World;
  /** 0 picks a free port. */
  port: number;
  /** Simulated seconds to a real one. */
  speed?: number;
  /** Time passes only when a client calls `/evolife/step`. */
  lockstep?: boolean;
  start?: Pose;
  publishMap?: boolean;
  /** `nav2` unless given. */
  robot?: RobotKind;
  /** All that the robot has, unless given. */
  cameras?: readonly CameraName[];
}

export interface Simulator {
  url: string;
  simulation: Simulation;
  close(): Promise<void>;
}

/** Puts a robot in a world and serves it over rosbridge, on loopback. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { world, port, speed = 1, lockstep = false, publishMap = true } = options;
  if (!(speed >= MIN_SPEED)) {
    throw new Refusal('invalid_input', `The speed must be ${MIN_SPEED} or more.`);
  }
  const model = modelOf(options.robot ?? 'nav2', options.cameras);
  const start = chooseStart(world, options.start);
  const simulation = new Simulation(world, await Scene.build(world), start);
  const pilot = new Pilot(simulation);
  const robot = { simulation, pilot, model };
  const graph = new Graph(DIALECTS[model.ros], {
    now: () => Math.round(simulation.time * 1000),
    lossless: lockstep,
  });

  // A stamp's messages go out in this order.
  const schedule = [
    ...offerBase(graph, simulation, model),
    ...offerCameras(graph, simulation, model),
    offerDoors(graph, simulation, model),
  ];
  if (publishMap) {
    const map = publishedMap(world);
    offerMap(graph, map, model);
    if (model.navigation === 'nav2') offerNavigation(graph, robot, map);
    if (model.navigation === 'move_base') schedule.push(offerMoveBase(graph, robot, map));
  }
  if (model.navigation === 'nav2') offerManoeuvres(graph, robot);
  offerRosapi(graph, simulation, model);
  offerCapabilities(graph, world, lockstep);

  async function tick(): Promise<void> {
    await pilot.steer();
    simulation.tick();
    for (const entry of schedule) if (entry.isDue(simulation.ticks)) entry.topic.publish();
    await graph.settle();
  }

  const closing = new AbortController();
  if (lockstep) {
    offerStepping(graph, simulation, async (ticks) => {
      await runTicks(tick, ticks, closing.signal);
      await graph.settle();
    });
  }
  const server = await serveRosbridge(graph, port);
  const running = lockstep ? undefined : runFreely(tick, speed, closing.signal);

  return {
    url: server.url,
    simulation,
    async close() {
      closing.abort();
      await Promise.all([server.close(), running]);
    },
  };
}
