import type { Goal } from '../../robot.ts';
import type { ActionClient } from './action-client.ts';

/** A cancelled goal that says nothing for this long, on a robot at rest, is taken to be gone. */
const SILENCE_MS = { accepted: 1500, unaccepted: 6000 };
/** For this long after that, a goal or a motion that turns up is taken to be that goal's. */
const WATCH_MS = 20_000;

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

  get isDriving(): boolean {
    return this.#cancelledAt === null && this.#hasOpenGoal;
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
    this.#withdraw();
    if (this.#hasOpenGoal) this.#client.cancelOurs();
  }

  cancelAll(): void {
    this.#withdraw();
    this.#client.cancelAll();
  }

  /** Called a few times a second. `isAtRest` is false while that is not known. */
  review(isAtRest: boolean): void {
    if (this.#cancelledAt === null) return;
    const waited = performance.now() - this.#cancelledAt;
    const isSilent = this.#sent.every(
      ({ isAccepted }) => waited > SILENCE_MS[isAccepted ? 'accepted' : 'unaccepted'],
    );
    this.#mayTurnUp &&= this.#hasOpenGoal || waited < WATCH_MS;
    if (this.#mayTurnUp && (this.#client.isBusy || !isAtRest)) {
      this.#client.cancelAll();
    } else if (!this.#hasOpenGoal) {
      this.#ledger.note(false);
    } else if (isSilent && isAtRest && !this.#client.isBusy) {
      for (const goal of this.#sent) goal.outcome ??= { status: 'unknown', reason: '' };
      this.#mayTurnUp = true;
    } else {
      this.#client.cancelOurs();
    }
  }

  #withdraw(): void {
    this.#cancelledAt ??= performance.now();
    for (const goal of this.#sent) goal.isWithdrawn ||= !goal.outcome;
  }
}
