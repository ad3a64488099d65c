import type { CostMap } from '../../geometry/cost-map.ts';
import { cellAt } from '../../geometry/grid.ts';
import { pathLength, pathUpTo, samplePath, type Path } from '../../geometry/path.ts';
import { distance, type Point } from '../../geometry/pose.ts';
import { Walk } from '../../perception/walk.ts';
import type { TaskContext } from '../context.ts';
import type { Destination } from '../progress.ts';
import { firstDoorOn } from './closed-doors.ts';
import { byExperience } from './experience.ts';
import { plan } from './plan.ts';

/** A robot that stands this near to a spot that it cannot stand on is at that spot. */
const NEAR_ENOUGH = 1;
/** A detour no longer than this is better than troubling somebody to open a door. */
const CHEAP_DETOUR = 2;
const LONG_DETOUR = 6;
/** How far short of an obstacle the robot stops to look at it. */
const LOOKING_DISTANCE = 0.8;
/** Square metres that a robot's centre can reach: more than inside any piece of furniture. */
const ROOM_AREA = 2.5;
const ROUTES_TRIED = 5;
const SPACING = 0.05;

export interface Way {
  path: Path;
  /** `obstacle`: to where the way is blocked, for a look. `short`: as near as the map allows. */
  leadsTo: 'destination' | 'obstacle' | 'short' | 'barred door';
  /** How far from the destination the robot can get, for all that is known now. */
  gap: number;
  /** Where an obstacle closes the way. */
  blockedAt?: Point;
}

/** The best way to a destination. It may cross closed doors, and robots that must be waited for. */
export async function chooseWay(context: TaskContext, destination: Destination): Promise<Way> {
  const { traffic } = context;
  traffic.planRound();
  const round = await wayPastDoors(context, destination);
  const standing = traffic.solid;
  if (standing.length === 0) return round;

  traffic.planRound(() => false);
  const through = await wayPastDoors(context, destination);
  const isShutOff = round.gap > Math.max(NEAR_ENOUGH, through.gap + NEAR_ENOUGH / 2);
  // A robot with a task will soon move on, which is quicker than a long way round it.
  const isWorthWaiting =
    standing.every(({ isBusy }) => isBusy) &&
    pathLength(round.path) > pathLength(through.path) + LONG_DETOUR;
  if (isShutOff || isWorthWaiting) return through;
  traffic.planRound();
  return round;
}

async function wayPastDoors(context: TaskContext, destination: Destination): Promise<Way> {
  const { surroundings, progress } = context;
  const { doors } = surroundings;
  doors.bar(progress.barredDoors);
  const way = await wayOverTerrain(context, destination);
  if (way.gap > surroundings.radius && (await isShutOut(context, destination, way))) {
    return { ...way, leadsTo: 'barred door' };
  }
  const door = firstDoorOn(samplePath(way.path, SPACING), doors.closed());
  if (!door) return way;

  doors.bar([...progress.barredDoors, door.id]);
  const round = await plan(context, surroundings.terrain.costs, destination);
  const isCheap = pathLength(round) <= pathLength(way.path) + CHEAP_DETOUR;
  if (isCheap && gapAfter(round, destination) <= way.gap + SPACING) return { ...way, path: round };
  doors.bar(progress.barredDoors);
  return way;
}

/** Whether the robot would get nearer if the doors that nobody will open were open. */
async function isShutOut(
  context: TaskContext,
  destination: Destination,
  way: Way,
): Promise<boolean> {
  const { surroundings, progress } = context;
  if (progress.barredDoors.length === 0) return false;
  surroundings.doors.bar([]);
  const through = await plan(context, surroundings.terrain.costs, destination);
  surroundings.doors.bar(progress.barredDoors);
  return gapAfter(through, destination) < way.gap - surroundings.radius;
}

async function wayOverTerrain(context: TaskContext, destination: Destination): Promise<Way> {
  const { terrain, radius } = context.surroundings;
  let path = await plan(context, terrain.costs, destination);

  if (!terrain.hasPublishedMap && gapAfter(path, destination) > NEAR_ENOUGH) {
    const routes = context.memory.routes.touching(context.floorId, destination, ROUTES_TRIED);
    for (const { points } of routes) {
      const isOnOneFloor = points.every(({ floor }) => floor === points[0]!.floor);
      if (isOnOneFloor) terrain.reopen(points, radius + terrain.known.resolution);
    }
    path = await plan(context, terrain.costs, destination);
  }
  const gap = gapAfter(path, destination);

  const isWalledOff =
    gap > radius && liesInAnotherRoom(terrain.costs, destination, path.at(-1)!, radius);

  if (terrain.hasPublishedMap && gap > radius) {
    const bare = await terrain.unobstructedCosts();
    const ideal = await plan(context, bare, destination);
    const ends = [path.at(-1)!, ideal.at(-1)!] as const;
    // Furniture on the spot itself only moves it a little; a blocked way leaves us behind a wall.
    const isBehindObstacle = isWalledOff && distance(...ends) > radius;
    if (isBehindObstacle || distance(...ends) > 1.5 * NEAR_ENOUGH || bare.crossesSolid(...ends)) {
      const clear = clearLength(ideal, terrain.costs, radius);
      const blockedAt = pathUpTo(ideal, clear + radius).at(-1)!;
      return {
        path: pathUpTo(ideal, clear - LOOKING_DISTANCE),
        leadsTo: 'obstacle',
        gap,
        blockedAt,
      };
    }
  }
  const willDo = destination.nearestWillDo || (gap <= NEAR_ENOUGH && !isWalledOff);
  if (!willDo) return { path, leadsTo: 'short', gap };
  return { path: await byExperience(context, path, destination), leadsTo: 'destination', gap };
}

/** Whether a spot has a room's worth of floor that cannot be reached from `near`, as the inside of a sofa has not. */
function liesInAnotherRoom(costs: CostMap, spot: Point, near: Point, radius: number): boolean {
  const nearCell = cellAt(costs.lattice, near);
  let area = 0;
  for (const cell of new Walk(costs, spot, radius).cells(3 * NEAR_ENOUGH)) {
    if (cell === nearCell) return false;
    area += costs.lattice.resolution ** 2;
  }
  return area > ROOM_AREA;
}

/** How far along a path there is room for the robot. A cramped start does not count against it. */
export function clearLength(path: Path, costs: CostMap, radius: number): number {
  const least = Math.min(radius, costs.clearanceAt(path[0]!));
  let metres = 0;
  let previous = path[0]!;
  for (const point of samplePath(path, SPACING / 2)) {
    if (costs.clearanceAt(point) < least) break;
    metres += distance(previous, point);
    previous = point;
  }
  return metres;
}

const gapAfter = (path: Path, destination: Point): number => distance(path.at(-1)!, destination);
