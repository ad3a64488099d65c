import { distanceToPolygon, type Polygon } from '../geometry/polygon.ts';
import { advance, clamp, intoFrame, type Point, type Pose } from '../geometry/pose.ts';
import { RobotFault, type Body, type Scan, type Velocity, type Verdict } from './robot.ts';

export const STILL: Velocity = { forward: 0, turn: 0 };
/** For reversing, since few robots can see behind them, and for a laser with no reading at all. */
const CREEP = 0.15;

/** How long a base may go on with one command. The gate allows only what is safe for that long. */
export const COMMAND_LIFE = 0.5;
const MAX_SCAN_AGE = 1;
const GAP = 0.01;
const ZONE_STRIDE = 0.02;

/** What the gate must know to judge a command. */
export interface Circumstances {
  /** Whether a command sent now would reach the robot in good time. */
  linkIsPrompt: boolean;
  /** Whether a goal that was cancelled may still be driving the robot. */
  goalIsEnding: boolean;
  now: number;
  pose: Pose;
  body: Body;
  hasLaser: boolean;
  scan: Scan | null;
}

/** The last check on every command. It outlives connections, so Stop holds across a reconnect. */
export class SafetyGate {
  stopped: boolean;
  readonly #zones: () => readonly Polygon[];

  constructor(stopped: boolean, zones: () => readonly Polygon[]) {
    this.stopped = stopped;
    this.#zones = zones;
  }

  /** The part of a velocity that may be sent now. */
  admit(wanted: Velocity, circumstances: Circumstances): Verdict {
    const { pose, body, scan } = circumstances;
    const heldBy = this.#doubt(circumstances);
    if (heldBy) return { velocity: null, heldBy };
    if (!Number.isFinite(wanted.forward + wanted.turn)) return { velocity: STILL, heldBy: null };

    const sense = wanted.forward < 0 ? -1 : 1;
    const speed = Math.min(Math.abs(wanted.forward), sense < 0 ? CREEP : body.maxSpeed);
    const course = sense < 0 ? { ...pose, yaw: pose.yaw + Math.PI } : pose;
    const safeFor = (room: number): number => Math.max(0, (room - GAP) / COMMAND_LIFE);
    const byLaser = scan ? safeFor(roomAhead(scan, course, body.radius + GAP / 2)) : Infinity;
    const byZones = safeFor(this.#roomToZones(course, body.radius, speed * COMMAND_LIFE + GAP));
    const allowed = Math.min(speed, byLaser, byZones, scan?.isBlind ? CREEP : Infinity);
    return {
      velocity: {
        forward: sense * allowed,
        turn: clamp(wanted.turn, -body.maxTurnRate, body.maxTurnRate),
      },
      heldBy:
        allowed === speed
          ? null
          : allowed === byZones
            ? 'zone'
            : scan?.isBlind
              ? 'laser'
              : 'obstacle',
    };
  }

  /** Whether the robot's own stack may be sent to a goal, or left to go on to it. */
  admitGoal(goal: Point, circumstances: Circumstances): boolean {
    const isClear = (zone: Polygon): boolean =>
      distanceToPolygon(goal, zone) > circumstances.body.radius;
    return this.#doubt(circumstances) === null && this.#zones().every(isClear);
  }

  #doubt({ linkIsPrompt, goalIsEnding, now, hasLaser, scan }: Circumstances): Verdict['heldBy'] {
    if (this.stopped) throw new RobotFault('Stop is latched.');
    if (!linkIsPrompt) return 'link';
    if (goalIsEnding) return 'goal';
    return hasLaser && (!scan || now - scan.stamp > MAX_SCAN_AGE) ? 'laser' : null;
  }

  /** A robot that a zone was drawn over may still be driven out of it. */
  #roomToZones(course: Pose, radius: number, reach: number): number {
    let room = Infinity;
    for (const zone of this.#zones()) {
      const present = distanceToPolygon(course, zone);
      if (present === 0 || present > radius + reach) continue;
      for (let metres = 0; metres < Math.min(reach, room); metres += ZONE_STRIDE) {
        const next = advance(course, course.yaw, metres + ZONE_STRIDE);
        if (distanceToPolygon(next, zone) < Math.min(radius, present) - 1e-9) room = metres;
      }
    }
    return room;
  }
}

/** How far a disc can go straight on before it touches something in the scan. */
function roomAhead(scan: Scan, pose: Pose, radius: number): number {
  let room = Infinity;
  scan.ranges.forEach((range, beam) => {
    if (!(range < 2)) return;
    const angle = scan.pose.yaw + scan.firstAngle + beam * scan.angleStep;
    const { x, y } = intoFrame(pose, advance(scan.pose, angle, range));
    if (x > 0 && Math.abs(y) < radius) room = Math.min(room, x - Math.sqrt(radius ** 2 - y ** 2));
  });
  return room;
}
