/** Simulated time moves in whole ticks, so that a run can be repeated exactly. */
export const TICKS_A_SECOND = 20;
export const TICK = 1 / TICKS_A_SECOND;

/** How many ticks it takes for some seconds to pass. */
export const ticksIn = (seconds: number): number => Math.ceil(seconds * TICKS_A_SECOND - 1e-6);
