import sharp from 'sharp';
import { z } from 'zod';
import { Refusal } from '../../../src-main/api/errors.ts';
import { Point } from '../../../src-main/api/records.ts';
import { packGrid } from '../../../src-main/geometry/packed-grid.ts';
import { wantedBy } from '../referee/goal-words.ts';
import { Ground } from '../referee/ground.ts';
import { Objective } from '../referee/objective.ts';
import { Referee } from '../referee/referee.ts';
import { FULL_LENS } from '../robot/cameras.ts';
import type { Simulation } from '../robot/simulation.ts';
import type { Graph } from '../rosbridge/graph.ts';
import { publishedMap } from '../worlds/floor-plan.ts';
import { Empty } from './inputs.ts';
import type { Scheduled } from './schedule.ts';

/** The truth, for scoring and for Guides. The harness calls none of these. */
export function offerReferee(graph: Graph, simulation: Simulation): Scheduled {
  const { world } = simulation;
  let referee: Referee | undefined;
  const present = (): Referee => {
    if (!referee) throw new Refusal('conflict', 'There is no goal. Call /evolife/referee/goal.');
    return referee;
  };

  const piece = z.int().refine((index) => index in world.furniture, 'is no piece of this world');
  const Goal = z.strictObject({
    pieces: z.array(piece).min(1).optional(),
    spot: Point.optional(),
    words: z.string().max(2000).default(''),
  });
  graph.addService('/evolife/referee/goal', Goal, async ({ pieces, spot, words }) => {
    referee = undefined;
    const ground = await Ground.of(world);
    const wanted = pieces ? { pieces } : spot ? { spot } : wantedBy(words, ground);
    const objective = wanted && new Objective(ground, wanted);
    const shortest = objective?.shortest.pathFrom(simulation.pose);
    if (objective && shortest) referee = new Referee(simulation, objective, shortest);
    return { success: referee !== undefined };
  });
  graph.addService('/evolife/referee/record', Empty, () => present().record());
  graph.addService('/evolife/referee/evidence', Empty, () => present().evidence());
  graph.addService('/evolife/referee/picture', Empty, async () => {
    const raw = { width: FULL_LENS.width, height: FULL_LENS.height, channels: 3 } as const;
    const jpeg = await sharp(present().photograph(), { raw }).jpeg().toBuffer();
    return { jpeg: jpeg.toString('base64') };
  });
  graph.addService('/evolife/referee/map', Empty, () => packGrid(publishedMap(world)));
  return () => referee?.tick();
}
