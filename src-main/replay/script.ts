import type { Feedback, PackedGrid } from '../api/records.ts';
import type { Replay } from '../api/replay-methods.ts';

/** All that an export is made from, but for its pictures. */
export interface Script {
  replay: Replay;
  /** By the name of the floor. */
  maps: Map<string, PackedGrid | null>;
}

/** What a file's writer is given. */
export interface Studio extends Script {
  file: string;
  /** Null for a photo that has been erased meanwhile. */
  photo: (hash: string) => Buffer | null;
  /** Takes the share that is done. */
  report: (progress: number) => void;
  signal: AbortSignal;
}

export const wentWell = ({ outcome }: Feedback): boolean =>
  outcome === 'done' || outcome === 'arrived' || outcome === 'answered';
