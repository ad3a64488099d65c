import type { Candidate } from '../api/records.ts';
import { OPEN, SOLID } from '../geometry/cost-map.ts';
import { cellAt, cellCentre, cellsWithin } from '../geometry/grid.ts';
import { advance, distance, radians, type Point, type Pose } from '../geometry/pose.ts';
import type { Terrain } from './terrain.ts';

const SECTORS = 8;
const RAYS_PER_SECTOR = 9;
const OPEN_RANGE = { least: 1.2, most: 8 };
const MAX_FRONTIERS = 4;
/** Less unseen floor than this around a spot, in square metres, is a shadow and not a way on. */
const FRONTIER_AREA = 0.9;
const FRONTIER_RADIUS = 0.9;
const SPACING = 1.2;

/** Spots worth going to next, the operator's point first and then the nearest frontiers. */
export function proposeCandidates(
  terrain: Terrain,
  pose: Pose,
  radius: number,
  options: { pointed: Point | null; tried: readonly Point[] },
): Candidate[] {
  const chosen: Omit<Candidate, 'id'>[] = [];
  const offer = (kind: Candidate['kind'], { x, y }: Point): void => {
    if (chosen.every((other) => distance(other, { x, y }) >= SPACING)) chosen.push({ kind, x, y });
  };
  if (options.pointed) offer('pointed', options.pointed);
  for (const spot of frontiers(terrain, pose, radius, options.tried)) offer('frontier', spot);
  for (const spot of longestRuns(terrain, pose, radius)) offer('open', spot);
  return chosen.map((candidate, index) => ({ id: `C${index + 1}`, ...candidate }));
}

/** For each of eight directions, the far end of the longest straight run over known floor. */
function longestRuns({ costs }: Terrain, pose: Pose, radius: number): Point[] {
  const run = (heading: number): number => {
    let roomy = 0;
    for (let metres = 0.2; metres <= OPEN_RANGE.most; metres += 0.1) {
      const cell = cellAt(costs.lattice, advance(pose, heading, metres));
      if (costs.ground[cell] !== OPEN || costs.clearanceOf(cell) < radius) break;
      if (costs.clearanceOf(cell) >= radius + 0.2) roomy = metres;
    }
    return roomy;
  };
  return Array.from({ length: SECTORS }, (_, sector) => {
    const rays = Array.from({ length: RAYS_PER_SECTOR }, (_, ray) => {
      const offset = ray - (RAYS_PER_SECTOR - 1) / 2;
      const heading = pose.yaw + radians((360 / SECTORS) * (sector + offset / RAYS_PER_SECTOR));
      const metres = run(heading);
      return { heading, metres, score: metres * (1 - 0.02 * Math.abs(offset)) };
    });
    return rays.reduce((best, ray) => (ray.score > best.score ? ray : best));
  })
    .filter(({ metres }) => metres >= OPEN_RANGE.least)
    .sort((a, b) => b.metres - a.metres)
    .map(({ heading, metres }) => advance(pose, heading, metres));
}

/** The nearest spots by path where floor seen during this task gives way to floor not yet seen. */
function frontiers(terrain: Terrain, pose: Pose, radius: number, tried: readonly Point[]): Point[] {
  const { costs } = terrain;
  const { width, height } = costs.lattice;
  const found: Point[] = [];
  const judged = new Uint8Array(width * height);
  const queued = new Uint8Array(width * height);
  const queue = [...cellsWithin(costs.lattice, pose, radius)];

  for (let head = 0; head < queue.length && found.length < MAX_FRONTIERS; head++) {
    const cell = queue[head]!;
    if (!terrain.hasSeen(cell) && !judged[cell]) {
      const spot = cellCentre(costs.lattice, cell);
      const isNew = [pose, ...tried].every((other) => distance(other, spot) > FRONTIER_RADIUS);
      const isFrontier = isNew && unseenArea(terrain, cell) >= FRONTIER_AREA;
      if (isFrontier) found.push(spot);
      for (const near of cellsWithin(costs.lattice, spot, isFrontier ? 2.5 : 0.2)) judged[near] = 1;
    }
    for (const next of [cell + 1, cell - 1, cell + width, cell - width]) {
      // The map's edge has no clearance, so the search never wraps from one row to the next.
      if (queued[next] !== 0 || costs.clearanceOf(next) < radius) continue;
      queued[next] = 1;
      queue.push(next);
    }
  }
  return found;
}

/** Square metres of unseen floor that join a cell, counted until there are enough. */
function unseenArea(terrain: Terrain, start: number): number {
  const { ground, lattice } = terrain.costs;
  const cellArea = lattice.resolution ** 2;
  const patch = new Set([start]);
  for (const cell of patch) {
    if (patch.size * cellArea >= FRONTIER_AREA) break;
    for (const next of [cell + 1, cell - 1, cell + lattice.width, cell - lattice.width]) {
      if ((ground[next] ?? SOLID) !== SOLID && !terrain.hasSeen(next)) patch.add(next);
    }
  }
  return patch.size * cellArea;
}
