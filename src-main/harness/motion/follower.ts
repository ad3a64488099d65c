import type { Door } from '../../api/records.ts';
import type { CostMap } from '../../geometry/cost-map.ts';
import { samplePath, simplifyPath, type Path } from '../../geometry/path.ts';
import {
  bearingTo,
  clamp,
  distance,
  distanceToSegment,
  type Point,
  type Pose,
} from '../../geometry/pose.ts';
import type { Velocity } from '../../robot/robot.ts';
import { MAX_SPEED, STILL } from '../../robot/safety-gate.ts';
import { GAIN, type Drive } from './drive.ts';

const SPACING = 0.025;
const samplesIn = (metres: number): number => Math.round(metres / SPACING);

const ARRIVAL_TOLERANCE = 0.02;
const SLOWEST = 0.04;
/** Gentler than on the way, since a robot that overshoots its goal has to turn round for it. */
const FINAL_GAIN = 1.1;
const LOOKAHEAD = { least: 0.08, most: 0.5 };
const MAX_STRAY = 0.4;
/** Seconds of asking to go forward, with no headway, before giving up. */
const STALL_PATIENCE = 5;
/** How far ahead a new obstacle can matter: the sensors map no further. */
const WATCHED = 6;
/** An obstacle that leaves the path with less room than this is worth a new plan. */
const WANTED_ROOM = 0.12;
/** The robot waits this far from a closed door, clear of its swing. */
const DOOR_DISTANCE = 1;

export type Ending =
  { reason: 'arrived' | 'obstructed' | 'outdated' | 'stalled' } | { reason: 'door'; door: Door };

/**
 * Steers along a path by pure pursuit, looking less far ahead where there is less room to cut
 * corners. It never leaves the path to get round something: it ends, and the caller plans again.
 */
export async function follow(
  drive: Drive,
  path: Path,
  isOutdated: () => boolean = () => false,
): Promise<Ending> {
  const { robot, surroundings, trace } = drive.context;
  const { terrain, radius } = surroundings;
  const points = [...samplePath(path, SPACING)];
  const needed = points.map((point) =>
    Math.min(terrain.costs.clearanceAt(point), radius + WANTED_ROOM),
  );
  let reached = 0;
  let checkedRevision = terrain.revision;
  let stalledFor = 0;

  try {
    for (;;) {
      if (hasArrived(robot.pose, points, reached)) {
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

      const velocity = steer(robot.pose, ahead, terrain.costs, robot.body.radius);
      const before = { pose: robot.pose, time: drive.seconds };
      await drive.tick(velocity);

      const passed = nearestIndex(robot.pose, ahead.slice(0, samplesIn(2 * LOOKAHEAD.most)));
      reached += passed;
      if (passed > 0) trace.show({ path: simplifyPath(points.slice(reached), 0.01) });
      const moved = distance(before.pose, robot.pose) + Math.abs(robot.pose.yaw - before.pose.yaw);
      stalledFor = moved > 0.002 ? 0 : stalledFor + drive.seconds - before.time;
      if (stalledFor > STALL_PATIENCE) return { reason: 'stalled' };
      if (distance(robot.pose, points[reached]!) > MAX_STRAY || isOutdated()) {
        return { reason: 'outdated' };
      }
      if (checkedRevision === terrain.revision) continue;
      checkedRevision = terrain.revision;
      const watched = points.slice(reached, reached + samplesIn(WATCHED));
      if (watched.some((point, i) => terrain.costs.clearanceAt(point) < needed[reached + i]!)) {
        return { reason: 'obstructed' };
      }
    }
  } finally {
    if (!drive.context.signal.aborted) drive.halt();
  }
}

export function firstDoorOn(points: Iterable<Point>, doors: readonly Door[]): Door | undefined {
  if (doors.length === 0) return undefined;
  for (const point of points) {
    const door = doors.find(({ from, to }) => distanceToSegment(point, from, to) < 0.15);
    if (door) return door;
  }
  return undefined;
}

/** Close to the end, or level with it: turning back for a centimetre would gain nothing. */
function hasArrived(pose: Pose, points: Point[], reached: number): boolean {
  const end = points.at(-1)!;
  if (points.length - reached > samplesIn(0.2)) return false;
  const isLevel = Math.abs(bearingTo(pose, end)) > Math.PI / 4;
  return distance(pose, end) < (isLevel ? 2 : 1) * ARRIVAL_TOLERANCE;
}

function steer(pose: Pose, ahead: Point[], costs: CostMap, bodyRadius: number): Velocity {
  const near = ahead.slice(0, samplesIn(LOOKAHEAD.most));
  const room = Math.min(...near.map((point) => costs.clearanceAt(point))) - bodyRadius;
  const lookahead = clamp(2 * room, LOOKAHEAD.least, LOOKAHEAD.most);
  const target = ahead[samplesIn(lookahead)] ?? ahead.at(-1)!;
  const error = bearingTo(pose, target);
  // Any further off than this, and driving while turning would swing wider than the room allows.
  const widestError = clamp(3 * room, 0.12, 0.7);
  const toEnd = Math.max(distance(pose, ahead.at(-1)!), (ahead.length - 1) * SPACING);
  const speed = clamp(
    Math.min(GAIN * distance(pose, target), FINAL_GAIN * toEnd),
    SLOWEST,
    MAX_SPEED,
  );
  return { forward: speed * Math.max(0, 1 - (error / widestError) ** 2), turn: GAIN * error };
}

function nearestIndex(pose: Point, points: Point[]): number {
  const distances = points.map((point) => distance(pose, point));
  return distances.lastIndexOf(Math.min(...distances));
}
