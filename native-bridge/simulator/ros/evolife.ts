import { createHash } from 'node:crypto';
import { z } from 'zod';
import { between } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { ticksIn } from '../robot/time.ts';
import type { Graph } from '../rosbridge/graph.ts';
import type { World } from '../worlds/world.ts';
import { Empty } from './inputs.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';

const MAX_STEP_SECONDS = 3600;

/** What the console cannot learn from standard topics. */
export function offerCapabilities(graph: Graph, robot: Robot, lockstep: boolean): void {
  const { simulation, localiser, model } = robot;
  const { world } = simulation;
  const capabilities = {
    lockstep,
    radius: BODY.radius,
    height: BODY.height,
    ...(localiser.usesWorldFrame && { frame_id: frameId(world) }),
    frame_name: world.name,
    ...(model.driver && { driver: model.driver }),
    doors: world.doors.map(({ name, from, to }) => ({ name, ...between(from, to, 0.5) })),
  };
  graph.addService('/evolife/capabilities', Empty, () => capabilities);
}

export function offerStepping(
  graph: Graph,
  { now }: Robot,
  step: (ticks: number) => Promise<void>,
): void {
  const request = z.strictObject({ seconds: z.number().min(0).max(MAX_STEP_SECONDS) });
  // Steps run one after another, and each is answered with the stamp at which it ended.
  let previous: Promise<unknown> = Promise.resolve();
  graph.addService('/evolife/step', request, ({ seconds }) => {
    const answer = previous.then(async () => {
      await step(ticksIn(seconds));
      return { stamp: ros.time(now()) };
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
