import { fromFrame, wrapAngle, type Pose } from '../pose.ts';
import { centreOf, type Facet, type Sketch } from './sketch.ts';

/** In cells, the miss at which a pair's pull is halved. It narrows as the fit closes in. */
const SOFTNESS = { first: 4, last: 1 };
/** The cosine of the widest angle between two walls that may be paired. */
const PARALLEL = 0.85;
/** Keeps a fit from drifting where nothing holds it, as along a corridor. */
const DAMPING = 0.005;
/** A facet that is not straight is paired less surely, and pulls this much each way. */
const CLUTTER_PULL = 0.3;

/** Slides facets from a rough pose on to the nearest surfaces of `whole`: robust point-to-line ICP. */
export function settle(facets: readonly Facet[], whole: Sketch, guess: Pose, rounds: number): Pose {
  const centre = centreOf(facets);
  let { x, y } = fromFrame(guess, centre);
  let { yaw } = guess;
  for (let round = 0; round < rounds; round++) {
    const narrowing = (SOFTNESS.last / SOFTNESS.first) ** (round / (rounds - 1));
    const softness = SOFTNESS.first * narrowing * whole.cell;
    const cos = Math.cos(yaw);
    const sin = Math.sin(yaw);
    const step = new LeastSquares();
    for (const facet of facets) {
      const armX = (facet.x - centre.x) * cos - (facet.y - centre.y) * sin;
      const armY = (facet.x - centre.x) * sin + (facet.y - centre.y) * cos;
      const target = whole.facetNear(x + armX, y + armY);
      if (!target) continue;
      const missX = target.x - x - armX;
      const missY = target.y - y - armY;
      const weight = facet.metres / (1 + (missX ** 2 + missY ** 2) / softness ** 2);
      if (!target.isStraight) {
        step.add(1, 0, -armY, missX, weight * CLUTTER_PULL);
        step.add(0, 1, armX, missY, weight * CLUTTER_PULL);
        continue;
      }
      const { x: alongX, y: alongY } = target.along;
      const parallel =
        facet.along.x * (alongX * cos + alongY * sin) +
        facet.along.y * (alongY * cos - alongX * sin);
      if (facet.isStraight && Math.abs(parallel) < PARALLEL) continue;
      const miss = missY * alongX - missX * alongY;
      step.add(-alongY, alongX, armX * alongX + armY * alongY, miss, weight);
    }
    const change = step.solve();
    x += change.x;
    y += change.y;
    yaw += change.yaw;
  }
  return { ...fromFrame({ x, y, yaw }, { x: -centre.x, y: -centre.y }), yaw: wrapAngle(yaw) };
}

/** The normal equations for a small shift and turn, with `t` for the turn. */
class LeastSquares {
  readonly #sums = { xx: 0, xy: 0, xt: 0, yy: 0, yt: 0, tt: 0, x: 0, y: 0, t: 0 };

  /** Asks that `x·shiftX + y·shiftY + t·turn` be `miss`. */
  add(x: number, y: number, t: number, miss: number, weight: number): void {
    const sums = this.#sums;
    sums.xx += weight * x * x;
    sums.xy += weight * x * y;
    sums.xt += weight * x * t;
    sums.yy += weight * y * y;
    sums.yt += weight * y * t;
    sums.tt += weight * t * t;
    sums.x += weight * x * miss;
    sums.y += weight * y * miss;
    sums.t += weight * t * miss;
  }

  solve(): Pose {
    const { xy, xt, yt, x, y, t } = this.#sums;
    const damping = DAMPING * (1 + this.#sums.xx + this.#sums.yy);
    const xx = this.#sums.xx + damping;
    const yy = this.#sums.yy + damping;
    const tt = this.#sums.tt + damping;
    // The cofactors of a symmetric matrix, which are its inverse times its determinant.
    const [a, b, c] = [yy * tt - yt * yt, xt * yt - xy * tt, xy * yt - xt * yy];
    const [d, e, f] = [xx * tt - xt * xt, xy * xt - xx * yt, xx * yy - xy * xy];
    const determinant = xx * a + xy * b + xt * c;
    return {
      x: (a * x + b * y + c * t) / determinant,
      y: (b * x + d * y + e * t) / determinant,
      yaw: (c * x + e * y + f * t) / determinant,
    };
  }
}
