import { distance, type Point } from '../pose.ts';
import type { Findings } from './fit.ts';
import type { Facet, Sketch } from './sketch.ts';

/** Metres. A thin run this long is a wall; with no floor seen behind it, it may still be a sofa. */
const SHORTEST_WALL = { partition: 1.8, other: 3.5 };
/** Metres of a doorway that are left once the slack round each jamb is taken off. */
const NARROWEST_DOORWAY = 0.3;
/** Metres from a partition's face, both ways, at which there is floor. */
const PARTITION_DEPTH = 0.35;
/** The cosine of the widest angle between facets of one run. */
const PARALLEL = 0.94;

/** What one map has built where the other has open floor. Furniture is neither kind. */
export interface Changes {
  /** Metres of whole walls. */
  walls: number;
  /** Doorways of the other map that are walled up, with floor seen on both sides. */
  doorways: number;
}

export function changesIn(sketch: Sketch, { confirmed, contradicted }: Findings): Changes {
  const changes = { walls: 0, doorways: 0 };
  if (!sketch.hasDrawnWalls) return changes;
  const shared = new Set(confirmed);
  const unclaimed = new Set(contradicted.filter(({ isStraight }) => isStraight));
  for (const seed of unclaimed) {
    const run = claimRun(sketch, seed, unclaimed);
    const reach = ({ x, y }: Point) => (x - seed.x) * seed.along.x + (y - seed.y) * seed.along.y;
    run.sort((a, b) => reach(a) - reach(b));
    const [first, last] = [run[0]!, run.at(-1)!];
    const length = distance(first, last) + sketch.cell;
    const isPartition =
      run.filter((facet) => hasFloorBothSides(sketch, facet)).length > run.length / 2;

    const middle = run[run.length >> 1]!;
    const goesOn = (way: number) =>
      [3, 4, 5].every((cells) => {
        const metres = way * (length / 2 + cells * sketch.cell);
        const spot = stepped(middle, metres, 0);
        const jamb = sketch.facetNear(spot.x, spot.y);
        return jamb && shared.has(jamb) && distance(jamb, spot) < 2 * sketch.cell;
      });
    if (length >= SHORTEST_WALL[isPartition ? 'partition' : 'other']) changes.walls += length;
    else if (isPartition && length >= NARROWEST_DOORWAY && goesOn(1) && goesOn(-1))
      changes.doorways++;
  }
  return changes;
}

const stepped = ({ x, y, along }: Facet, ahead: number, aside: number): Point => ({
  x: x + along.x * ahead - along.y * aside,
  y: y + along.y * ahead + along.x * aside,
});

const hasFloorBothSides = (sketch: Sketch, facet: Facet): boolean =>
  [PARTITION_DEPTH, -PARTITION_DEPTH]
    .map((aside) => stepped(facet, 0, aside))
    .every(({ x, y }) => sketch.isFree(x, y));

/** Takes from `unclaimed` the facets that join `seed` in one straight run. */
function claimRun(sketch: Sketch, seed: Facet, unclaimed: Set<Facet>): Facet[] {
  const run = [seed];
  unclaimed.delete(seed);
  for (const facet of run) {
    for (let ahead = -3; ahead <= 3; ahead++) {
      for (let aside = -2; aside <= 2; aside++) {
        const { x, y } = stepped(facet, ahead * sketch.cell, aside * sketch.cell);
        const next = sketch.facetNear(x, y);
        if (!next || distance(next, facet) > 3.5 * sketch.cell) continue;
        const parallel = Math.abs(next.along.x * seed.along.x + next.along.y * seed.along.y);
        if (parallel >= PARALLEL && unclaimed.delete(next)) run.push(next);
      }
    }
  }
  return run;
}
