import { advance, clamp, intoFrame, type Pose } from '../geometry/pose.ts';
import { RobotFault, type Scan, type Velocity } from './robot.ts';

export const STILL: Velocity = { forward: 0, turn: 0 };
export const MAX_SPEED = 0.5;
export const MAX_TURN_RATE = 1.2;

/** How long a base may go on with one command. The gate allows only what is safe for that long. */
export const COMMAND_LIFE = 0.5;
const MAX_SCAN_AGE = 1;
const GAP = 0.01;

/** What the gate must know to judge a command. */
export interface Circumstances {
  linkIsFresh: boolean;
  now: number;
  pose: Pose;
  radius: number;
  hasLaser: boolean;
  scan: Scan | null;
}

/** The last check on every command. It outlives connections, so Stop holds across a reconnect. */
export class SafetyGate {
  stopped: boolean;

  constructor(stopped: boolean) {
    this.stopped = stopped;
  }

  /** The part of a velocity that may be sent now; null while the link or the laser is too far behind to say. */
  admit(wanted: Velocity, circumstances: Circumstances): Velocity | null {
    const { linkIsFresh, now, pose, radius, hasLaser, scan } = circumstances;
    if (this.stopped) throw new RobotFault('Stop is latched.');
    if (!linkIsFresh || (hasLaser && (!scan || now - scan.stamp > MAX_SCAN_AGE))) return null;
    if (!Number.isFinite(wanted.forward + wanted.turn)) return STILL;
    const room = scan ? roomAhead(scan, pose, radius + GAP / 2) : Infinity;
    return {
      forward: clamp(Math.min(wanted.forward, (room - GAP) / COMMAND_LIFE), 0, MAX_SPEED),
      turn: clamp(wanted.turn, -MAX_TURN_RATE, MAX_TURN_RATE),
    };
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
