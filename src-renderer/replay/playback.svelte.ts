import { countBy } from '../../src-main/api/playhead.ts';
import type { Replay } from '../../src-main/api/replay-methods.ts';

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];
/** Seconds. A tab that was hidden goes on from where it was. */
const LONGEST_FRAME = 0.25;

/** Where in a replay the operator is. */
export class Playback {
  playing = $state(false);
  speed = $state(1);
  #time = $state(0);
  readonly #replay: () => Replay;

  constructor(replay: () => Replay) {
    this.#replay = replay;
    $effect(() => {
      if (!this.playing) return;
      let last = performance.now();
      const advance = () => {
        const now = performance.now();
        this.seek(this.time + this.speed * Math.min(LONGEST_FRAME, (now - last) / 1000));
        last = now;
        if (this.hasEnded) this.playing = false;
        else frame = requestAnimationFrame(advance);
      };
      let frame = requestAnimationFrame(advance);
      return () => cancelAnimationFrame(frame);
    });
  }

  get time(): number {
    return Math.min(this.#time, this.#replay().duration);
  }

  get hasEnded(): boolean {
    return this.time === this.#replay().duration;
  }

  seek(time: number): void {
    this.#time = Math.max(0, Math.min(time, this.#replay().duration));
  }

  toggle(): void {
    if (!this.playing && this.hasEnded) this.seek(0);
    this.playing = !this.playing;
  }

  /** To the next decision, or back to the start of this one and then to the one before. */
  step(way: 1 | -1): void {
    const { decisions, duration } = this.#replay();
    this.playing = false;
    if (way === 1) this.seek(decisions[countBy(decisions, this.time)]?.time ?? duration);
    else this.seek(decisions.findLast(({ time }) => time < this.time)?.time ?? 0);
  }

  changeSpeed(by: 1 | -1): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + by] ?? this.speed;
  }
}
