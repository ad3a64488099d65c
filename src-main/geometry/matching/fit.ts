import { distance, fromFrame, ORIGIN, poseIntoFrame, type Pose } from '../pose.ts';
import { settle } from './settle.ts';
import { metresOf, spread, type Facet, type Sketch } from './sketch.ts';

/** Cells by which two drawings of a surface may differ: anywhere, and straight across a warped wall. */
const SLACK = { cells: 2, across: 3.5 };
/** The cosine of the widest angle between two drawings of one wall. */
const PARALLEL = 0.95;
/** Of a disputed metre, against a shared one. A dispute all one way may be furniture that only one map shows. */
const COST = { oneWay: 0.4, bothWays: 1.6 };
/** Facets used, and rounds of settling. */
const ROUGH = { facets: 200, rounds: 8 };
const FINE = { facets: 4000, rounds: 16 };
const FINALISTS = 8;
/** Metres by which two poses must move some wall to be different answers. */
const APART = 1;

/** One map's facets by what the other has there. Those that it has not seen are in neither list. */
export interface Findings {
  confirmed: Facet[];
  contradicted: Facet[];
  /** Confirmed metres that are straight and parallel in both maps, as clutter seldom is by chance. */
  wallMetres: number;
}

/** How two maps agree at one pose of the map in the floor's frame. */
export interface Fit {
  transform: Pose;
  ofMap: Findings;
  ofFloor: Findings;
  /** Metres of surface that both draw. */
  shared: number;
  /** The share of its surface that is confirmed, for the map with less of it confirmed. */
  coverage: number;
  /** About the shared metres, less a cost for those in dispute. */
  score: number;
}

export const inverse = (pose: Pose): Pose => poseIntoFrame(pose, ORIGIN);

/** Looks for facets of `own` in `other`, where `pose` puts them. */
export function findings(
  facets: readonly Facet[],
  own: Sketch,
  other: Sketch,
  pose: Pose,
): Findings {
  const cell = Math.max(own.cell, other.cell);
  const [cos, sin] = [Math.cos(pose.yaw), Math.sin(pose.yaw)];
  const found: Findings = { confirmed: [], contradicted: [], wallMetres: 0 };
  for (const facet of facets) {
    const x = pose.x + facet.x * cos - facet.y * sin;
    const y = pose.y + facet.x * sin + facet.y * cos;
    const near = other.facetNear(x, y);
    if (near) {
      const missX = ((near.x - x) * cos + (near.y - y) * sin) / cell;
      const missY = ((near.y - y) * cos - (near.x - x) * sin) / cell;
      const along = Math.abs(missX * facet.along.x + missY * facet.along.y);
      const across = Math.abs(missY * facet.along.x - missX * facet.along.y);
      if (along ** 2 + across ** 2 <= SLACK.cells ** 2) {
        found.confirmed.push(facet);
        const parallel =
          facet.along.x * (near.along.x * cos + near.along.y * sin) +
          facet.along.y * (near.along.y * cos - near.along.x * sin);
        const isWall = facet.isStraight && near.isStraight && Math.abs(parallel) >= PARALLEL;
        if (isWall) found.wallMetres += facet.metres;
        continue;
      }
      if (facet.isStraight && along <= SLACK.cells / 2 && across <= SLACK.across) continue;
    }
    if (other.isFree(x, y)) found.contradicted.push(facet);
  }
  return found;
}

/** Shared metres, of which those that are not wall count half. */
const supportOf = ({ confirmed, wallMetres }: Findings): number =>
  (metresOf(confirmed) + wallMetres) / 2;

const roughScore = (found: Findings): number =>
  supportOf(found) - COST.oneWay * metresOf(found.contradicted);

export function fitAt(map: Sketch, floor: Sketch, transform: Pose): Fit {
  const ofMap = findings(map.facets, map, floor, transform);
  const ofFloor = findings(floor.facets, floor, map, inverse(transform));
  const disputed = [metresOf(ofMap.contradicted), metresOf(ofFloor.contradicted)];
  const cost = COST.oneWay * Math.max(...disputed) + COST.bothWays * Math.min(...disputed);
  const [inMap, inFloor] = [metresOf(ofMap.confirmed), metresOf(ofFloor.confirmed)];
  const shared = Math.min(inMap, inFloor);
  return {
    transform,
    ofMap,
    ofFloor,
    shared,
    coverage: shared === 0 ? 0 : Math.min(inMap / map.metres, inFloor / floor.metres),
    score: (supportOf(ofMap) + supportOf(ofFloor)) / 2 - cost,
  };
}

/** The farthest that any of these facets moves between two poses. */
export const farthestMove = (facets: readonly Facet[], a: Pose, b: Pose): number =>
  Math.max(0, ...spread(facets, 40).map((at) => distance(fromFrame(a, at), fromFrame(b, at))));

/** The best few clearly different fits that guesses at the transform lead to, best first. */
export function bestFits(map: Sketch, floor: Sketch, guesses: Pose[]): Fit[] {
  // The smaller map is the one to move, since most of the larger may have nothing to meet.
  const isMapSmaller = map.metres <= floor.metres;
  const [part, whole] = isMapSmaller ? [map, floor] : [floor, map];
  const oriented = (pose: Pose) => (isMapSmaller ? pose : inverse(pose));
  const distinct = <T>(ranked: T[], poseOf: (item: T) => Pose): T[] =>
    ranked.reduce<T[]>((kept, item) => {
      const isApart = (other: T) => farthestMove(part.facets, poseOf(item), poseOf(other)) > APART;
      return kept.length < FINALISTS && kept.every(isApart) ? [...kept, item] : kept;
    }, []);

  const [few, many] = [spread(part.facets, ROUGH.facets), spread(part.facets, FINE.facets)];
  const rough = guesses
    .map((guess) => settle(few, whole, oriented(guess), ROUGH.rounds))
    .map((pose) => ({ pose, score: roughScore(findings(few, part, whole, pose)) }))
    .sort((a, b) => b.score - a.score);
  const fine = distinct(rough, ({ pose }) => pose)
    .map(({ pose }) => fitAt(map, floor, oriented(settle(many, whole, pose, FINE.rounds))))
    .sort((a, b) => b.score - a.score);
  return distinct(fine, ({ transform }) => oriented(transform));
}
