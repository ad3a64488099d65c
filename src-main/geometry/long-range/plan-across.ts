import type { CostMap } from '../cost-map.ts';
import { cellCentre } from '../grid.ts';
import { samplePath, type Path } from '../path.ts';
import {
  isReachedFrom,
  planPath,
  squeeze,
  standingCell,
  COMFORT_MARGIN,
  type Berth,
} from '../planner.ts';
import { fromFrame, intoFrame, type Point } from '../pose.ts';
import { searchBlocks } from './block-search.ts';
import { legCostOn } from './leg-cost.ts';
import { tauten } from './tauten.ts';

/** Takes corners about 10 cm off, and keeps further from walls where that costs little. */
const FAIR_BERTH: Berth = (spare) =>
  0.1 * squeeze(spare, COMFORT_MARGIN) + 3 * squeeze(spare, 0.12);

/** The start itself, or the nearest spot with room if the robot comes no closer to anything on its way there. */
function roomyStart(map: CostMap, start: Point, radius: number): Point | null {
  const room = map.clearanceAt(start);
  if (room >= radius) return start;
  const cell = standingCell(map, start, radius);
  if (cell < 0 || room === 0) return null;
  const spot = cellCentre(map.lattice, cell);
  const way = samplePath([start, spot], map.lattice.resolution / 2);
  return way.every((point) => map.clearanceAt(point) >= room) ? spot : null;
}

/**
 * As `planPath`, for a map with nothing unseen, and far quicker across a large one: it finds the way
 * over blocks of cells, and pulls that tight. Where it finds none, `planPath` tries every cell.
 */
export async function planAcross(
  map: CostMap,
  start: Point,
  goal: Point,
  radius: number,
): Promise<Path> {
  const { lattice } = map;
  const { origin, resolution } = lattice;
  const from = roomyStart(map, start, radius);
  const last = standingCell(map, goal, radius);
  if (!from || last < 0) return planPath(map, start, goal, radius);
  const to = isReachedFrom(map, last, goal, radius) ? goal : cellCentre(lattice, last);

  const inCells = (point: Point): Point => {
    const { x, y } = intoFrame(origin, point);
    return { x: x / resolution, y: y / resolution };
  };
  const legCost = legCostOn(map, radius, FAIR_BERTH);
  const way = await searchBlocks(map, inCells(from), inCells(to), radius, legCost);
  if (!way) return planPath(map, start, goal, radius);
  const corners = tauten(way, legCost)
    .slice(1, -1)
    .map(({ x, y }) => fromFrame(origin, { x: x * resolution, y: y * resolution }));
  return [...new Set([start, from, ...corners, to])];
}
