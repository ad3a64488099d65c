import { messageOf, Refusal } from '../../src-main/api/errors.ts';
import { live } from './live.svelte.ts';

/** Changes with a reconnect, and with any robot's link or Stop. */
const conditions = (): string => [live.snapshots, live.changes.robots].join();

/** These say how things stand, so they cease to be true when conditions change. */
const passes = (error: unknown): boolean =>
  error instanceof Refusal && (error.code === 'stopped' || error.code === 'unavailable');

/** Something that the operator does: whether it is under way, and why it was last refused. */
export class Action {
  busy = $state(false);
  #failure = $state.raw<{ error: unknown; conditions: string } | null>(null);

  get error(): string | null {
    if (!this.#failure) return null;
    const outdated = passes(this.#failure.error) && this.#failure.conditions !== conditions();
    return outdated ? null : messageOf(this.#failure.error);
  }

  dismiss(): void {
    this.#failure = null;
  }

  /** Does nothing while an earlier run is under way, so a double click acts once. */
  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await this.runNow(work);
    this.busy = false;
  }

  /** For what must never be dropped, such as Stop, Pause and Cancel. */
  async runNow(work: () => Promise<unknown>): Promise<void> {
    this.dismiss();
    try {
      await work();
    } catch (error) {
      this.#failure = { error, conditions: conditions() };
    }
  }
}
