import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { advance, distance, radians } from '../../src-main/geometry/pose.ts';
import { sample } from '../support/files.ts';
import { openLab, scripted } from '../support/lab.ts';
import { isNearStandingSpot, piecesInView } from '../support/truth.ts';

const SEED = Number(process.env.SEED ?? 1);
const HOUSES = 10;
/** The figure in docs/tasks.md takes 20, and four minutes. */
const APPROACHES_EACH = Number(process.env.APPROACHES ?? 4);

function callFor({ piece, view, box }, { pose, detections }, byDetection) {
  const offBy = (note) =>
    distance(advance(pose, pose.yaw + radians(note.bearing), note.distance), piece);
  const [detection] = detections
    .filter(({ kind }) => kind === piece.kind)
    .sort((a, b) => offBy(a) - offBy(b));
  return byDetection && detection && offBy(detection) < 1.5
    ? { detection: detection.id }
    : { description: piece.kind, view, box };
}

test(
  '95% of approaches end within 0.25 m of a valid standing spot, and none collides',
  { tags: ['long'], timeout: 900_000 },
  async (context) => {
    const dice = await fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 5000 });
    const oneOf = (items) => items[dice.pop() % items.length];
    const misses = [];

    for (let house = 0; house < HOUSES; house++) {
      const { world } = await loadWorld(sample(context, `houses/house_${house}.json`));
      const navigator = scripted();
      // Half the houses have no map; half the approaches in each use a box and no detection.
      const lab = await openLab(world, { navigator, publishMap: house % 2 === 0 });
      const { simulation } = lab;

      for (let made = 0; made < APPROACHES_EACH;) {
        const sighted = piecesInView(simulation, world).filter(
          ({ piece }) => distance(piece, simulation.pose) > 2,
        );
        const chosen = oneOf(sighted);
        navigator.calls.push((now) =>
          chosen
            ? ['navigate_object', callFor(chosen, now, made % 2 === 0)]
            : ['navigate_waypoint', { candidate: oneOf(now.candidates).id }],
        );
        const from = simulation.pose;
        const [{ input, feedback }] = (await lab.run('approach')).steps;
        if (!chosen) continue;
        made++;
        if (!isNearStandingSpot(simulation, chosen.piece, 0.25)) {
          misses.push({ house, piece: chosen.piece, from, at: simulation.pose, input, feedback });
        }
      }
      expect(simulation.collisions, `collisions in house ${house}`).toBe(0);
    }

    await context.annotate(`${misses.length} of ${HOUSES * APPROACHES_EACH} approaches missed`);
    if (process.env.SEED)
      console.log(misses.length, misses.map((miss) => JSON.stringify(miss)).join('\n'));
    expect(misses.length, JSON.stringify(misses)).toBeLessThanOrEqual(
      0.05 * HOUSES * APPROACHES_EACH,
    );
  },
);
