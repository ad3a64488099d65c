import { distance, distanceToSegment, headingTo, type Point } from '../../geometry/pose.ts';
import type { Goal, GoalOutcome } from '../../robot/robot.ts';
import { STILL } from '../../robot/safety-gate.ts';
import type { RoadUser } from '../traffic/rules.ts';
import { metres } from '../wording.ts';
import { DOOR_DISTANCE, firstDoorOn } from './closed-doors.ts';
import type { Drive } from './drive.ts';
import { zoneAt } from './keep-out.ts';

/** A goal outlives the console, so the longest leg is also how far a robot can go on without it. */
const LEG = { least: 0.7, most: 3 };
/** How far the path may bow from a leg. Straight and in sight, a leg leaves the stack one way to take. */
const BOW = 0.3;
/** The next leg is sent this far before the end of the last, so that the robot does not stop between. */
const HANDOVER = 1.2;
/** The robot's own stack knows nothing of keep-out zones, so it is not trusted this near to one. */
const ZONE_BERTH = 1.3;
/** Nor this near to another robot, which its costmap keeps further from than two robots need to pass. */
const ROBOT_BERTH = 0.6;
/** Nav2's goal tolerance and its planner's together. Success from further off is not believed. */
const BELIEVED_WITHIN = 0.8;
/** Seconds with no headway: for a goal to be accepted, and for recoveries to work. */
const PATIENCE = { acceptance: 6, headway: 40 };
const STRIDE = 4;

interface Leg {
  goal: Goal;
  /** The index of its end on the path. */
  end: number;
}

/** Has the robot's own navigation stack follow a path, by sending it one short goal after another. */
export class Legs {
  readonly #drive: Drive;
  readonly #stack: string;
  readonly #points: readonly Point[];
  #leg: Leg | null = null;
  /** The end of the last leg that the stack finished. Another to the same spot would gain nothing. */
  #finished = -1;
  #headway = { reached: -1, seconds: 0, wallMs: 0 };

  constructor(drive: Drive, stack: string, points: readonly Point[]) {
    this.#drive = drive;
    this.#stack = stack;
    this.#points = points;
  }

  get isUnderWay(): boolean {
    return this.#leg !== null;
  }

  /** Lets one tick pass under a goal, unless this stretch is better steered by the caller. */
  async lead(reached: number): Promise<'led' | 'declined' | { failure: string }> {
    const drive = this.#drive;
    const failure = this.#review(reached);
    if (failure) return { failure };
    if (this.#leg && this.#needsSteering(reached, this.#leg.end)) this.#leg = null;

    const left = this.#leg && distance(drive.context.robot.pose, this.#points[this.#leg.end]!);
    const end = left === null || left < HANDOVER ? this.#endOfLegFrom(reached) : null;
    const last = this.#leg?.end ?? this.#finished;
    if (end !== null && (last < 0 || this.#gains(last, end))) {
      const spot = this.#points[end]!;
      const yaw = headingTo(this.#points[Math.max(reached, end - 2 * STRIDE)]!, spot);
      const goal = await drive.goTo({ ...spot, yaw });
      this.#leg = goal && { goal, end };
      this.#noteHeadway(reached);
      if (!goal) {
        await drive.tick(STILL);
        return 'led';
      }
    }
    if (!this.#leg) return 'declined';
    if (!(await drive.tickTowards(this.#points[this.#leg.end]!))) this.#leg = null;
    return 'led';
  }

  #gains(last: number, end: number): boolean {
    const isFinal = end === this.#points.length - 1;
    return (
      end > last && (isFinal || distance(this.#points[last]!, this.#points[end]!) >= LEG.least)
    );
  }

  /** Why the leg under way has failed, if it has. The pose decides, and never the stack's word alone. */
  #review(reached: number): string | null {
    if (!this.#leg) return null;
    const { goal, end } = this.#leg;
    if (goal.outcome ?? goal.isWithdrawn) {
      const away = distance(this.#drive.context.robot.pose, this.#points[end]!);
      this.#leg = null;
      if (goal.isWithdrawn || !goal.outcome) return null;
      this.#finished = end;
      const claimsNoFault =
        goal.outcome.status === 'succeeded' || goal.outcome.status === 'unknown';
      return claimsNoFault && away <= BELIEVED_WITHIN ? null : this.#explain(goal.outcome, away);
    }
    if (reached > this.#headway.reached + STRIDE) this.#noteHeadway(reached);
    // Acceptance takes wall time, however fast a simulator's clock runs.
    const seconds = this.#drive.seconds - this.#headway.seconds;
    const waited = Math.min(seconds, (performance.now() - this.#headway.wallMs) / 1000);
    if (goal.isAccepted ? seconds < PATIENCE.headway : waited < PATIENCE.acceptance) return null;
    return goal.isAccepted
      ? `${this.#stack} made no headway for ${PATIENCE.headway} s`
      : `${this.#stack} did not accept the goal (is it running?)`;
  }

  #noteHeadway(reached: number): void {
    this.#headway = { reached, seconds: this.#drive.seconds, wallMs: performance.now() };
  }

  #explain({ status, reason }: GoalOutcome, away: number): string {
    const what = {
      succeeded: `reported success ${metres(away)} short of its goal`,
      unknown: `ended its goal ${metres(away)} short, without saying how`,
      cancelled: 'had its goal cancelled or replaced by somebody else',
      failed: 'gave up',
    }[status];
    return `${this.#stack} ${what}${reason && status !== 'succeeded' ? `: "${reason}"` : ''}`;
  }

  /** The furthest point that makes a good leg, or null if there is none. */
  #endOfLegFrom(reached: number): number | null {
    const { robot, surroundings } = this.#drive.context;
    const points = this.#points;
    const start = robot.pose;
    const doors = surroundings.doors.closed();
    const ends: number[] = [];
    for (let i = reached; i < points.length - 1;) {
      i = Math.min(i + STRIDE, points.length - 1);
      const spot = points[i]!;
      if (firstDoorOn([spot], doors)) {
        while (ends.length > 0 && distance(points[ends.at(-1)!]!, spot) < DOOR_DISTANCE) ends.pop();
        break;
      }
      const isStraight = ends.every(
        (earlier) =>
          distanceToSegment(points[earlier]!, start, spot) <
          BOW + distance(start, points[reached]!),
      );
      const isInSight = !surroundings.terrain.costs.crossesSolid(start, spot);
      if (
        distance(start, spot) > LEG.most ||
        !isStraight ||
        !isInSight ||
        this.#needsSteering(i, i)
      )
        break;
      ends.push(i);
    }
    const end = ends.at(-1);
    const isWorthIt = end !== undefined && distance(start, points[end]!) >= LEG.least;
    return isWorthIt && !this.#needsSteering(reached, reached) ? end : null;
  }

  #needsSteering(first: number, last: number): boolean {
    const { context } = this.#drive;
    for (let i = last; i >= first; i -= STRIDE) {
      const spot = this.#points[i]!;
      const { radius } = context.robot.body;
      const isBeside = (other: RoadUser): boolean =>
        distance(spot, other.pose) < ROBOT_BERTH + radius + other.radius;
      if (zoneAt(context, spot, ZONE_BERTH + radius) ?? context.traffic.others.some(isBeside))
        return true;
    }
    return false;
  }
}
