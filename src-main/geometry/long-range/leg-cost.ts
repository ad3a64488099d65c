import type { CostMap } from '../cost-map.ts';
import { COMFORT_MARGIN, type Berth } from '../planner.ts';
import type { Point } from '../pose.ts';

/**
 * The length of a straight leg and what its berth costs extra, or Infinity if the robot has no room
 * on it or it costs `most` or more. Points and costs are in cells, from the lattice's corner.
 */
export type LegCost = (from: Point, to: Point, most?: number) => number;

export function legCostOn(map: CostMap, radius: number, berth: Berth): LegCost {
  const { width, height, resolution } = map.lattice;
  return (from, to, most = Infinity) => {
    if (to.x < 0 || to.y < 0 || to.x >= width || to.y >= height) return Infinity;
    const across = to.x - from.x;
    const along = to.y - from.y;
    const length = Math.sqrt(across * across + along * along);
    let cost = length;
    for (let gone = 0; gone < length && cost < most;) {
      const share = gone / length;
      const spare =
        map.clearance((from.x + across * share) | 0, (from.y + along * share) | 0) - radius;
      if (spare < 0) return Infinity;
      // In the open, nothing comes near before the room beyond comfort is used up.
      const stride = Math.max(
        spare < 1.5 * resolution ? 0.25 : 1,
        (spare - COMFORT_MARGIN) / resolution,
      );
      if (spare < COMFORT_MARGIN) cost += berth(spare) * Math.min(stride, length - gone);
      gone += stride;
    }
    return cost < most && map.clearance(to.x | 0, to.y | 0) >= radius ? cost : Infinity;
  };
}

export function costOfWay(points: readonly Point[], legCost: LegCost, most = Infinity): number {
  let cost = 0;
  for (let to = 1; to < points.length && cost < most; to++)
    cost += legCost(points[to - 1]!, points[to]!, most - cost);
  return cost;
}
