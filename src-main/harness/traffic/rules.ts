import { distanceToPath, pathUpTo, samplePath, type Path } from '../../geometry/path.ts';
import { distance, headingTo, type Point, type Pose } from '../../geometry/pose.ts';

/** What a robot on a journey tells the others. */
export interface Intent {
  /** From where it is to where it is going now: its destination, or a spot to wait in. */
  route: Path;
  /** The journey that began first has the right of way. */
  since: number;
  givingWayTo: string | null;
  /** Robots that it has found no room to give way to. */
  cannotYieldTo: Set<string>;
  /** Tries in a row to give way that got nowhere. */
  failedYields: number;
  waitingFor: string | null;
}

export interface RoadUser {
  id: string;
  name: string;
  pose: Pose;
  radius: number;
  /** Null for a robot that is on no journey. */
  intent: Intent | null;
  /** Whether it has a task running, and so will move again without anybody's help. */
  isBusy: boolean;
}

export interface Ruling {
  must: 'wait' | 'give way';
  other: RoadUser;
}

/** Metres between bodies: passing one that stands, and keeping out of the lane of one that drives. */
const BERTH = { standing: 0.01, lane: 0.12 };
/** Metres of path that count for each purpose. */
const HORIZON = {
  stopping: 0.8,
  entering: 0.5,
  crossing: 3,
  meeting: 5,
  oncoming: 8,
  yielding: 1.3,
};
const SPACING = 0.1;

export const laneWidth = (a: RoadUser, b: RoadUser): number => a.radius + b.radius + BERTH.lane;

/** No two bodies can overlap, so one of the poses is of no use: two simulators may share a start. */
export const overlaps = (a: RoadUser, b: RoadUser): boolean =>
  distance(a.pose, b.pose) < a.radius + b.radius - 0.05;

/** What a robot that is about to drive along `route` must do about another, if anything. */
export function rule(me: RoadUser, route: Path, other: RoadUser): Ruling | null {
  if (distance(me.pose, other.pose) > HORIZON.oncoming) return null;
  const [mine, theirs] = [me.intent, other.intent];
  const lane = laneWidth(me, other);
  const wait = { must: 'wait', other } as const;
  const nears = (metres: number, there: Path, gap: number): boolean => {
    const least = Math.min(gap, distanceToPath(me.pose, there) - 0.02);
    return samplePath(pathUpTo(route, metres), SPACING).some(
      (point) => distanceToPath(point, there) < least,
    );
  };

  if (mine && theirs && mine.givingWayTo !== other.id) {
    if (theirs.givingWayTo === me.id)
      return nears(HORIZON.yielding, theirs.route, lane) ? wait : null;
    const isInTheirLane = distanceToPath(me.pose, pathUpTo(theirs.route, HORIZON.oncoming)) < lane;
    const isOncoming = comesAgainst(other.pose, theirs.route, route, lane);
    if (
      isInTheirLane &&
      isOncoming &&
      distance(me.pose, other.pose) < HORIZON.meeting &&
      shouldYield(me, other)
    ) {
      return { must: 'give way', other };
    }
    if (!isInTheirLane && (isOncoming || !hasRightOfWay(me, other))) {
      const theirLane = pathUpTo(theirs.route, isOncoming ? HORIZON.oncoming : HORIZON.crossing);
      if (nears(HORIZON.entering, theirLane, lane)) return wait;
    }
  }
  const isDriving = theirs && theirs.waitingFor === null && mine?.givingWayTo !== other.id;
  const gap = isDriving ? lane : me.radius + other.radius + BERTH.standing;
  return nears(HORIZON.stopping, [other.pose], gap) ? wait : null;
}

/** Whether a robot stands on our route, and is going the other way along it. */
function comesAgainst(spot: Point, theirs: Path, ours: Path, lane: number): boolean {
  const points = [...samplePath(pathUpTo(ours, HORIZON.oncoming), SPACING)];
  const gaps = points.map((point) => distance(point, spot));
  const at = gaps.indexOf(Math.min(...gaps));
  const ahead = pathUpTo(theirs, 0.6).at(-1)!;
  if (!(gaps[at]! < lane) || distance(spot, ahead) < 0.1) return false;
  return (
    Math.cos(
      headingTo(points[Math.max(0, at - 5)]!, points[Math.max(at, 1)] ?? spot) -
        headingTo(spot, ahead),
    ) < 0
  );
}

const hasRightOfWay = (me: RoadUser, other: RoadUser): boolean =>
  (me.intent?.since ?? Infinity) < (other.intent?.since ?? Infinity);

function shouldYield(me: RoadUser, other: RoadUser): boolean {
  if (me.intent?.cannotYieldTo.has(other.id)) return false;
  return !hasRightOfWay(me, other) || (other.intent?.cannotYieldTo.has(me.id) ?? false);
}
