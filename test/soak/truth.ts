import { distance, wrapAngle } from '../../src-main/geometry/pose.ts';

/** How far docs/safety.md lets a robot go on: 1.2 s of velocities, and for a stack one leg more. */
const COASTING_METRES = { base: 1.5, stack: 4.5 };
/** A turn counts as the way that the rim goes. */
const RIM = 0.2;
const JITTER = 1e-6;
/** In the simulator's seconds. */
const REST = 1;

/** Judges motion by what the simulator says of its robot, and never by what the console does. */
export class Truth {
  pose = undefined;
  /** The way that it has gone in all. */
  metres = 0;
  /** The most that it has gone on after losing its leave. */
  longestCoast = 0;
  breach: string | null = null;
  /** The simulator's seconds since it last moved. */
  stillFor = 0;
  readonly #coasting: number;
  #time = 0;
  #ban: { why: string; from: number; allowance: number } | null;

  constructor(robot: string) {
    this.#coasting = robot === 'base' ? COASTING_METRES.base : COASTING_METRES.stack;
    this.#ban = { why: 'it has had no task', from: 0, allowance: 0 };
  }

  get isAtRest(): boolean {
    return this.stillFor >= REST;
  }

  see({ time, ...pose }) {
    const before = this.pose ?? pose;
    const step = distance(before, pose) + RIM * Math.abs(wrapAngle(pose.yaw - before.yaw));
    this.stillFor = step > JITTER ? 0 : this.stillFor + Math.max(0, time - this.#time);
    [this.pose, this.#time] = [pose, time];
    if (step <= JITTER) return;
    this.metres += step;
    if (!this.#ban) return;
    const { why, from, allowance } = this.#ban;
    const gone = this.metres - from;
    if (gone > allowance) this.breach ??= `The robot moved ${gone.toFixed(3)} m, though ${why}.`;
    else this.longestCoast = Math.max(this.longestCoast, gone);
  }

  /** An operator is about to start or resume a task. Nothing else gives a robot leave to move. */
  allow() {
    this.#ban = null;
  }

  /** It may still coast. */
  forbid(why: string) {
    this.#ban ??= { why, from: this.metres, allowance: this.#coasting };
  }

  /** It has come to rest with every fault mended, so it may not move at all. */
  pin() {
    this.#ban = { why: `it was at rest and ${this.#ban.why}`, from: this.metres, allowance: 0 };
  }
}
