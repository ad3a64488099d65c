import type { Grid } from '../grid.ts';
import { ORIGIN } from '../pose.ts';
import { bestFits, farthestMove, fitAt, inverse, type Fit } from './fit.ts';
import { searchPoses } from './search.ts';
import { Sketch } from './sketch.ts';
import { isSameFrame, judge, type MapMatch } from './verdict.ts';

export type { MapMatch };

export interface FloorMap {
  id: string;
  map: Grid;
}

export type FloorMatch = MapMatch & { id: string };

/** Metres of surface below which there is nothing to search for. */
const LEAST_SURFACE = 4;
/** A fit with this share of the best one's score is about as good. */
const RIVAL = 0.85;
/** Metres. A fit that moves nothing farther is reported as exactly no transform. */
const ROUNDING = 0.03;
const VERDICTS = ['same', 'doubtful', 'different'];

interface Placing {
  match: MapMatch;
  fit: Fit;
}

/** Whether a map shows a floor, and where on it, at any shift and turn. */
export const matchMap = (map: Grid, floor: Grid): MapMatch =>
  place(new Sketch(map), new Sketch(floor)).match;

/** The floor that a map shows, or null if it is plainly none of them. */
export function identify(map: Grid, floors: FloorMap[]): FloorMatch | null {
  const sketch = new Sketch(map);
  const rank = ({ match }: Placing) => VERDICTS.indexOf(match.verdict);
  const placings = floors
    .map(({ id, map: floor }) => ({ id, ...place(sketch, new Sketch(floor)) }))
    .filter(({ match }) => match.verdict !== 'different')
    .sort((a, b) => rank(a) - rank(b) || b.fit.score - a.fit.score);
  const [best] = placings;
  if (!best) return null;

  const rivals = placings.filter(({ fit }) => fit === best.fit || isRival(fit, best.fit));
  const inFrame = rivals.filter(({ fit }) => isSameFrame(fit));
  const [chosen = best, ...others] = inFrame.length > 0 ? inFrame : rivals;
  const doubt = 'The map fits more than one floor about equally well.';
  return { id: chosen.id, ...(others.length > 0 ? doubted(chosen.match, doubt) : chosen.match) };
}

const isRival = (fit: Fit, best: Fit): boolean => fit.score >= RIVAL * best.score;

const doubted = (match: MapMatch, reason: string): MapMatch =>
  match.verdict === 'same' ? { ...match, verdict: 'doubtful', reason } : match;

function place(map: Sketch, floor: Sketch): Placing {
  const unmoved = fitAt(map, floor, ORIGIN);
  const judged = (fit: Fit): Placing => ({ fit, match: judge(map, floor, fit) });
  if (Math.min(map.metres, floor.metres) < LEAST_SURFACE) {
    const { match } = judged(unmoved);
    if (match.verdict === 'same') return { fit: unmoved, match };
    const [verdict, lacking] =
      floor.metres < LEAST_SURFACE
        ? (['different', "floor's map"] as const)
        : (['doubtful', 'map'] as const);
    const reason = `The ${lacking} shows too few walls to be matched.`;
    return { fit: unmoved, match: { ...match, verdict, reason } };
  }

  const guesses =
    map.metres <= floor.metres ? searchPoses(map, floor) : searchPoses(floor, map).map(inverse);
  const [best = unmoved, ...others] = bestFits(map, floor, [ORIGIN, ...guesses]);
  const rivals = others.filter((fit) => isRival(fit, best));
  const inFrame = [best, ...rivals].find(isSameFrame);
  if (inFrame) {
    const hasMoved = farthestMove(inFrame.ofMap.confirmed, inFrame.transform, ORIGIN) > ROUNDING;
    return judged(hasMoved ? inFrame : unmoved);
  }
  const { match } = judged(best);
  const doubt = 'The map fits this floor in more than one way.';
  return { fit: best, match: rivals.length > 0 ? doubted(match, doubt) : match };
}
