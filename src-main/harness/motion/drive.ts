import type { Feedback } from '../../api/records.ts';
import { pathLength, simplifyPath } from '../../geometry/path.ts';
import { clamp, distance, wrapAngle, type Point, type Pose } from '../../geometry/pose.ts';
import { ownTurn } from '../../geometry/turns.ts';
import { SAME_STOREY } from '../../memory/floors.ts';
import type { Goal, Motion, Velocity } from '../../robot/robot.ts';
import { COMMAND_LIFE, STILL } from '../../robot/safety-gate.ts';
import { LimitReached, type TaskContext } from '../context.ts';
import { noteHoldup } from './holdups.ts';

/** Seconds of robot time between commands. */
export const TICK = 0.1;
/**
 * Commands ask for this share of the remaining error a second. A base obeys its last command for up
 * to half a second, so with a gain below 2 a late command never carries the robot past its mark.
 */
export const GAIN = 1.8;

const SLOWEST_TURN = 0.05;
const HEADING_TOLERANCE = 0.015;
const TURN_PATIENCE = 15;
/** A base that has not begun to turn after this many seconds is not listening. */
const TURN_START = 4;
const SHORTEST_ROUTE = 1;

/** One spell of driving: commands go out, readings come in, and the way driven is recorded. */
export class Drive {
  readonly context: TaskContext;
  /** Robot time under our commands. Patience is measured in this, so a slow console blames no robot. */
  seconds = 0;
  readonly #motion: Motion;
  readonly #track: Point[];
  #tookStairs = false;
  readonly #heights: { first: number; least: number; most: number };

  constructor(context: TaskContext) {
    this.context = context;
    // The candidates too were made for the spot that the robot is leaving.
    context.surroundings.leaveSpot();
    context.trace.show({ candidates: [] });
    this.#motion = context.robot.startMotion();
    this.#track = [context.robot.pose];
    const { elevation } = context.robot;
    this.#heights = { first: elevation, least: elevation, most: elevation };
  }

  get metres(): number {
    return pathLength([...this.#track, this.context.robot.pose]);
  }

  /** Whether it has gone some way along stairs, and then back. */
  get hasTurnedBack(): boolean {
    const { first, least, most } = this.#heights;
    const now = this.context.robot.elevation;
    const rebound = Math.max(most - Math.max(first, now), Math.min(first, now) - least);
    return this.#tookStairs && rebound > SAME_STOREY;
  }

  /** Holds a velocity for one tick, and takes in what the sensors saw meanwhile. */
  async tick(velocity: Velocity): Promise<void> {
    this.context.signal.throwIfAborted();
    await this.#pass(this.#motion.drive(velocity).velocity !== null);
  }

  /** Null if the safety gate holds the goal back. */
  goTo(pose: Pose): Promise<Goal | null> {
    this.context.signal.throwIfAborted();
    return this.#motion.goTo(pose);
  }

  /** Lets the robot's own stack drive to a spot for one tick. False if the gate had its goal cancelled. */
  async tickTowards(spot: Point): Promise<boolean> {
    this.context.signal.throwIfAborted();
    const isAllowed = this.#motion.mayGoTo(spot);
    if (!isAllowed) this.halt();
    await this.#pass(isAllowed);
    return isAllowed;
  }

  async #pass(isSent: boolean): Promise<void> {
    const { task, robot, surroundings, progress, trace, signal } = this.context;
    const since = robot.now;
    await robot.wait(TICK, signal);
    this.context.traffic.update();
    // Past a command's life the robot stood waiting for us, which is no time of the task's.
    const driven = isSent ? Math.min(robot.now - since, COMMAND_LIFE) : 0;
    await surroundings.absorb(this.#motion.read());

    this.seconds += driven;
    progress.seconds += driven;
    if (progress.seconds > task.limits.seconds) {
      throw new LimitReached(`The task reached its time limit of ${task.limits.seconds} s.`);
    }
    trace.passed(robot.pose);
    if (distance(this.#track.at(-1)!, robot.pose) > 0.1) this.#track.push(robot.pose);
    this.#tookStairs ||= surroundings.isOnStairs;
    this.#heights.least = Math.min(this.#heights.least, robot.elevation);
    this.#heights.most = Math.max(this.#heights.most, robot.elevation);
    await surroundings.shareMapIfDue();
  }

  halt(): void {
    this.#motion.drive(STILL);
  }

  /** Turns on the spot, to the left if positive. Resolves to whether the robot got round. */
  async turnBy(angle: number, isOutdated: () => boolean = () => false): Promise<boolean> {
    const { robot } = this.context;
    const { maxTurnRate } = robot.body;
    const began = this.seconds;
    let left = angle;
    const patience = (): number =>
      Math.abs(left - angle) < HEADING_TOLERANCE
        ? TURN_START
        : TURN_PATIENCE + Math.abs(angle) / (maxTurnRate / 2);
    const turnAt = async (rate: number): Promise<void> => {
      const before = robot.pose.yaw;
      await this.tick({ forward: 0, turn: rate });
      left -= wrapAngle(robot.pose.yaw - before);
    };
    while (
      Math.abs(left) > HEADING_TOLERANCE &&
      this.seconds < began + patience() &&
      !isOutdated()
    ) {
      await turnAt(Math.sign(left) * clamp(GAIN * Math.abs(left), SLOWEST_TURN, maxTurnRate));
      // Only where it comes to rest counts.
      if (Math.abs(left) <= HEADING_TOLERANCE) await turnAt(0);
    }
    this.halt();
    return Math.abs(left) <= HEADING_TOLERANCE;
  }

  turnTo(yaw: number): Promise<boolean> {
    return this.turnBy(wrapAngle(yaw - this.context.robot.pose.yaw));
  }

  /** Halts the robot, and remembers the route that it drove, if that kept to the floor. */
  async end(failure: string | null): Promise<void> {
    const { robot, memory, task, floorId, trace, signal } = this.context;
    this.#motion.end();
    trace.show({ path: [] });
    if (this.metres < SHORTEST_ROUTE || this.#tookStairs) return;
    const route = {
      taskId: task.id,
      floorId,
      path: simplifyPath([...this.#track, robot.pose], 0.03),
      z: robot.elevation,
      seconds: this.seconds,
      failure,
    };
    // After Stop, a whole fleet has routes to write.
    if (signal.aborted) await ownTurn();
    memory.routes.add(route);
  }
}

/** Runs a spell of driving, and halts the robot however it ends. */
export async function driving<T extends Feedback>(
  context: TaskContext,
  work: (drive: Drive) => Promise<T>,
): Promise<T> {
  const drive = new Drive(context);
  let result: T | undefined;
  try {
    result = await work(drive);
    // A journey has noted its own cause by now, and the first at a spot stands.
    if (result.outcome === 'blocked') noteHoldup(context, 'manoeuvre', result.message);
    return result;
  } finally {
    await drive.end(
      result?.outcome === 'arrived' ? null : (result?.message ?? 'It was interrupted.'),
    );
  }
}
