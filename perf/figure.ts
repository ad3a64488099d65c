export interface Figure {
  /** The work, in the words of docs/performance.md. */
  what: string;
  value: number;
  unit: 'ms' | 's' | 'MB' | '%' | '×' | 'robots' | 'tasks';
  /** Absent for a figure that is only there to explain another. */
  target?: { atMost: number } | { atLeast: number };
  /** The least that this machine could do it in, or the plain way, measured in the same run. */
  baseline?: { what: string; value: number; unit?: Figure['unit'] };
  /** What the value was taken from. */
  samples: number;
}

export interface Options {
  /** How long the fleet is kept at work. */
  minutes: number;
}

/** Each file in `rows/` exports one, as `measure`. */
export type Row = (options: Options) => Promise<Figure[]>;

export const isMet = ({ value, target }: Figure): boolean | null =>
  !target ? null : 'atMost' in target ? value <= target.atMost : value >= target.atLeast;

/** By nearest rank, so that it is always a value that was seen. */
export function percentile(values: readonly number[], percent: number): number {
  if (values.length === 0) throw new Error('Nothing was measured.');
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1]!;
}

export const median = (values: readonly number[]): number => percentile(values, 50);

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
