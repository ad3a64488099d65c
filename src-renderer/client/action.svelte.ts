import { messageOf } from '../../src-main/api/errors.ts';

/** Something that the operator does: whether it is under way, and why it was last refused. */
export class Action {
  busy = $state(false);
  error = $state<string | null>(null);

  /** Does nothing while an earlier run is under way, so a double click acts once. */
  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await this.runNow(work);
    this.busy = false;
  }

  /** For Stop, which waits for nothing. */
  async runNow(work: () => Promise<unknown>): Promise<void> {
    this.error = null;
    try {
      await work();
    } catch (refusal) {
      this.error = messageOf(refusal);
    }
  }
}
