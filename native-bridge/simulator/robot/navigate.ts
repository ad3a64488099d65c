import { pathLength, pathUpTo, type Path } from '../../../src-main/geometry/path.ts';
import {
  bearingTo,
  clamp,
  distance,
  distanceToSegment,
  nearestOnSegment,
  wrapAngle,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { rateToCover, STILL, withinLimits, type Velocity } from './drive.ts';
import type { Step } from './pilot.ts';
import type { PlanningFailure, RoutePlanner } from './route-planner.ts';
import type { Simulation } from './simulation.ts';
import { ticksIn } from './time.ts';

/** How near to its goal the robot stops. */
export interface Tolerance {
  metres: number;
  radians: number;
}

export const TIGHT: Tolerance = { metres: 0.02, radians: 0.001 };
/** Nav2's default. */
export const LOOSE: Tolerance = { metres: 0.25, radians: 0.25 };

const SAFETY_GAP = 0.002;
const MIN_LOOKAHEAD = 0.05;
const MAX_LOOKAHEAD = 0.4;
/** The robot slows as its bearing to the path grows, and beyond this turns on the spot. */
const MAX_DRIVING_BEARING = 0.5;
/** A doorway shut ahead is noticed, and a blocked way tried again, after this long. */
const REPLAN_TICKS = ticksIn(1);
const MAX_RECOVERIES = 3;
/** A robot that gains less than this on its path in this long is stuck. */
const PROGRESS = { metres: 0.05, ticks: ticksIn(5) };

export interface NavigationProgress {
  metresLeft: number;
  recoveries: number;
}

export type NavigationEnding = 'done' | 'no_progress' | PlanningFailure;

/** Plans a way to a pose and follows it without touching anything. */
export async function* navigate(
  simulation: Simulation,
  planner: RoutePlanner,
  goal: Pose,
  tolerance: Tolerance,
): AsyncGenerator<Step<NavigationProgress>, NavigationEnding, void> {
  let recoveries = 0;
  let metresLeft = distance(simulation.pose, goal);
  const step = (velocity: Velocity) => ({ velocity, progress: { metresLeft, recoveries } });

  function* follow(path: Path) {
    let ahead = path;
    let leftAtCheck = pathLength(path);
    for (let ticks = 1; distance(simulation.pose, path.at(-1)!) > tolerance.metres; ticks++) {
      if (ticks % REPLAN_TICKS === 0 && planner.isStale) return 'stale';
      ahead = remainder(ahead, simulation.pose);
      metresLeft = pathLength(ahead);
      if (ticks % PROGRESS.ticks === 0) {
        if (leftAtCheck - metresLeft < PROGRESS.metres) return 'no_progress';
        leftAtCheck = metresLeft;
      }
      const velocity = pursue(simulation, ahead);
      if (!velocity) return 'no_progress';
      yield step(velocity);
    }
    return 'arrived';
  }

  while (true) {
    const plan = await planner.plan(goal);
    const outcome = typeof plan === 'string' ? plan : yield* follow(plan);
    if (outcome === 'arrived') break;
    if (outcome === 'stale') continue;
    const mayClear =
      outcome === 'no_progress' ||
      (outcome === 'no_path' && simulation.doors.some(({ state }) => state === 'moving'));
    if (!mayClear || recoveries === MAX_RECOVERIES) return outcome;
    recoveries++;
    for (let tick = 0; tick < REPLAN_TICKS; tick++) yield step(STILL);
  }

  metresLeft = 0;
  const turnLeft = () => wrapAngle(goal.yaw - simulation.pose.yaw);
  while (Math.abs(turnLeft()) > tolerance.radians) yield step(turnBy(simulation, turnLeft()));
  return 'done';
}

/** The part of a path that is still ahead of the robot. */
function remainder(path: Path, robot: Point): Path {
  const offLeg = (leg: number) => distanceToSegment(robot, path[leg]!, path[leg + 1]!);
  let leg = 0;
  while (leg + 2 < path.length && offLeg(leg + 1) <= offLeg(leg)) leg++;
  return [nearestOnSegment(robot, path[leg]!, path[leg + 1]!), ...path.slice(leg + 1)];
}

const turnBy = ({ acceleration }: Simulation, angle: number): Velocity => ({
  linear: 0,
  angular: rateToCover(angle, 1, acceleration.angular),
});

/** Steers for a point ahead on the path: nearer in a tight spot, where a cut corner would touch. */
function pursue(simulation: Simulation, path: Path): Velocity | undefined {
  const { pose, scene, acceleration } = simulation;
  const spare = scene.clearance(pose, BODY.radius + MAX_LOOKAHEAD) - BODY.radius;
  const target = pathUpTo(path, clamp(1.5 * spare, MIN_LOOKAHEAD, MAX_LOOKAHEAD)).at(-1)!;
  const bearing = bearingTo(pose, target);
  const pace = Math.min(BODY.maxSpeed, rateToCover(distance(pose, target), 2, acceleration.linear));
  const velocity = withinLimits({
    linear: pace * Math.max(0, 1 - Math.abs(bearing) / MAX_DRIVING_BEARING),
    angular: rateToCover(bearing, 2, acceleration.angular),
  });
  const mustWait = simulation.wouldCrowdAnother(velocity);
  if (!mustWait && simulation.hasRoomFor(velocity, SAFETY_GAP)) return velocity;
  // Braking is the one way ahead that is known to be clear.
  if (simulation.isRolling) return STILL;
  return mustWait || Math.abs(bearing) > TIGHT.radians ? turnBy(simulation, bearing) : undefined;
}
