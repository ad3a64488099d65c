import { RobotFault, type Motion, type Scan, type Verdict } from '../robot.ts';
import { STILL, type Circumstances, type SafetyGate } from '../safety-gate.ts';
import type { Commands } from './commands.ts';
import type { Goals } from './goals/goals.ts';
import type { Sensors } from './sensors.ts';
import type { Whereabouts } from './whereabouts.ts';

const HELD_LIMIT_MS = 10_000;
/**
 * A velocity that is not followed up in this time is followed by zero. If the link has frozen with
 * the velocity in it, the zero is then right behind when it thaws.
 */
const FOLLOW_UP_MS = 400;
const GOAL_WATCH_MS = 100;
/** A link that fails this soon after a velocity may have taken the zero that followed with it. */
const LATELY_MS = 12_000;
/** Seconds without a stir that count as standing still. */
const REST = 0.4;

const HOLD_UPS = {
  link: 'its link is silent or slow',
  laser: 'its laser is silent or late',
  goal: 'its last goal will not end',
};

interface Parts {
  gate: SafetyGate;
  commands: Commands;
  goals: Goals | null;
  sensors: Sensors;
  whereabouts: Whereabouts;
  isLockstep: boolean;
  circumstances(): Omit<Circumstances, 'scan' | 'goalIsEnding'>;
}

/** The only way by which a robot is moved or halted. */
export class Helm {
  readonly #parts: Parts;
  /** The robot's time when Stop was sent. */
  #stoppedAt = -Infinity;
  #droveAt = -Infinity;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Whether poses from after the last Stop show the robot at rest, with no goal to set it off. */
  get hasStopped(): boolean {
    const { whereabouts, goals, isLockstep } = this.#parts;
    if (isLockstep) return true;
    return this.#isAtRest && whereabouts.now >= this.#stoppedAt + REST && !goals?.isBusy;
  }

  get hasDrivenLately(): boolean {
    return performance.now() - this.#droveAt < LATELY_MS;
  }

  get #isAtRest(): boolean {
    const { whereabouts, isLockstep } = this.#parts;
    return isLockstep || whereabouts.now >= whereabouts.movedAt + REST;
  }

  /** Sends zero and cancels every goal, ours or not. Waits for nothing. */
  stop(): void {
    this.#stoppedAt = this.#parts.whereabouts.now;
    this.#halt();
  }

  /** Sends zero, and cancels our own goal. */
  letGo(): void {
    this.#parts.commands.velocity(STILL);
    this.#parts.goals?.cancelOurs();
  }

  /** Called a few times a second: a Stop or a cancel may have been lost. */
  review(linkIsFresh: boolean): void {
    const { gate, goals, whereabouts } = this.#parts;
    goals?.review(linkIsFresh && this.#isAtRest);
    const isMoving = whereabouts.root !== null && !this.#isAtRest;
    if (gate.stopped && (isMoving || goals?.isBusy)) this.#halt();
  }

  startMotion(): Motion {
    const { gate, commands, goals, sensors, isLockstep } = this.#parts;
    const stream = sensors.stream();
    let scan: Scan | null = null;
    let heldSince: number | null = null;
    let followUp: NodeJS.Timeout | undefined;
    let hasEnded = false;
    const circumstances = (): Circumstances => {
      if (hasEnded) throw new RobotFault('The motion has ended.');
      return { ...this.#parts.circumstances(), scan, goalIsEnding: goals?.isEnding ?? false };
    };

    // The caller asks the gate at every pose, and so not at all once poses stop coming.
    const goalWatch = setInterval(() => {
      if (goals?.isDriving && !this.#parts.circumstances().linkIsPrompt) this.letGo();
    }, GOAL_WATCH_MS);

    return {
      read() {
        const readings = stream.read();
        scan = readings.scan ?? scan;
        return readings;
      },
      drive: (wanted): Verdict => {
        goals?.cancelOurs();
        const verdict = gate.admit(wanted, circumstances());
        const { velocity, heldBy } = verdict;
        commands.velocity(velocity ?? STILL);
        clearTimeout(followUp);
        if (!isLockstep && velocity && (velocity.forward !== 0 || velocity.turn !== 0)) {
          this.#droveAt = performance.now();
          followUp = setTimeout(() => commands.velocity(STILL), FOLLOW_UP_MS);
        }
        heldSince = velocity ? null : (heldSince ?? performance.now());
        if (heldSince !== null && performance.now() - heldSince > HELD_LIMIT_MS) {
          throw new RobotFault(
            `The robot cannot drive safely: ${HOLD_UPS[heldBy as keyof typeof HOLD_UPS]}.`,
          );
        }
        return verdict;
      },
      mayGoTo: (spot) => gate.admitGoal(spot, circumstances()),
      async goTo(pose) {
        const admit = () =>
          gate.admitGoal(pose, circumstances()) ? commands.poseStamped(pose) : null;
        const goal = (await goals?.send(admit)) ?? null;
        if (goal) clearTimeout(followUp);
        if (goal) heldSince = null;
        return goal;
      },
      end: () => {
        hasEnded = true;
        clearTimeout(followUp);
        clearInterval(goalWatch);
        this.letGo();
        stream.close();
      },
    };
  }

  #halt(): void {
    this.#parts.commands.velocity(STILL);
    this.#parts.goals?.cancelAll();
  }
}
