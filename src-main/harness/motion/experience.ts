import { cellAt, cellsWithin } from '../../geometry/grid.ts';
import { distanceToPath, pathLength, type Path } from '../../geometry/path.ts';
import { distance, type Point } from '../../geometry/pose.ts';
import type { Trouble } from '../../memory/routes.ts';
import type { TaskContext } from '../context.ts';
import { plan } from './plan.ts';

/** Metres of detour that one fresh failure is worth, and that any number of them are. */
const DETOUR = { each: 12, most: 60 };
/** A way round that has itself been driven to the end is worth this many times as much. */
const PROVEN = 2;
const ON_THE_WAY = 0.7;
const ROUTES_CONSIDERED = 5;

/**
 * A way round the spots where earlier journeys failed, if that is worth its length; otherwise the
 * path as it was. What the robot can see for itself today outranks what it remembers.
 */
export async function byExperience(
  context: TaskContext,
  path: Path,
  destination: Point,
): Promise<Path> {
  const { memory, floorId, surroundings } = context;
  const { terrain, radius } = surroundings;
  const unseen = memory.routes
    .troubles(floorId)
    .filter((spot) => !terrain.hasSeen(cellAt(terrain.known, spot)));
  const troublesOn = (way: Path): Trouble[] =>
    unseen.filter((spot) => distanceToPath(spot, way) < ON_THE_WAY);
  const weight = troublesOn(path).reduce((sum, spot) => sum + spot.weight, 0);
  if (weight === 0) return path;

  // Wide enough to close the passage that each lies in.
  const discs = unseen.map((spot) => ({
    spot,
    reach: terrain.costs.clearanceAt(spot) + ON_THE_WAY / 2,
  }));
  terrain.lay('avoided', (lattice) =>
    discs.flatMap(({ spot, reach }) => [...cellsWithin(lattice, spot, reach)]),
  );
  const round = await plan(context, terrain.costs, destination).finally(() =>
    terrain.lay('avoided', () => []),
  );
  const hasWorked = memory.routes
    .touching(floorId, destination, ROUTES_CONSIDERED)
    .some(({ arrived, points }) => arrived && troublesOn(points).length === 0);
  const allowance = Math.min(DETOUR.most, DETOUR.each * weight * (hasWorked ? PROVEN : 1));
  const getsThere = distance(round.at(-1)!, path.at(-1)!) < radius;
  return getsThere && pathLength(round) <= pathLength(path) + allowance ? round : path;
}

/** Remembers that a way failed at a spot, once for each task however often it is found so. */
export function noteTrouble(
  { memory, floorId, progress }: TaskContext,
  { x, y }: Point,
  cause: string,
): void {
  if (progress.troubles.some((spot) => distance(spot, { x, y }) < 2 * ON_THE_WAY)) return;
  progress.troubles.push({ x, y });
  memory.routes.noteTrouble(floorId, { x, y }, cause);
}
