import { Refusal } from '../../src-main/api/errors.ts';
import { bringUp, type Hardware, type Stack } from './bring-up.ts';
import { runFreely, runTicks } from './pace.ts';
import type { Simulation } from './robot/simulation.ts';
import { Site } from './robot/site.ts';
import { offerStepping } from './ros/evolife.ts';
import type { Graph } from './rosbridge/graph.ts';
import { serveRosbridge, type RosbridgeServer } from './rosbridge/server.ts';
import { Scene } from './scene/scene.ts';
import { MOST } from './worlds/limits.ts';
import { chooseStarts } from './worlds/start.ts';
import type { World } from './worlds/world.ts';

const MIN_SPEED = 0.001;
const LAST_PORT = 65_535;

export interface SimulatorOptions extends Hardware, Stack {
  world: World;
  /** The first robot's, which the others count up from. 0 picks free ports. */
  port: number;
  /** Simulated seconds to a real one. */
  speed?: number;
  /** Time passes only when a client calls `/evolife/step`. */
  lockstep?: boolean;
  /** Further robots. Each has the first one's stack, except where it says otherwise. */
  others?: readonly (Hardware & Stack)[];
}

interface ServedRobot {
  url: string;
  simulation: Simulation;
}

/** Its own `url` and `simulation` are those of the first robot. */
export interface Simulator extends ServedRobot {
  robots: ServedRobot[];
  close(): Promise<void>;
}

function problemWith({ port, speed = 1, lockstep, others = [] }: SimulatorOptions) {
  if (!(speed >= MIN_SPEED)) return `The speed must be ${MIN_SPEED} or more.`;
  if (others.length >= MOST.robots) return `There may be ${MOST.robots} robots at most.`;
  if (lockstep && others.length > 0) return 'Lockstep is for one robot only.';
  if (port + others.length > LAST_PORT) return `The robots' ports must end by ${LAST_PORT}.`;
  return undefined;
}

/** Serves every graph, or none. */
async function serveAll(graphs: Graph[], port: number): Promise<RosbridgeServer[]> {
  const servers: RosbridgeServer[] = [];
  try {
    for (const graph of graphs) {
      servers.push(await serveRosbridge(graph, port === 0 ? 0 : port + servers.length));
    }
    return servers;
  } catch (error) {
    await Promise.all(servers.map((server) => server.close()));
    throw error;
  }
}

/** Puts robots in a world and serves each over a rosbridge of its own, on loopback. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const problem = problemWith(options);
  if (problem) throw new Refusal('invalid_input', problem);
  const { world, port, speed = 1, lockstep = false, others = [], ...first } = options;
  const { start, robot, cameras, battery, ...stack } = first;
  const setups = [{ start, robot, cameras, battery }, ...others];
  const starts = chooseStarts(
    world,
    setups.map((setup) => setup.start),
  );
  const site = new Site(world, await Scene.build(world));
  const robots = setups.map((setup, i) =>
    bringUp(site, { ...stack, ...setup, start: starts[i]!, lockstep }),
  );

  async function tick(): Promise<void> {
    for (const { pilot } of robots) await pilot.steer();
    site.tick();
    for (const { schedule } of robots) for (const publish of schedule) publish(site.ticks);
    for (const { graph } of robots) await graph.settle();
  }

  const closing = new AbortController();
  if (lockstep) {
    const only = robots[0]!;
    offerStepping(only.graph, only, async (ticks) => {
      await runTicks(tick, ticks, closing.signal);
      await only.graph.settle();
    });
  }
  const servers = await serveAll(
    robots.map(({ graph }) => graph),
    port,
  );
  const running = lockstep ? undefined : runFreely(tick, speed, closing.signal);
  const served = robots.map(({ simulation }, i) => ({ url: servers[i]!.url, simulation }));

  return {
    ...served[0]!,
    robots: served,
    async close() {
      closing.abort();
      await Promise.all([...servers.map((server) => server.close()), running]);
    },
  };
}
