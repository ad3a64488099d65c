import { OPEN, type CostMap } from '../geometry/cost-map.ts';
import { cellCentre, cellsWithin } from '../geometry/grid.ts';
import { samplePath } from '../geometry/path.ts';
import { clamp, distance, headingTo, type Point, type Pose } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import type { Viewpoint } from '../robot/robot.ts';

/** Something to stand in front of. */
export interface Target extends Point {
  /** Where it was seen from, and so a spot that a robot can reach. */
  seenFrom: Point;
  /** How near the robot can come and still have it in the picture. */
  viewingDistance: number;
}

const VIEWING_DISTANCE = { least: 0.65, most: 0.9 };
/** How far from the floor in front of a target to look for room to stand. */
const SEARCH_RADIUS = 1.4;
/** The way from where the target was seen may be this much longer than the straight line. */
const DETOUR = 4;
const FOOT_SPACING = 0.3;
const GOOD_ENOUGH = 0.3;
const STANDING_MARGIN = 0.04;
const STAND_OFF = 0.25;
/** In metres of distance from the target that each fault is worth. */
const PENALTY = { unreached: 0.8, unseen: 0.5, perMetreCramped: 0.8 };

export function targetAt(point: Vector, { transform, intrinsics }: Viewpoint): Target {
  const eye = transform.translation;
  const toFit = (Math.abs(eye.z - point.z) * intrinsics.fy) / (intrinsics.height / 2) + 0.2;
  return {
    x: point.x,
    y: point.y,
    seenFrom: { x: eye.x, y: eye.y },
    viewingDistance: clamp(toFit, VIEWING_DISTANCE.least, VIEWING_DISTANCE.most),
  };
}

/**
 * Where to stand to face a target. Every spot tried has a clear line to floor on the line
 * of sight, so none is behind a wall. Wanting room around the robot puts it squarely in front.
 */
export function standingPose(costs: CostMap, target: Target, radius: number): Pose {
  const reached = reachedFrom(costs, target, radius);
  // The first floor on the line of sight may be a pocket, as between a table and its chairs.
  const feet = samplePath([target, target.seenFrom], costs.lattice.resolution).filter(
    (point) => costs.clearanceAt(point) > 0,
  );
  let best: Spot = {
    ...target.seenFrom,
    fault: distance(target, target.seenFrom) + PENALTY.unreached,
  };
  let lastFoot: Point | undefined;
  for (const foot of feet) {
    if (
      distance(foot, target) - target.viewingDistance - SEARCH_RADIUS > best.fault ||
      best.fault < GOOD_ENOUGH
    )
      break;
    if (lastFoot && distance(foot, lastFoot) < FOOT_SPACING) continue;
    lastFoot = foot;
    best =
      spotsAround(costs, foot, target, radius, reached).find(
        (spot) => spot.fault < best.fault && !costs.crossesSolid(spot, foot),
      ) ?? best;
  }
  return { x: best.x, y: best.y, yaw: headingTo(best, target) };
}

type Spot = Point & { fault: number };

/** Best first. */
function spotsAround(
  costs: CostMap,
  foot: Point,
  target: Target,
  radius: number,
  reached: Set<number>,
): Spot[] {
  return [...cellsWithin(costs.lattice, foot, SEARCH_RADIUS)]
    .filter((cell) => costs.clearanceOf(cell) >= radius + STANDING_MARGIN)
    .map((cell) => {
      const spot = cellCentre(costs.lattice, cell);
      const cramped = Math.max(0, target.viewingDistance - costs.clearanceOf(cell));
      const fault =
        Math.abs(distance(spot, target) - target.viewingDistance) +
        PENALTY.perMetreCramped * cramped +
        (reached.has(cell) ? 0 : PENALTY.unreached) +
        (costs.ground[cell] === OPEN ? 0 : PENALTY.unseen);
      return { ...spot, fault };
    })
    .sort((a, b) => a.fault - b.fault);
}

/** The first floor with room for the robot, coming back from something along the line of sight. */
export function floorBefore(costs: CostMap, thing: Point, eye: Point, radius: number): Point {
  const hasRoom = (point: Point): boolean =>
    distance(point, thing) >= radius + STAND_OFF &&
    costs.clearanceAt(point) >= radius + STAND_OFF / 2;
  return samplePath([thing, eye], costs.lattice.resolution / 2).find(hasRoom) ?? eye;
}

/** The cells that the robot can get to from where it saw the target, without a long way round. */
function reachedFrom(costs: CostMap, target: Target, radius: number): Set<number> {
  const { lattice } = costs;
  const longest = distance(target.seenFrom, target) + DETOUR;
  const reached = new Set(cellsWithin(lattice, target.seenFrom, radius));
  for (const cell of reached) {
    const spot = cellCentre(lattice, cell);
    if (distance(spot, target.seenFrom) + distance(spot, target) > longest) continue;
    for (const next of costs.neighboursWithRoom(cell, radius)) reached.add(next);
  }
  return reached;
}
