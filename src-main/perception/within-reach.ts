import type { CostMap } from '../geometry/cost-map.ts';
import { cellCentre, cellsWithin } from '../geometry/grid.ts';
import { between, distance, type Point } from '../geometry/pose.ts';
import { STRIDE, stridesFrom } from '../geometry/strides.ts';

/** Metres from a thing's surface at which the robot is at it. */
const REACH = 0.97;
/** The last of the way to a surface crosses the thing's own cells. */
const SKIN = 0.15;
const STOPPING_ERROR = 0.08;
const STANDING_MARGIN = 0.04;
const UNSEEN_COST = 0.3;
/** A way more than so many times the straight line, and so many metres, is not searched for. */
const ROUNDABOUT = { times: 2, metres: 8 };

/** The nearest point of a surface with nothing between it and a spot, if one is within `reach`. */
export const touchedFrom = (
  costs: CostMap,
  spot: Point,
  surface: readonly Point[],
  reach = REACH,
): Point | undefined =>
  surface
    .filter((point) => distance(spot, point) <= reach)
    .sort((a, b) => distance(spot, a) - distance(spot, b))
    .find((point) => {
      const share = Math.max(0, 1 - SKIN / distance(spot, point));
      return !costs.crossesSolid(spot, between(spot, point, share));
    });

/** Whether a robot that has stopped is at a surface. It stops a little off the spot that it made for. */
export const isAtSurface = (costs: CostMap, spot: Point, surface: readonly Point[]): boolean =>
  touchedFrom(costs, spot, surface, REACH + STOPPING_ERROR) !== undefined;

/** The first spot that the robot would come to which is within reach of every surface; null if none is. */
export function nearestWithinReach(
  costs: CostMap,
  radius: number,
  from: Point,
  surfaces: readonly (readonly Point[])[],
  isAllowed: (spot: Point) => boolean = () => true,
): Point | null {
  if (surfaces.length === 0 || surfaces.some(({ length }) => length === 0)) return null;
  const gap = (spot: Point, surface: readonly Point[]): number =>
    surface.reduce((least, point) => Math.min(least, distance(spot, point)), Infinity) - REACH;
  const beyondReach = (spot: Point): number =>
    surfaces.reduce((most, surface) => Math.max(most, gap(spot, surface)), -Infinity);
  const left = (spot: Point): number => Math.max(0, beyondReach(spot));
  const longest = ROUNDABOUT.times * left(from) + ROUNDABOUT.metres;
  const willDo = (spot: Point): boolean =>
    costs.clearanceAt(spot) >= radius + STANDING_MARGIN &&
    isAllowed(spot) &&
    surfaces.every((surface) => touchedFrom(costs, spot, surface));
  const first = stridesFrom(costs, radius, from, {
    leadsOn: (spot) => spot.walked + left(spot) < longest,
    left,
    unseenCost: UNSEEN_COST,
  }).find(willDo);
  if (!first) return null;
  if (first.walked === 0) return { x: from.x, y: from.y };
  // The last stride may have gone well inside.
  return [...cellsWithin(costs.lattice, first, STRIDE)]
    .map((cell) => cellCentre(costs.lattice, cell))
    .filter(willDo)
    .reduce((best, spot) => (beyondReach(spot) > beyondReach(best) ? spot : best), {
      x: first.x,
      y: first.y,
    });
}
