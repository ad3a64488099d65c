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

/**
 * `overlap` is the share of the smaller map's straight walls that the other confirms. `oneWay` is the
 * agreement of the map that agrees better, since the other may show furniture that it does not.
 * `likeness` is halfway between that and the agreement of both.
 */
const RELATED = { likeness: 0.72, overlap: 0.35 };
const SAME = { likeness: 0.8, overlap: 0.45, oneWay: 0.85 };
/** So long and close a fit is no accident, however much else either map holds. */
const STRIKING = { metres: 50, agreement: 0.9 };
/** Metres of shared surface: in all, and across the direction in which the maps slide most easily. */
const ENOUGH = { metres: 30, across: 4 };
/** Less will do where each map is confirmed from end to end, so that neither is a piece of something else. */
const WHOLE = { metres: 20, share: 0.9 };
/** Shares of the shared surface. Walls that each map has and the other lacks were moved, not just added. */
const WALLS_CHANGED = { oneWay: 0.04, bothWays: 0.015 };
const METRES_PER_MOVED_DOORWAY = 200;
/** A piece covers less of the other map than this, and shares fewer metres with it. A glimpse, fewer still. */
const PIECE = { coverage: 0.6, metres: 120, glimpse: 60 };
/** Metres of straight wall below which there is nothing to match. */
const LEAST_WALL = 4;
const SAME_FRAME = { agreement: 0.97, metres: 0.08 };

const shareConfirmed = (...found: Findings[]): number => {
  const confirmed = found.reduce((sum, each) => sum + metresOf(each.confirmed), 0);
  const contradicted = found.reduce((sum, each) => sum + metresOf(each.contradicted), 0);
  return confirmed === 0 ? 0 : confirmed / (confirmed + contradicted);
};

const percent = (share: number): string => `${Math.round(share * 100)}%`;

const straightMetres = ({ facets }: Sketch): number =>
  metresOf(facets.filter(({ isStraight }) => isStraight));

export const isBare = (sketch: Sketch): boolean => straightMetres(sketch) < LEAST_WALL;

/** Whether a fit is all but perfect with the map left where it is. */
export const isSameFrame = ({ transform, ofMap, ofFloor }: Fit): boolean =>
  shareConfirmed(ofMap, ofFloor) >= SAME_FRAME.agreement &&
  farthestMove(ofMap.confirmed, transform, ORIGIN) <= SAME_FRAME.metres;

/** The verdict on one fit, whatever others there may be. */
export function judge(map: Sketch, floor: Sketch, fit: Fit): MapMatch {
  const { transform, ofMap, ofFloor, shared, coverage } = fit;
  const agreement = shareConfirmed(ofMap, ofFloor);
  const oneWay = Math.max(shareConfirmed(ofMap), shareConfirmed(ofFloor));
  const likeness = (agreement + oneWay) / 2;
  const say = (verdict: MapMatch['verdict'], reason: string): MapMatch => ({
    verdict,
    transform,
    agreement,
    reason,
  });
  const agreeing = `${percent(agreement)} of the walls agree`;

  if (isBare(floor)) return say('different', "The floor's map shows too few walls to be matched.");
  if (isBare(map)) return say('doubtful', 'The map shows too few walls to be matched.');
  const overlap = Math.max(
    ofMap.wallMetres / straightMetres(map),
    ofFloor.wallMetres / straightMetres(floor),
  );
  const isStriking = ofMap.wallMetres >= STRIKING.metres && agreement >= STRIKING.agreement;
  if (overlap < RELATED.overlap && !isStriking) {
    return say('different', 'The maps have few walls in common.');
  }
  if (likeness < RELATED.likeness) return say('different', `Only ${agreeing}.`);
  if (likeness < SAME.likeness || oneWay < SAME.oneWay) {
    return say('doubtful', `Only ${agreeing}: this may be a similar floor, or a changed one.`);
  }
  if (overlap < SAME.overlap) {
    return say(
      'doubtful',
      `The maps agree where they meet, but only ${percent(overlap)} overlaps.`,
    );
  }

  const change = rebuilding(map, floor, fit);
  if (change) return say('doubtful', `The maps are alike, but ${change}.`);

  const isCopy = isSameFrame(fit) && coverage >= SAME_FRAME.agreement;
  const needed = coverage >= WHOLE.share ? WHOLE.metres : ENOUGH.metres;
  if (!isCopy && (shared < needed || metresAcross(ofMap.confirmed) < ENOUGH.across)) {
    return say('doubtful', 'The part that the maps share is too small or too plain to be sure of.');
  }
  return say('same', `${agreeing}, over ${Math.round(shared)} m of wall.`);
}

/** What tells two like maps apart as buildings, if anything does. */
function rebuilding(
  map: Sketch,
  floor: Sketch,
  { ofMap, ofFloor, shared, coverage }: Fit,
): string | undefined {
  const [added, removed] = [changesIn(map, ofMap), changesIn(floor, ofFloor)];
  if (
    Math.max(added.walls, removed.walls) > WALLS_CHANGED.oneWay * shared ||
    Math.min(added.walls, removed.walls) > WALLS_CHANGED.bothWays * shared
  ) {
    return `${Math.round(added.walls + removed.walls)} m of wall is in only one of them`;
  }
  // Doorways that differ all one way are only doors, open or shut. A piece has few to go by, and
  // may not have seen behind them, so there any gap counts, and in a mere glimpse even one door.
  const isPiece = coverage < PIECE.coverage && shared < PIECE.metres;
  const kind = isPiece ? 'gaps' : 'doorways';
  const haveMoved =
    Math.min(added[kind], removed[kind]) > shared / METRES_PER_MOVED_DOORWAY ||
    (isPiece && shared < PIECE.glimpse && added.doors + removed.doors > 0);
  return haveMoved ? 'their doorways are in different places' : undefined;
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
