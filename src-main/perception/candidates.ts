import type { Candidate } from '../api/records.ts';
import { OPEN, SOLID, type CostMap } from '../geometry/cost-map.ts';
import { cellAt, cellCentre, cellsWithin } from '../geometry/grid.ts';
import { advance, distance, radians, type Point, type Pose } from '../geometry/pose.ts';
import { ownTurn } from '../geometry/turns.ts';
import { findDoorways } from './doorways.ts';
import type { Flight } from './relief.ts';
import type { Terrain } from './terrain.ts';
import type { Threshold } from './thresholds.ts';
import { Walk } from './walk.ts';

const SECTORS = 8;
const RAYS_PER_SECTOR = 15;
const RUN = { least: 1.4, most: 12 };
/** By path. Doorways further off than this are hard to make out in a view. */
const DOORWAY_RANGE = 10;
const PAST_DOORWAY = 1;
/** Less unseen floor than this, in square metres, is a shadow and not a way on. */
const FRONTIER_AREA = 0.9;
/** A frontier this near to the robot, or to one already tried, has nothing more to show. */
const FRONTIER_RADIUS = 0.9;
const MOST = { frontiers: 4, doorways: 5, inAll: 12 };
const SPACING = 1.3;
const VISITED_WITHIN = 1;

type Spot = Point & Pick<Candidate, 'kind'>;

export interface TaskSoFar {
  pointed: Point | null;
  triedFrontiers: readonly Point[];
  trail: readonly Point[];
  closedDoors: readonly Threshold[];
  flights?: readonly Flight[];
}

export interface Proposal extends Candidate {
  /** What lies between the robot and the spot. */
  way: 'straight' | 'roundabout' | 'closed door';
}

/** Spots worth going to next: the operator's point, stairs, ways to unseen floor nearest first, the rest. */
export async function proposeCandidates(
  terrain: Terrain,
  pose: Pose,
  radius: number,
  { pointed, triedFrontiers, trail, closedDoors, flights = [] }: TaskSoFar,
): Promise<Proposal[]> {
  const { costs } = terrain;
  const walk = new Walk(costs, pose, radius);
  const doorways = (await pastDoorways(costs, walk, radius)).slice(0, MOST.doorways);
  await ownTurn();
  const spots = [...doorways, ...longestRuns(costs, pose, radius)];

  const chosen: Proposal[] = [];
  const offer = ({ x, y, kind }: Spot, leadsOn: boolean): void => {
    if (chosen.some((other) => distance(other, { x, y }) < SPACING)) return;
    const isVisited = trail.some((point) => distance(point, { x, y }) < VISITED_WITHIN);
    const isUnseen = kind !== 'pointed' && !terrain.hasSeen(cellAt(costs.lattice, { x, y }));
    const state = leadsOn || isUnseen ? 'unexplored' : isVisited ? 'visited' : 'new';
    const isShutOff = closedDoors.some((door) => walk.passes(door, { x, y }));
    const way = isShutOff
      ? 'closed door'
      : costs.crossesSolid(pose, { x, y })
        ? 'roundabout'
        : 'straight';
    chosen.push({ id: `C${chosen.length + 1}`, kind, state, x, y, way });
  };
  if (pointed) offer({ ...pointed, kind: 'pointed' }, false);
  for (const flight of flights) offer(flight, false);
  for (const frontier of frontiers(terrain, walk, [pose, ...triedFrontiers])) {
    const isBeside = (spot: Spot): boolean =>
      distance(spot, frontier) < SPACING &&
      !costs.crossesSolid(spot, frontier) &&
      !triedFrontiers.some((tried) => distance(tried, spot) < FRONTIER_RADIUS);
    offer(spots.find(isBeside) ?? frontier, true);
  }
  for (const spot of spots) offer(spot, false);
  return chosen.slice(0, MOST.inAll);
}

/** How far the robot can go straight over known floor and end with room to spare. */
function runLength(
  costs: CostMap,
  from: Point,
  heading: number,
  radius: number,
  most: number,
): number {
  let roomy = 0;
  for (let metres = 0.2; metres <= most + 1e-6; metres += 0.1) {
    const cell = cellAt(costs.lattice, advance(from, heading, metres));
    if (costs.ground[cell] !== OPEN || costs.clearanceOf(cell) < radius) break;
    if (costs.clearanceOf(cell) >= radius + 0.2) roomy = metres;
  }
  return roomy;
}

/** A step inside each nearby doorway, on its far side. */
async function pastDoorways(costs: CostMap, walk: Walk, radius: number): Promise<Spot[]> {
  const known = walk.within(DOORWAY_RANGE).filter((cell) => costs.ground[cell] === OPEN);
  await ownTurn();
  return findDoorways(costs, known).map((doorway) => {
    const stepsTo = (heading: number): number =>
      walk.steps[cellAt(costs.lattice, advance(doorway, heading, 0.3))] || Infinity;
    const back = doorway.heading + Math.PI;
    const onwards = stepsTo(doorway.heading) > stepsTo(back) ? doorway.heading : back;
    const metres = runLength(costs, doorway, onwards, radius, PAST_DOORWAY);
    return { ...advance(doorway, onwards, metres), kind: 'doorway' };
  });
}

/** For each of eight directions, the far end of the longest straight run; the longest first. */
function longestRuns(costs: CostMap, pose: Pose, radius: number): Spot[] {
  return Array.from({ length: SECTORS }, (_, sector) => {
    const rays = Array.from({ length: RAYS_PER_SECTOR }, (_, ray) => {
      const offset = (ray - (RAYS_PER_SECTOR - 1) / 2) / RAYS_PER_SECTOR;
      const heading = pose.yaw + radians((360 / SECTORS) * (sector + offset));
      const metres = runLength(costs, pose, heading, radius, RUN.most);
      return { heading, metres, score: metres * (1 - 0.2 * Math.abs(offset)) };
    });
    return rays.reduce((best, ray) => (ray.score > best.score ? ray : best));
  })
    .filter(({ metres }) => metres >= RUN.least)
    .sort((a, b) => b.metres - a.metres)
    .map(({ heading, metres }) => ({ ...advance(pose, heading, metres), kind: 'open' }));
}

/** The nearest patches by path of floor not yet seen during this task, each at its roomiest spot. */
function frontiers(terrain: Terrain, walk: Walk, tried: readonly Point[]): Spot[] {
  const { costs } = terrain;
  const found: Spot[] = [];
  const judged = new Uint8Array(costs.ground.length);
  for (const cell of walk.cells()) {
    if (terrain.hasSeen(cell) || judged[cell]) continue;
    const roomiest = unseenPatch(terrain, cell)?.reduce((best, other) =>
      costs.clearanceOf(other) > costs.clearanceOf(best) ? other : best,
    );
    const spot = cellCentre(costs.lattice, roomiest ?? cell);
    const isFrontier =
      roomiest !== undefined && tried.every((other) => distance(other, spot) > FRONTIER_RADIUS);
    if (isFrontier && found.push({ ...spot, kind: 'frontier' }) === MOST.frontiers) break;
    const edge = cellCentre(costs.lattice, cell);
    for (const near of cellsWithin(costs.lattice, edge, isFrontier ? 2.5 : 0.2)) judged[near] = 1;
  }
  return found;
}

/** The unseen floor that joins a cell, as soon as there is enough of it; null if there is not. */
function unseenPatch(terrain: Terrain, start: number): number[] | null {
  const { ground, lattice } = terrain.costs;
  const patch = new Set([start]);
  for (const cell of patch) {
    if (patch.size * lattice.resolution ** 2 >= FRONTIER_AREA) return [...patch];
    for (const next of [cell + 1, cell - 1, cell + lattice.width, cell - lattice.width]) {
      if ((ground[next] ?? SOLID) !== SOLID && !terrain.hasSeen(next)) patch.add(next);
    }
  }
  return null;
}
