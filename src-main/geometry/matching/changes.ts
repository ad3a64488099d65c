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
  /** Gaps in the other map's walls that are filled in this one. */
  gaps: number;
  /** Those between two jambs. */
  doors: number;
  /** Those between two jambs, and with floor seen on both sides. */
  doorways: number;
}

export function changesIn(sketch: Sketch, { confirmed, contradicted }: Findings): Changes {
  const changes = { walls: 0, gaps: 0, doors: 0, doorways: 0 };
  if (!sketch.hasDrawnWalls) return changes;
  const shared = new Set(confirmed);
  const unclaimed = new Set(contradicted.filter(({ isStraight }) => isStraight));
  for (const seed of unclaimed) {
    const run = claimRun(sketch, seed, unclaimed);
    const length = distance(run[0]!, run.at(-1)!) + sketch.cell;
    const thin = run.filter((facet) => hasFloorBothSides(sketch, facet));
    const isPartition = thin.length > run.length / 2;
    if (length >= SHORTEST_WALL[isPartition ? 'partition' : 'other']) {
      changes.walls += length;
    } else if (length >= NARROWEST_DOORWAY) {
      const jambs = jambsOf(sketch, run[run.length >> 1]!, length, shared);
      if (jambs > 0) changes.gaps++;
      if (jambs === 2) changes.doors++;
      if (jambs === 2 && isPartition) changes.doorways++;
    }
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

/** At how many of its two ends a run goes straight on as a wall that both maps have. */
const jambsOf = (sketch: Sketch, middle: Facet, length: number, shared: Set<Facet>): number =>
  [1, -1].filter((way) =>
    [3, 4, 5].every((cells) => {
      const spot = stepped(middle, way * (length / 2 + cells * sketch.cell), 0);
      const jamb = sketch.facetNear(spot.x, spot.y);
      return jamb && shared.has(jamb) && distance(jamb, spot) < 2 * sketch.cell;
    }),
  ).length;

/** Takes from `unclaimed` the facets that join `seed` in one straight run, in order along it. */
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
  const { x, y } = seed.along;
  return run.sort((a, b) => (a.x - b.x) * x + (a.y - b.y) * y);
}
