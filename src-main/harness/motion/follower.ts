import type { CostMap } from '../../geometry/cost-map.ts';
import { pathLength, samplePath, simplifyPath, type Path } from '../../geometry/path.ts';
import { bearingTo, clamp, distance, type Point, type Pose } from '../../geometry/pose.ts';
import type { Door } from '../../memory/doors.ts';
import type { Body, Velocity } from '../../robot/robot.ts';
import { STILL } from '../../robot/safety-gate.ts';
import type { Ruling } from '../traffic/rules.ts';
import { DOOR_DISTANCE, firstDoorOn } from './closed-doors.ts';
import { GAIN, type Drive } from './drive.ts';
import { Legs } from './legs.ts';

const SPACING = 0.025;
const samplesIn = (metres: number): number => Math.round(metres / SPACING);

const ARRIVAL_TOLERANCE = { ahead: 0.006, beside: 0.04 };
const SLOWEST = 0.04;
/** Gentler than on the way, since a robot that overshoots its goal has to turn round for it. */
const FINAL_GAIN = 1.1;
const LOOKAHEAD = { least: 0.08, most: 0.5 };
/** The robot's own stack keeps further from walls than our paths do. */
const MAX_STRAY = { steered: 0.4, led: 1 };
/** Nav2's tolerance. A stack that ends this near, on a base that ignores our velocities, has arrived. */
const STACK_TOLERANCE = 0.3;
/** Seconds of asking to go forward, with no headway, before giving up. */
const STALL_PATIENCE = 5;
/** How far ahead a new obstacle can matter: the sensors map no further. */
const WATCHED = 6;
/** An obstacle that leaves the path with less room than this is worth a new plan. */
const WANTED_ROOM = 0.12;

export type Ending =
  | { reason: 'arrived' | 'outdated' | 'stalled' }
  /** `shut` is where the path is closed, and not merely narrowed. */
  | { reason: 'obstructed'; shut: Point | undefined; metresLeft: number }
  | { reason: 'door'; door: Door }
  | { reason: 'traffic'; ruling: Ruling }
  /** The robot's own stack did not get it there. */
  | { reason: 'failed'; why: string };

export interface Following {
  isOutdated?: () => boolean | Promise<boolean>;
  /** Whether to steer by velocities even if the robot has a stack of its own. */
  isExact?: boolean;
}

/**
 * Takes the robot along a path: by goals for its own stack where that can be trusted with them, and
 * otherwise by pure pursuit. It never leaves the path to get round something: it ends, and the
 * caller plans again.
 */
export async function follow(
  drive: Drive,
  path: Path,
  { isOutdated = () => false, isExact = false }: Following = {},
): Promise<Ending> {
  const { robot, surroundings, trace, traffic } = drive.context;
  const { terrain, radius } = surroundings;
  const points = [...samplePath(path, SPACING)];
  const needed = points.map((point) =>
    Math.min(terrain.costs.clearanceAt(point), radius + WANTED_ROOM),
  );
  const legs = robot.stack && !isExact ? new Legs(drive, robot.stack, points) : null;
  let reached = 0;
  let route = path;
  let checkedRevision = terrain.revision;
  let stalledFor = 0;

  try {
    for (;;) {
      if (!legs?.isUnderWay && hasArrived(robot.pose, points, reached)) {
        // The last command may still be carrying the robot on. Only where it comes to rest counts.
        await drive.tick(STILL);
        if (hasArrived(robot.pose, points, reached)) return { reason: 'arrived' };
      }
      const ahead = points.slice(reached, reached + samplesIn(WATCHED));
      const door = firstDoorOn(
        ahead.slice(0, samplesIn(DOOR_DISTANCE)),
        surroundings.doors.closed(),
      );
      if (door) return { reason: 'door', door };
      const ruling = traffic.check(route);
      if (ruling) return { reason: 'traffic', ruling };

      const before = { pose: robot.pose, time: drive.seconds };
      const lead = (await legs?.lead(reached)) ?? 'declined';
      if (typeof lead !== 'string') return { reason: 'failed', why: lead.failure };
      const isLed = lead === 'led';
      if (!isLed) await drive.tick(steer(robot.pose, ahead, terrain.costs, robot.body));

      const passed = nearestIndex(
        robot.pose,
        isLed ? ahead : ahead.slice(0, samplesIn(2 * LOOKAHEAD.most)),
      );
      reached += passed;
      if (passed > 0) {
        route = simplifyPath(points.slice(reached), 0.01);
        trace.show({ path: route });
      }
      const moved = distance(before.pose, robot.pose) + Math.abs(robot.pose.yaw - before.pose.yaw);
      stalledFor = isLed || moved > 0.002 ? 0 : stalledFor + drive.seconds - before.time;
      if (stalledFor > STALL_PATIENCE) {
        const willDo = robot.stack && distance(robot.pose, points.at(-1)!) < STACK_TOLERANCE;
        return { reason: willDo ? 'arrived' : 'stalled' };
      }
      const stray = distance(robot.pose, points[reached]!);
      if (isLed && stray > MAX_STRAY.led) {
        return { reason: 'failed', why: `${robot.stack ?? ''} left the planned path` };
      }
      if ((!isLed && stray > MAX_STRAY.steered) || (await isOutdated()))
        return { reason: 'outdated' };
      if (checkedRevision === terrain.revision) continue;
      checkedRevision = terrain.revision;
      const watched = points.slice(reached, reached + samplesIn(WATCHED));
      if (watched.some((point, i) => terrain.costs.clearanceAt(point) < needed[reached + i]!)) {
        const shut = watched.find((point) => terrain.costs.clearanceAt(point) < radius / 2);
        return { reason: 'obstructed', shut, metresLeft: pathLength(route) };
      }
    }
  } finally {
    if (!drive.context.signal.aborted) drive.halt();
  }
}

/** Close to the end, or level with it: turning back for a centimetre would gain nothing. */
function hasArrived(pose: Pose, points: Point[], reached: number): boolean {
  const end = points.at(-1)!;
  if (points.length - reached > samplesIn(0.2)) return false;
  const isLevel = Math.abs(bearingTo(pose, end)) > Math.PI / 4;
  return distance(pose, end) < ARRIVAL_TOLERANCE[isLevel ? 'beside' : 'ahead'];
}

/** Looks less far ahead where there is less room to cut corners. */
function steer(pose: Pose, ahead: Point[], costs: CostMap, body: Body): Velocity {
  const near = ahead.slice(0, samplesIn(LOOKAHEAD.most));
  const room = Math.min(...near.map((point) => costs.clearanceAt(point))) - body.radius;
  const lookahead = clamp(2 * room, LOOKAHEAD.least, LOOKAHEAD.most);
  const target = ahead[samplesIn(lookahead)] ?? ahead.at(-1)!;
  const error = bearingTo(pose, target);
  // Any further off than this, and driving while turning would swing wider than the room allows.
  const widestError = clamp(3 * room, 0.12, 0.7);
  const toEnd = Math.max(distance(pose, ahead.at(-1)!), (ahead.length - 1) * SPACING);
  const speed = clamp(
    Math.min(GAIN * distance(pose, target), FINAL_GAIN * toEnd),
    SLOWEST,
    body.maxSpeed,
  );
  return { forward: speed * Math.max(0, 1 - (error / widestError) ** 2), turn: GAIN * error };
}

function nearestIndex(pose: Point, points: Point[]): number {
  const distances = points.map((point) => distance(pose, point));
  return distances.lastIndexOf(Math.min(...distances));
}
