import FlatQueue from 'flatqueue';
import { SOLID, UNSEEN, type CostMap } from './cost-map.ts';
import { cellAt, cellCentre, cellsWithin } from './grid.ts';
import { samplePath, type Path } from './path.ts';
import { distance, intoFrame, type Point } from './pose.ts';
import { ownTurn } from './turns.ts';

/** What a metre costs extra, by the room that it has to spare. */
export type Berth = (spare: number) => number;

/** Beyond this, more room is worth nothing. */
export const COMFORT_MARGIN = 0.25;
const HAND = 0.06;
export const squeeze = (spare: number, margin: number): number =>
  Math.max(0, 1 - spare / margin) ** 2;

/** Keeps its distance wherever there is room, for a robot that is only as exact as its localiser. */
export const WIDE_BERTH: Berth = (spare) => 4 * squeeze(spare, COMFORT_MARGIN);
/** Keeps its distance where that costs little, and takes corners a hand's breadth off. */
export const CLOSE_BERTH: Berth = (spare) =>
  0.1 * squeeze(spare, COMFORT_MARGIN) + 3 * squeeze(spare, HAND);

const UNSEEN_COST = 0.3;
/** How far from a goal in or against an obstacle to look for room to stand. */
const SNAP_RADIUS = 1;
/** The search gives the event loop a turn this often, so that Stop never waits for it. */
const CELLS_PER_TURN = 10_000;

/** The length of a way that goes only along the axes and the diagonals. */
export const octile = (across: number, along: number): number =>
  Math.max(Math.abs(across), Math.abs(along)) +
  (Math.SQRT2 - 1) * Math.min(Math.abs(across), Math.abs(along));

const STEP_X = [1, -1, 0, 0, 1, 1, -1, -1];
const STEP_Y = [0, 0, 1, -1, 1, -1, 1, -1];

/**
 * A path for a round robot to `goal`, or to the reachable spot nearest to it: the caller judges
 * from the last point whether that is near enough. A robot that starts too close to an obstacle
 * may move away from it.
 */
export async function planPath(
  map: CostMap,
  start: Point,
  goal: Point,
  radius: number,
  berth = WIDE_BERTH,
): Promise<Path> {
  const first = cellAt(map.lattice, start);
  if (first < 0) return [start];
  const cells = await search(map, first, standingCell(map, goal, radius), goal, radius, berth);
  const points = cells.map((cell) => cellCentre(map.lattice, cell));
  points[0] = start;
  if (isReachedFrom(map, cells.at(-1)!, goal, radius)) points.push(goal);
  return straighten(map, points, radius);
}

/** Whether a path that ends at a cell may go on to the goal itself. */
export function isReachedFrom(map: CostMap, cell: number, goal: Point, radius: number): boolean {
  const offset = distance(cellCentre(map.lattice, cell), goal);
  return offset < map.lattice.resolution && map.clearanceOf(cell) - offset >= radius;
}

/** The cell nearest to a goal with room for the robot, or -1 if there is none close by. */
export function standingCell(map: CostMap, goal: Point, radius: number): number {
  const own = cellAt(map.lattice, goal);
  if (own >= 0 && map.clearanceOf(own) >= radius) return own;
  let best = -1;
  let nearest = Infinity;
  for (const cell of cellsWithin(
    map.lattice,
    goal,
    Math.max(SNAP_RADIUS, map.lattice.resolution),
  )) {
    if (map.clearanceOf(cell) < radius) continue;
    const away = distance(cellCentre(map.lattice, cell), goal);
    if (away < nearest) [best, nearest] = [cell, away];
  }
  return best;
}

/** A* to `last`. Where that cannot be reached, the way to the cell nearest to `goal`. */
async function search(
  map: CostMap,
  first: number,
  last: number,
  goal: Point,
  radius: number,
  berth: Berth,
): Promise<number[]> {
  const { width, height, resolution, origin } = map.lattice;
  const local = intoFrame(origin, goal);
  const goalX = local.x / resolution - 0.5;
  const goalY = local.y / resolution - 0.5;
  // Zero means unvisited in all three, so pages that the search never touches are never allocated.
  const costs = new Float32Array(width * height);
  const arrivedBy = new Uint8Array(width * height);
  const settled = new Uint8Array(width * height);
  const queue = new FlatQueue<number>();
  queue.push(first, 0);
  let closest = first;
  let closestGap = Infinity;

  for (let expanded = 1; queue.length > 0;) {
    const cell = queue.pop()!;
    if (settled[cell]) continue;
    settled[cell] = 1;
    const column = cell % width;
    const row = (cell - column) / width;
    const gap = (column - goalX) ** 2 + (row - goalY) ** 2;
    if (gap < closestGap || cell === last) [closest, closestGap] = [cell, gap];
    if (cell === last) break;
    if (expanded++ % CELLS_PER_TURN === 0) await ownTurn();

    const here = map.clearance(column, row);
    for (let step = 0; step < 8; step++) {
      const x = column + STEP_X[step]!;
      const y = row + STEP_Y[step]!;
      const next = y * width + x;
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      if (settled[next] || map.ground[next] === SOLID) continue;
      const room = map.clearance(x, y);
      if (room < radius && room <= here) continue;
      const rate = 1 + berth(room - radius) + (map.ground[next] === UNSEEN ? UNSEEN_COST : 0);
      const cost = costs[cell]! + rate * (step < 4 ? 1 : Math.SQRT2);
      if (arrivedBy[next] && cost >= costs[next]!) continue;
      costs[next] = cost;
      arrivedBy[next] = step + 1;
      queue.push(next, cost + octile(x - goalX, y - goalY));
    }
  }

  const cells = [closest];
  for (let cell = closest; cell !== first; cells.push(cell)) {
    const step = arrivedBy[cell]! - 1;
    cell -= STEP_Y[step]! * width + STEP_X[step]!;
  }
  return cells.reverse();
}

/** Replaces runs of cells by straight legs that pass no closer to anything than the cells did. */
function straighten(map: CostMap, points: Point[], radius: number): Path {
  const { resolution } = map.lattice;
  const rooms = points.map((point) => Math.min(map.clearanceAt(point), radius + COMFORT_MARGIN));
  const isAsRoomy = (from: number, to: number): boolean => {
    let index = 0;
    const samples = [...samplePath([points[from]!, points[to]!], resolution / 2)];
    return samples.every((sample) => {
      const beside = from + Math.round(((to - from) * index++) / Math.max(1, samples.length - 1));
      const room = rooms[beside]!;
      const allowance = room > radius + 2 * resolution ? resolution : 0;
      return map.clearanceAt(sample) >= room - allowance;
    });
  };

  const path = [points[0]!];
  for (let from = 0; from < points.length - 1;) {
    let to = from + 1;
    // Doubling strides, then halving: the longest leg in a logarithmic number of checks.
    for (let stride = 2; stride >= 1;) {
      const further = Math.min(points.length - 1, to + stride);
      if (further > to && isAsRoomy(from, further)) [to, stride] = [further, stride * 2];
      else stride = Math.floor(stride / 2);
    }
    path.push(points[to]!);
    from = to;
  }
  return path;
}
