import { between, distance, type Point } from '../pose.ts';
import { costOfWay, type LegCost } from './leg-cost.ts';

/** In cells, as all else here: how far a corner is moved or cut in each pass. */
const STEPS = [8, 4, 2, 1];
/** A corner must save this much to be worth having. */
const CORNER_COST = 0.1;
const DIRECTIONS = Array.from({ length: 8 }, (_, index) => ({
  x: Math.cos((index * Math.PI) / 4),
  y: Math.sin((index * Math.PI) / 4),
}));

/** Leaves out each run of points for which one leg is no dearer. */
function shortcut(points: Point[], legCost: LegCost): Point[] {
  const costTo = [0];
  for (let to = 1; to < points.length; to++)
    costTo.push(costTo[to - 1]! + legCost(points[to - 1]!, points[to]!) + CORNER_COST);
  const kept = [points[0]!];
  for (let from = 0; from < points.length - 1;) {
    let to = from + 1;
    // Doubling strides, then halving: the longest leg in a logarithmic number of checks.
    for (let stride = 1; stride >= 1;) {
      const further = Math.min(points.length - 1, to + stride);
      const most = costTo[further]! - costTo[from]! - CORNER_COST;
      if (further > to && legCost(points[from]!, points[further]!, most) < most)
        [to, stride] = [further, stride * 2];
      else stride = Math.floor(stride / 2);
    }
    kept.push(points[(from = to)]!);
  }
  return kept;
}

/** What should stand between two points in place of a corner: the corner moved, or two that cut it. */
function eased(
  before: Point,
  corner: Point,
  after: Point,
  step: number,
  legCost: LegCost,
): Point[] {
  let least = legCost(before, corner) + legCost(corner, after);
  function isCheaper(...corners: Point[]): boolean {
    const extra = CORNER_COST * (corners.length - 1);
    const cost = extra + costOfWay([before, ...corners, after], legCost, least - extra);
    if (cost >= least) return false;
    least = cost;
    return true;
  }
  let best = corner;
  for (const { x, y } of DIRECTIONS) {
    for (let next; isCheaper((next = { x: best.x + step * x, y: best.y + step * y }));) best = next;
  }
  const cut = [before, after].map((end) =>
    between(best, end, Math.min(0.5, (3 * step) / distance(best, end))),
  );
  return isCheaper(...cut) ? cut : [best];
}

/** Pulls a path tight, as far as the cost of its legs allows. Its ends stay. */
export function tauten(points: Point[], legCost: LegCost): Point[] {
  let path = shortcut(points, legCost);
  for (const step of STEPS) {
    const next = [path[0]!];
    for (let index = 1; index < path.length - 1; index++)
      next.push(...eased(next.at(-1)!, path[index]!, path[index + 1]!, step, legCost));
    path = shortcut([...next, path.at(-1)!], legCost);
  }
  return path;
}
