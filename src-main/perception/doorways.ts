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
  const { width, resolution, origin } = costs.lattice;
  // As steps between cells, since this is asked of every cell within 10 m at every decision.
  const offset = (angle: number, metres: number): number =>
    Math.round((Math.sin(angle) * metres) / resolution) * width +
    Math.round((Math.cos(angle) * metres) / resolution);
  const probes = Array.from({ length: ANGLES }, (_, i) => (i * Math.PI) / ANGLES).map((angle) => ({
    heading: origin.yaw + angle,
    through: offset(angle, THROUGH),
    aside: offset(angle + Math.PI / 2, ASIDE),
  }));
  const roomAt = (cell: number): number =>
    cell < 0 || cell >= costs.ground.length ? 0 : costs.clearanceOf(cell);

  for (const cell of cells) {
    const room = costs.clearanceOf(cell);
    if (room > WIDEST) continue;
    for (const { heading, through, aside } of probes) {
      const ahead = roomAt(cell + through) - room;
      if (ahead < 0.04) continue;
      const opensOut = Math.min(ahead, roomAt(cell - through) - room);
      if (opensOut < 0.04) continue;
      const closesIn = room - Math.max(roomAt(cell + aside), roomAt(cell - aside));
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
