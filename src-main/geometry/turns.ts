import type { Lattice } from './grid.ts';

const waiting: (() => void)[] = [];

function letOneGo(): void {
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(letOneGo);
}

/**
 * Await this before some milliseconds of work. Each turn of the event loop lets one caller go on,
 * so Stop waits for one robot's work at most. After a plain `setImmediate` it would wait for them all.
 */
export const ownTurn = (): Promise<void> =>
  new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(letOneGo);
  });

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
    await ownTurn();
  }
}

/** Runs work one piece at a time, in the order that it was given. A piece that fails holds up no other. */
export class Line {
  #last: Promise<unknown> = Promise.resolve();
  #length = 0;

  get isBusy(): boolean {
    return this.#length > 0;
  }

  join<T>(work: () => Promise<T>): Promise<T> {
    this.#length++;
    return (this.#last = this.#last.then(work, work).finally(() => this.#length--));
  }
}
