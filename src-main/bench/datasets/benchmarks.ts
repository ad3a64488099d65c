import type { Benchmark, Suite } from '../settings.ts';

interface Terms {
  title: string;
  /** The one of ours that it is most like. */
  suite: Suite;
  /** Metres by path, from a view point or from an instruction's end. */
  successDistance: number;
  /** For OSR, where that is not the same. */
  oracleDistance?: number;
  task: string;
}

const FOLLOW = { suite: 'route', successDistance: 3, task: 'follow an instruction' } as const;
const FIND_ANY = { suite: 'object', task: 'find any thing of a category' } as const;
const FIND_ONE = { suite: 'instance', task: 'find the one thing that is meant' } as const;

/** The paper's eight. The bridge has each one's body and its limit on steps. */
export const BENCHMARKS: Record<Benchmark, Terms> = {
  r2r: { title: 'R2R-CE', ...FOLLOW },
  rxr: { title: 'RxR-CE', ...FOLLOW },
  hm3d: { title: 'HM3D ObjectNav v2', ...FIND_ANY, successDistance: 0.1 },
  ovon: { title: 'HM3D-OVON', ...FIND_ANY, successDistance: 0.25 },
  vlln: { title: 'VL-LN', ...FIND_ONE, successDistance: 0.25, oracleDistance: 3 },
  coin: { title: 'CoIN', ...FIND_ONE, successDistance: 0.25 },
  lhpr: {
    title: 'LHPR-VLN',
    suite: 'sequence',
    successDistance: 1,
    task: 'go to each thing that a long task names',
  },
  goat: {
    title: 'GOAT-Bench',
    suite: 'sequence',
    successDistance: 0.25,
    task: 'reach goals in a row, by category, description or photo',
  },
};

/** How many the paper drew. */
export const usualSampleOf = (benchmark: Benchmark): number =>
  BENCHMARKS[benchmark].suite === 'sequence' ? 50 : 100;
