import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Lattice } from './grid.ts';

/** A millisecond or two of simple work. */
export const CELLS_PER_SLICE = 250_000;

/** Work on a whole grid, which yields after each slice of it. */
export type Sliced<T> = Generator<void, T>;

export function* byRows({ width, height }: Lattice, work: (row: number) => void): Sliced<void> {
  const rowsPerSlice = Math.ceil(CELLS_PER_SLICE / width);
  for (let row = 0; row < height; row++) {
    if (row % rowsPerSlice === 0) yield;
    work(row);
  }
}

export function atOnce<T>(work: Sliced<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Gives the event loop a turn after each slice, so that Stop never waits for a large map. */
export async function inTurns<T>(work: Sliced<T>): Promise<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    await nextTurn();
  }
}
