import type { CostMap } from '../geometry/cost-map.ts';
import { cellCentre } from '../geometry/grid.ts';
import { advance, distance, type Point } from '../geometry/pose.ts';

/** Half the width of a double door. */
const WIDEST = 0.85;
const ANGLES = 8;
/** How far to each side, and through, a passage is compared with its surroundings. */
const ASIDE = 0.15;
const THROUGH = 0.4;
const SAME_DOORWAY = 0.9;

/** The middle of an opening, and one of the two headings that lead through it. */
export interface Doorway extends Point {
  heading: number;
}

/**
 * The doorways among some cells, in their order. A doorway is a saddle in the clearance: there is
 * less room to either side of it, and more both before and behind.
 */
export function findDoorways(costs: CostMap, cells: Iterable<number>): Doorway[] {
  const found: (Doorway & { depth: number })[] = [];
  for (const cell of cells) {
    const room = costs.clearanceOf(cell);
    if (room > WIDEST) continue;
    const spot = cellCentre(costs.lattice, cell);
    for (let angle = 0; angle < ANGLES; angle++) {
      const heading = costs.lattice.origin.yaw + (angle * Math.PI) / ANGLES;
      const gain = (towards: number, metres: number): number =>
        costs.clearanceAt(advance(spot, heading + towards, metres)) - room;
      const opensOut = Math.min(gain(0, THROUGH), gain(Math.PI, THROUGH));
      if (opensOut < 0.04) continue;
      const closesIn = -Math.max(gain(Math.PI / 2, ASIDE), gain(-Math.PI / 2, ASIDE));
      if (closesIn < ASIDE / 2) continue;

      const doorway = { ...spot, heading, depth: opensOut + closesIn };
      const same = found.find((other) => distance(other, spot) < SAME_DOORWAY);
      if (!same) found.push(doorway);
      else if (doorway.depth > same.depth) Object.assign(same, doorway);
    }
  }
  return found;
}
