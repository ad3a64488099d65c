import { on } from 'svelte/events';

/** Longer than a meeting or a lunch. */
const ABSENCE_MS = 2 * 3_600_000;
const CHECK_MS = 60_000;
/** A moving pointer is noted only this often. */
const NOTE_MS = 5000;
const SIGNS_OF_LIFE = ['pointermove', 'pointerdown', 'click', 'keydown', 'wheel'];

const keysOf = (name: string) => ({
  seenAt: `evolife.seen-at.${name}`,
  awaySince: `evolife.away-since.${name}`,
  dismissedAt: `evolife.summary-dismissed-at.${name}`,
});

const storedTime = (key: string): number | null => Number(localStorage.getItem(key)) || null;
const storeTime = (key: string, time: number) => localStorage.setItem(key, String(time));

/**
 * Notices when the operator has been away, from this browser's tabs all together. A page that is
 * left open notices by the clock, so that its notice does not arrive under a returning pointer.
 */
class Absence {
  /** When their last absence began; null if they have had none. */
  since = $state<number | null>(null);
  /** Whether the summary is on offer. */
  isDue = $state(false);

  #keys = keysOf('');
  #notedAt = -Infinity;
  /** Until the summary has been seen, a further absence adds to the last. A nudged mouse loses nothing. */
  #isUnread = false;

  /** Follows one operator. Returns the way to stop. */
  follow(name: string): () => void {
    this.#keys = keysOf(name);
    this.#notedAt = -Infinity;
    this.#isUnread = this.isDue = false;
    this.since = storedTime(this.#keys.awaySince);

    const notePresence = () => this.#notePresence();
    const noteIfVisible = () => (document.hidden ? this.#check() : notePresence());
    noteIfVisible();
    const timer = setInterval(() => this.#check(), CHECK_MS);
    const stops = [
      ...SIGNS_OF_LIFE.map((type) =>
        on(window, type, notePresence, { capture: true, passive: true }),
      ),
      on(document, 'visibilitychange', noteIfVisible),
      on(window, 'storage', ({ key }) => {
        if (key === this.#keys.awaySince) this.since = storedTime(key);
        if (key === this.#keys.dismissedAt) this.#isUnread = this.isDue = false;
      }),
    ];
    return () => {
      clearInterval(timer);
      for (const stop of stops) stop();
    };
  }

  markRead(): void {
    this.#isUnread = false;
  }

  dismiss(): void {
    this.#isUnread = this.isDue = false;
    storeTime(this.#keys.dismissedAt, Date.now());
  }

  #notePresence(): void {
    if (Math.abs(Date.now() - this.#notedAt) < NOTE_MS) return;
    this.#check();
    this.#notedAt = Date.now();
    storeTime(this.#keys.seenAt, this.#notedAt);
  }

  #check(): void {
    const seenAt = storedTime(this.#keys.seenAt);
    if (this.#isUnread || seenAt === null || Date.now() - seenAt < ABSENCE_MS) return;
    this.#isUnread = this.isDue = true;
    this.since = seenAt;
    storeTime(this.#keys.awaySince, seenAt);
  }
}

export const absence = new Absence();
