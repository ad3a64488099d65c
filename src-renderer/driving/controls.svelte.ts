import { messageOf } from '../../src-main/api/errors.ts';
import type { Result } from '../../src-main/api/methods.ts';
import { Action } from '../client/action.svelte.ts';
import { call, callToTheEnd } from '../client/http.ts';

const BEAT_MS = 100;
/** By then the lease has lapsed. */
const PATIENCE_MS = 2000;

/** Shares of top speed. Left is positive. */
export interface Motion {
  forward: number;
  turn: number;
}
const STILL: Motion = { forward: 0, turn: 0 };

export const isStill = ({ forward, turn }: Motion): boolean => forward === 0 && turn === 0;

export type Hindrance = NonNullable<Result<'drive.move'>['heldBy']>;

/** The lease on one robot's controls, and the stream of commands that keeps it. */
export class Controls {
  readonly taking = new Action();
  heldBy = $state<Hindrance | null>(null);
  /** Why the controls were last given up, where the operator did not ask for it. */
  lostBecause = $state<string | null>(null);

  readonly #robotId: string;
  readonly #wanted: () => Motion;
  #lease = $state<string | null>(null);
  #isWanted = false;
  #beat: ReturnType<typeof setInterval> | undefined;
  #sequence = 0;
  #callsInFlight = 0;
  #lastSent = STILL;

  constructor(robotId: string, wanted: () => Motion) {
    this.#robotId = robotId;
    this.#wanted = wanted;
  }

  get areOurs(): boolean {
    return this.#lease !== null;
  }

  take(): Promise<void> {
    this.#isWanted = true;
    this.lostBecause = null;
    return this.taking.run(async () => {
      this.#lease = (await call('drive.take', { robotId: this.#robotId })).lease;
      if (this.#isWanted) this.#beat = setInterval(() => this.send(), BEAT_MS);
      else this.release();
    });
  }

  /** Sends what is wanted now. Commands never queue, and only a halt overtakes another. */
  send(): void {
    if (this.#lease === null) return;
    const motion = this.#wanted();
    const halts = isStill(motion) && !isStill(this.#lastSent);
    if (halts || this.#callsInFlight === 0) void this.#move(this.#lease, motion);
  }

  /** Sends zero and gives up the lease, even one that has yet to be granted. */
  release(because: string | null = null): void {
    this.#isWanted = false;
    if (this.#lease === null) return;
    clearInterval(this.#beat);
    callToTheEnd('drive.release', { lease: this.#lease }).catch(() => {
      // With no more commands the robot halts, and the lease lapses, by itself.
    });
    this.#lease = this.heldBy = null;
    this.#lastSent = STILL;
    this.lostBecause = because;
  }

  async #move(lease: string, motion: Motion): Promise<void> {
    const sequence = ++this.#sequence;
    const isNewest = (): boolean => lease === this.#lease && sequence === this.#sequence;
    this.#lastSent = motion;
    this.#callsInFlight++;
    try {
      const patience = AbortSignal.timeout(PATIENCE_MS);
      const { heldBy } = await call('drive.move', { lease, sequence, ...motion }, patience);
      if (isNewest()) this.heldBy = heldBy;
    } catch (error) {
      if (isNewest()) this.release(messageOf(error));
    } finally {
      this.#callsInFlight--;
    }
  }
}
