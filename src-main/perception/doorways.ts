import type { CostMap } from '../geometry/cost-map.ts';
import { cellCentre } from '../geometry/grid.ts';
import { distance, type Point } from '../geometry/pose.ts';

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
  const { width, height, resolution, origin } = costs.lattice;
  // As steps between cells, since this is asked of every cell within 10 m at every decision.
  const offset = (angle: number, metres: number): Point => ({
    x: Math.round((Math.cos(angle) * metres) / resolution) | 0,
    y: Math.round((Math.sin(angle) * metres) / resolution) | 0,
  });
  const probes = Array.from({ length: ANGLES }, (_, i) => (i * Math.PI) / ANGLES).map((angle) => ({
    heading: origin.yaw + angle,
    through: offset(angle, THROUGH),
    aside: offset(angle + Math.PI / 2, ASIDE),
  }));
  const roomAt = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= width || y >= height ? 0 : costs.clearance(x, y);

  for (const cell of cells) {
    const x = cell % width;
    const y = (cell / width) | 0;
    const room = costs.clearance(x, y);
    if (room > WIDEST) continue;
    for (const { heading, through, aside } of probes) {
      const ahead = roomAt(x + through.x, y + through.y) - room;
      if (ahead < 0.04) continue;
      const opensOut = Math.min(ahead, roomAt(x - through.x, y - through.y) - room);
      if (opensOut < 0.04) continue;
      const closesIn =
        room - Math.max(roomAt(x + aside.x, y + aside.y), roomAt(x - aside.x, y - aside.y));
      if (closesIn < ASIDE / 2) continue;

      const spot = cellCentre(costs.lattice, cell);
      const doorway = { ...spot, heading, depth: opensOut + closesIn };
      const same = found.find((other) => distance(other, spot) < SAME_DOORWAY);
      if (!same) found.push(doorway);
      else if (doorway.depth > same.depth) Object.assign(same, doorway);
    }
  }
  return found;
}
