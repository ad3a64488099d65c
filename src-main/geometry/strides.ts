import FlatQueue from 'flatqueue';
import { UNSEEN, type CostMap } from './cost-map.ts';
import { cellAt, cellCentre } from './grid.ts';
import type { Point } from './pose.ts';

export const STRIDE = 0.15;

/** A spot that a coarse search has reached. All lengths are in metres. */
export interface Footfall extends Point {
  cell: number;
  walked: number;
  /** The part of that over floor never seen. */
  unseen: number;
  /** How much longer the way was than over an empty floor. */
  detour: number;
}

interface Bounds {
  /** Whether to search on from a spot. */
  leadsOn: (spot: Footfall) => boolean;
  /** At most the way that is left, to search towards something. */
  left?: (spot: Point) => number;
  /** Added for each metre of unseen floor. */
  unseenCost?: number;
}

/**
 * The floor that a disc can reach, nearest first, in strides of several cells. It is a tenth of the
 * planner's work, for choosing where to go while the robot drives.
 */
export function* stridesFrom(
  costs: CostMap,
  radius: number,
  from: Point,
  { leadsOn, left = () => 0, unseenCost = 0 }: Bounds,
): Generator<Footfall> {
  const { lattice, ground } = costs;
  const cells = Math.max(1, Math.round(STRIDE / lattice.resolution));
  const step = cells * lattice.resolution;
  // The strides may miss the middle of a narrow way, but must never step over a wall.
  const room = Math.max(0.75 * step, radius - step / 2);
  const first = cellAt(lattice, from);
  const straightTo = (cell: number): number => {
    const across = Math.abs((cell % lattice.width) - (first % lattice.width));
    const along = Math.abs(Math.floor(cell / lattice.width) - Math.floor(first / lattice.width));
    const diagonal = (Math.SQRT2 - 1) * Math.min(across, along);
    return (Math.max(across, along) + diagonal) * lattice.resolution;
  };

  const queue = new FlatQueue<Footfall>();
  const best = new Map<number, number>();
  const offer = (cell: number, walked: number, unseen: number): void => {
    const cost = walked + unseenCost * unseen;
    if (cost >= (best.get(cell) ?? Infinity) - 1e-9) return;
    best.set(cell, cost);
    const { x, y } = cellCentre(lattice, cell);
    queue.push(
      { x, y, cell, walked, unseen, detour: walked - straightTo(cell) },
      cost + left({ x, y }),
    );
  };
  if (first >= 0) offer(first, 0, 0);
  for (let spot = queue.pop(); spot; spot = queue.pop()) {
    const { cell, walked, unseen } = spot;
    if (walked + unseenCost * unseen > best.get(cell)!) continue;
    yield spot;
    if (!leadsOn(spot)) continue;
    for (let dx = -1; dx <= 1; dx++) {
      for (let dy = -1; dy <= 1; dy++) {
        const next = cell + cells * (dy * lattice.width + dx);
        if (next < 0 || next >= ground.length || costs.clearanceOf(next) < room) continue;
        const metres = step * (dx === 0 || dy === 0 ? 1 : Math.SQRT2);
        offer(next, walked + metres, unseen + (ground[next] === UNSEEN ? metres : 0));
      }
    }
  }
}
