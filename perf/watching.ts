import { once } from 'node:events';
import { serve, type Served } from './stage.ts';

/** A zero velocity, as it was handed to a robot's socket. `at` is by the clock that all processes share. */
export interface Halt {
  port: string;
  at: number;
}

export interface Vitals {
  /** Since the last reading, as is `longestBlock`. */
  halts: Halt[];
  longestBlock: number;
  /** Resident. */
  megabytes: number;
  cpuSeconds: number;
}

export interface Watched extends Served {
  /** Reads the vitals, and says what to watch until the next reading. */
  read: (watch?: { halts?: boolean; blocks?: boolean }) => Promise<Vitals>;
}

export const now = (): number => Number(process.hrtime.bigint()) / 1e6;

export async function serveWatched(): Promise<Watched> {
  const served = await serve(undefined, ['--import', import.meta.resolve('./probe.ts')]);
  return {
    ...served,
    async read(watch = {}) {
      served.child.send(watch);
      return ((await once(served.child, 'message')) as [Vitals])[0];
    },
  };
}
