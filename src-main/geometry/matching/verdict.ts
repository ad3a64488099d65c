import { ORIGIN, type Pose } from '../pose.ts';
import { changesIn } from './changes.ts';
import { farthestMove, type Findings, type Fit } from './fit.ts';
import { metresOf, type Facet, type Sketch } from './sketch.ts';

export interface MapMatch {
  verdict: 'same' | 'doubtful' | 'different';
  /** The pose of the map's frame in the floor's: `fromFrame(transform, p)` takes a point to the floor. */
  transform: Pose;
  /** Of the surfaces in the part that both have seen, the share that both draw: 0 to 1. */
  agreement: number;
  /** A sentence for an operator. */
  reason: string;
}

/** Below either, the maps are unrelated. `overlap` is the share of the smaller that the other confirms. */
const RELATED = { agreement: 0.7, overlap: 0.35 };
/** `oneWay` is for the map that agrees better, since the other may show furniture that it does not. */
const SAME = { agreement: 0.75, oneWay: 0.85, overlap: 0.5 };
/** Metres of shared surface: in all, and across the direction in which the maps slide most easily. */
const ENOUGH = { metres: 30, across: 4 };
/** Shares of the shared surface. Walls that each map has and the other lacks were moved, not just added. */
const WALLS_CHANGED = { oneWay: 0.04, bothWays: 0.015 };
const METRES_PER_MOVED_DOORWAY = 200;
const SAME_FRAME = { agreement: 0.97, metres: 0.08 };

const shareConfirmed = (...found: Findings[]): number => {
  const confirmed = found.reduce((sum, each) => sum + metresOf(each.confirmed), 0);
  const contradicted = found.reduce((sum, each) => sum + metresOf(each.contradicted), 0);
  return confirmed === 0 ? 0 : confirmed / (confirmed + contradicted);
};

const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Whether a fit is all but perfect with the map left where it is. */
export const isSameFrame = ({ transform, ofMap, ofFloor }: Fit): boolean =>
  shareConfirmed(ofMap, ofFloor) >= SAME_FRAME.agreement &&
  farthestMove(ofMap.confirmed, transform, ORIGIN) <= SAME_FRAME.metres;

/** The verdict on one fit, whatever others there may be. */
export function judge(map: Sketch, floor: Sketch, fit: Fit): MapMatch {
  const { transform, ofMap, ofFloor } = fit;
  const agreement = shareConfirmed(ofMap, ofFloor);
  const oneWay = Math.max(shareConfirmed(ofMap), shareConfirmed(ofFloor));
  const [inMap, inFloor] = [metresOf(ofMap.confirmed), metresOf(ofFloor.confirmed)];
  const shared = Math.min(inMap, inFloor);
  const overlaps = shared === 0 ? [0] : [inMap / map.metres, inFloor / floor.metres];
  const overlap = Math.max(...overlaps);
  const say = (verdict: MapMatch['verdict'], reason: string): MapMatch => ({
    verdict,
    transform,
    agreement,
    reason,
  });
  const agreeing = `${percent(agreement)} of the walls agree`;

  if (overlap < RELATED.overlap) return say('different', 'The maps have few walls in common.');
  if (agreement < RELATED.agreement) return say('different', `Only ${agreeing}.`);
  if (agreement < SAME.agreement || oneWay < SAME.oneWay) {
    return say('doubtful', `Only ${agreeing}: this may be a similar floor, or a changed one.`);
  }
  if (overlap < SAME.overlap) {
    return say(
      'doubtful',
      `The maps agree where they meet, but only ${percent(overlap)} overlaps.`,
    );
  }

  const [added, removed] = [changesIn(map, ofMap), changesIn(floor, ofFloor)];
  if (
    Math.max(added.walls, removed.walls) > WALLS_CHANGED.oneWay * shared ||
    Math.min(added.walls, removed.walls) > WALLS_CHANGED.bothWays * shared
  ) {
    const metres = Math.round(added.walls + removed.walls);
    return say('doubtful', `The maps are alike, but ${metres} m of wall is in only one of them.`);
  }
  if (Math.min(added.doorways, removed.doorways) > shared / METRES_PER_MOVED_DOORWAY) {
    return say('doubtful', 'The maps are alike, but their doorways are in different places.');
  }

  const isCopy = isSameFrame(fit) && Math.min(...overlaps) >= SAME_FRAME.agreement;
  if (!isCopy && (shared < ENOUGH.metres || metresAcross(ofMap.confirmed) < ENOUGH.across)) {
    return say('doubtful', 'The part that the maps share is too small or too plain to be sure of.');
  }
  return say('same', `${agreeing}, over ${Math.round(shared)} m of wall.`);
}

/** Metres of wall that resist the easiest slide: the lesser eigenvalue of the walls' directions. */
function metresAcross(facets: Facet[]): number {
  let [sum, cos, sin] = [0, 0, 0];
  for (const { along, metres, isStraight } of facets) {
    if (!isStraight) continue;
    sum += metres;
    cos += metres * (along.x ** 2 - along.y ** 2);
    sin += metres * 2 * along.x * along.y;
  }
  return (sum - Math.hypot(cos, sin)) / 2;
}
