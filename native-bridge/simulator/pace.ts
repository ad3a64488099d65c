import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { TICK } from './robot/time.ts';

/** Lateness that is made up: enough for a timer's jitter or one slow picture, and no more. */
const CATCH_UP_TICKS = 2;
const TIMER_GRAIN_MS = 1;

type Tick = () => Promise<void>;

// Both give the event loop a turn before every tick, so a command is never more than a tick late.

/** Ticks at `speed` times real time, or as near to that as the processor allows, until aborted. */
export async function runFreely(tick: Tick, speed: number, signal: AbortSignal): Promise<void> {
  const period = (TICK * 1000) / speed;
  const slack = CATCH_UP_TICKS * Math.max(period, TIMER_GRAIN_MS);
  for (let due = performance.now() + period; ; due += period) {
    const early = due - performance.now();
    due = Math.max(due, performance.now() - slack);
    // Only the signal can reject a sleep.
    await (early > 0 ? sleep(early, undefined, { signal }).catch(() => undefined) : nextTurn());
    if (signal.aborted) return;
    await tick();
  }
}

/** Runs some ticks as fast as they go. */
export async function runTicks(tick: Tick, count: number, signal: AbortSignal): Promise<void> {
  for (let done = 0; done < count; done++) {
    await nextTurn();
    signal.throwIfAborted();
    await tick();
  }
}
