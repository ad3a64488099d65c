import type { Goal } from '../../robot.ts';
import type { ActionClient } from './action-client.ts';

/** A cancelled goal that says nothing for this long, on a robot at rest, is taken to be gone. */
const SILENCE_MS = 1500;

/** Outlives the console, since a goal does: whether the robot may still have one of ours. */
export interface GoalLedger {
  readonly hasGoal: boolean;
  note(hasGoal: boolean): void;
}

/** Our goals on one connection. A cancel can be lost, so it is repeated until the goal has ended. */
export class Goals {
  readonly #client: ActionClient;
  readonly #ledger: GoalLedger;
  #sent: Goal[] = [];
  #cancelledAt: number | null = null;
  /** A goal that was given up in silence may yet be accepted late. */
  #mayTurnUp = false;

  constructor(client: ActionClient, ledger: GoalLedger) {
    this.#client = client;
    this.#ledger = ledger;
    if (!ledger.hasGoal) return;
    // From an earlier connection, which took its id and its result with it.
    this.#sent = [{ isAccepted: true, outcome: null }];
    this.#mayTurnUp = true;
    this.cancelAll();
  }

  /** Whether a goal of ours or anybody's may be driving the robot. */
  get isBusy(): boolean {
    return this.#client.isBusy || this.#hasOpenGoal;
  }

  get isEnding(): boolean {
    return this.#cancelledAt !== null && this.#hasOpenGoal;
  }

  get #hasOpenGoal(): boolean {
    return this.#sent.some(({ outcome }) => !outcome);
  }

  /** `admit` gives the goal's pose, or null to send nothing. */
  async send(admit: () => object | null): Promise<Goal | null> {
    const send = await this.#client.prepare();
    const pose = admit();
    if (!pose) return null;
    this.#ledger.note(true);
    const goal = send(pose);
    this.#sent = [...this.#sent.filter(({ outcome }) => !outcome), goal];
    this.#cancelledAt = null;
    this.#mayTurnUp = false;
    return goal;
  }

  cancelOurs(): void {
    if (this.#cancelledAt !== null) return;
    this.#cancelledAt = performance.now();
    if (this.#hasOpenGoal) this.#client.cancelOurs();
  }

  cancelAll(): void {
    this.#cancelledAt ??= performance.now();
    this.#client.cancelAll();
  }

  /** Called a few times a second while the link is fresh. */
  review(isAtRest: boolean): void {
    if (this.#cancelledAt === null) return;
    const isSilent = performance.now() - this.#cancelledAt > SILENCE_MS;
    if (this.#mayTurnUp && this.#client.isBusy) {
      this.#client.cancelAll();
    } else if (!this.#hasOpenGoal) {
      this.#ledger.note(false);
      this.#mayTurnUp &&= performance.now() - this.#cancelledAt < 10 * SILENCE_MS;
    } else if (isSilent && isAtRest && !this.#client.isBusy) {
      for (const goal of this.#sent) goal.outcome ??= { status: 'unknown', reason: '' };
      this.#mayTurnUp = true;
    } else {
      this.#client.cancelOurs();
    }
  }
}
