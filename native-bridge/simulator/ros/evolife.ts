import { createHash } from 'node:crypto';
import { z } from 'zod';
import { BODY } from '../body.ts';
import type { Simulation } from '../robot/simulation.ts';
import { ticksIn } from '../robot/time.ts';
import type { Graph } from '../rosbridge/graph.ts';
import type { World } from '../worlds/world.ts';
import { Empty } from './inputs.ts';
import * as ros from './messages.ts';

const MAX_STEP_SECONDS = 3600;

/** What the console cannot learn from standard topics. */
export function offerCapabilities(graph: Graph, world: World, lockstep: boolean): void {
  const capabilities = {
    lockstep,
    radius: BODY.radius,
    height: BODY.height,
    frame_id: frameId(world),
    frame_name: world.name,
  };
  graph.addService('/evolife/capabilities', Empty, () => capabilities);
}

export function offerStepping(
  graph: Graph,
  simulation: Simulation,
  step: (ticks: number) => Promise<void>,
): void {
  const request = z.strictObject({ seconds: z.number().min(0).max(MAX_STEP_SECONDS) });
  // Steps run one after another, and each is answered with the stamp at which it ended.
  let previous: Promise<unknown> = Promise.resolve();
  graph.addService('/evolife/step', request, ({ seconds }) => {
    const answer = previous.then(async () => {
      await step(ticksIn(seconds));
      return { stamp: ros.time(simulation.time) };
    });
    previous = Promise.allSettled([answer]);
    return answer;
  });
}

/** The same for the same building, whatever its name, furniture and doors. */
function frameId({ walls, grid }: World): string {
  const hash = createHash('sha256');
  hash.update(walls.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]).join());
  if (grid) {
    const { width, resolution, origin, cells } = grid;
    hash.update([width, resolution, origin.x, origin.y, origin.yaw].join()).update(cells);
  }
  return hash.digest('hex').slice(0, 16);
}
