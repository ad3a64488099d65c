import type { Grid } from '../grid.ts';
import { ORIGIN } from '../pose.ts';
import { bestFits, farthestMove, fitAt, inverse, type Fit } from './fit.ts';
import { searchPoses } from './search.ts';
import { Sketch } from './sketch.ts';
import { isBare, isSameFrame, judge, type MapMatch } from './verdict.ts';

export type { MapMatch };

export interface FloorMap {
  id: string;
  map: Grid;
}

export type FloorMatch = MapMatch & { id: string };

/**
 * The share of the best score at which another fit is about as good. A small piece must stand out
 * more: where a floor has rows of like rooms, a piece of the floor above fits some of them by chance.
 */
const RIVAL = { ofPiece: 0.55, ofWhole: 0.85 };
/** Metres of shared surface that are no longer a small piece, even of a vast floor. */
const AMPLE = 200;
/** Metres. A fit that moves nothing farther is reported as exactly no transform. */
const ROUNDING = 0.03;

interface Placing {
  fit: Fit;
  /** The verdict on that fit alone. */
  match: MapMatch;
  /** Whether a clearly different pose on the same floor is about as good. */
  isAmbiguous: boolean;
}

/** Whether a map shows a floor, and where on it, at any shift and turn. */
export const matchMap = (map: Grid, floor: Grid): MapMatch =>
  verdictOn(place(new Sketch(map), new Sketch(floor)));

/** The floor that a map shows, or null if it is plainly none of them. */
export function identify(map: Grid, floors: FloorMap[]): FloorMatch | null {
  const sketch = new Sketch(map);
  const placings = floors
    .map(({ id, map: floor }) => ({ id, ...place(sketch, new Sketch(floor)) }))
    .filter(({ match }) => match.verdict !== 'different')
    .sort((a, b) => b.fit.score - a.fit.score);
  const [best, ...others] = placings;
  if (!best) return null;

  // A floor that fits less well, and whose walls or doorways differ too, is no rival.
  const rivals = others.filter(
    ({ fit, match }) => match.verdict === 'same' && isRival(fit, best.fit),
  );
  const inFrame = [best, ...rivals].filter(({ fit }) => isSameFrame(fit));
  const chosen = inFrame[0] ?? best;
  const isTied = rivals.length > 0 && inFrame.length !== 1;
  const doubt = 'The map fits more than one floor about equally well.';
  return { id: chosen.id, ...(isTied ? doubted(chosen.match, doubt) : verdictOn(chosen)) };
}

function place(map: Sketch, floor: Sketch): Placing {
  const placed = (fit: Fit, isAmbiguous = false): Placing => ({
    fit,
    match: judge(map, floor, fit),
    isAmbiguous,
  });
  const unmoved = fitAt(map, floor, ORIGIN);
  if (isBare(map) || isBare(floor)) return placed(unmoved);

  const guesses =
    map.metres <= floor.metres ? searchPoses(map, floor) : searchPoses(floor, map).map(inverse);
  const [best = unmoved, ...others] = bestFits(map, floor, [ORIGIN, ...guesses]);
  const rivals = others.filter((fit) => isRival(fit, best));
  const inFrame = [best, ...rivals].find(isSameFrame);
  if (!inFrame) return placed(best, rivals.length > 0);
  const hasMoved = farthestMove(inFrame.ofMap.confirmed, inFrame.transform, ORIGIN) > ROUNDING;
  return placed(hasMoved ? inFrame : unmoved);
}

function isRival(fit: Fit, best: Fit): boolean {
  const wholeness = Math.min(1, Math.max(best.coverage, best.shared / AMPLE));
  return fit.score >= (RIVAL.ofPiece + (RIVAL.ofWhole - RIVAL.ofPiece) * wholeness) * best.score;
}

const doubted = (match: MapMatch, reason: string): MapMatch =>
  match.verdict === 'same' ? { ...match, verdict: 'doubtful', reason } : match;

const verdictOn = ({ match, isAmbiguous }: Placing): MapMatch =>
  isAmbiguous ? doubted(match, 'The map fits this floor in more than one way.') : match;
