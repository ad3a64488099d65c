import type { Replay } from '../api/replay-methods.ts';

/** Seconds. No wait lasts longer in a replay. */
const LONGEST_WAIT = 3;

/** Something that happened. The timeline gives it its `time`. */
export interface Beat {
  /** By the console's clock. */
  at: number;
  /** For a pose: the seconds that the robot took to get there from the last. */
  driven?: number;
  /** Seconds that it needs to be taken in, before anything else happens. */
  hold?: number;
  time: number;
}

/**
 * Puts what happened on a replay's clock. Driving takes the robot's own seconds, however fast a
 * simulator ran, and all else takes the console's, up to the longest wait.
 */
export class Timeline {
  /** In order. Those of one millisecond keep the order that they were given in. */
  readonly beats: readonly Beat[];
  readonly waits: Replay['waits'] = [];
  readonly clock: Replay['clock'] = [];

  constructor(beats: readonly Beat[]) {
    this.beats = beats.toSorted((a, b) => a.at - b.at);
    this.beats.forEach((beat, index) => {
      const last = this.beats[index - 1];
      if (last) this.#follow(last, beat);
      if (!last || beat.driven === undefined) this.clock.push({ time: beat.time, at: beat.at });
    });
  }

  get duration(): number {
    return this.beats.at(-1)!.time;
  }

  /** The times of some moments by the console's clock, which are in order. */
  timesOf(moments: readonly number[]): number[] {
    let next = 0;
    return moments.map((at) => {
      while (next < this.beats.length && this.beats[next]!.at <= at) next++;
      const [a, b] = [this.beats[next - 1], this.beats[next]];
      if (!a || !b) return a?.time ?? 0;
      return rounded(a.time + ((b.time - a.time) * (at - a.at)) / (b.at - a.at));
    });
  }

  #follow(last: Beat, beat: Beat): void {
    const driven = beat.driven ?? 0;
    const idle = (beat.at - last.at) / 1000 - driven;
    const isLong = idle > LONGEST_WAIT;
    // Between poses, a little idle time is only a slow simulator or a busy console.
    const waited = isLong ? LONGEST_WAIT : beat.driven === undefined ? idle : 0;
    beat.time = rounded(last.time + Math.max(waited + driven, last.hold ?? 0));
    if (!isLong) return;
    const endTime = rounded(last.time + LONGEST_WAIT);
    this.waits.push({ time: last.time, endTime, seconds: rounded(idle) });
    this.clock.push({ time: last.time, at: last.at }, { time: endTime, at: last.at + idle * 1000 });
  }
}

export const rounded = (seconds: number): number => Math.round(1000 * seconds) / 1000;
