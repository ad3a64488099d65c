import { hash } from 'node:crypto';
import type { Solid } from '../scene/solid.ts';

export interface Misses {
  /** The share of what is in view that the detector fails to report, from 0 to 1. */
  missRate?: number;
  /** The same things are missed for as long as this returns the same. Without it, each frame is drawn afresh. */
  missSpell?: () => number;
  seed?: number;
}

/** Whether a detector reports a solid in a frame. A hash decides, so who else is listening changes nothing. */
export const noticing =
  ({ missRate = 0, missSpell, seed = 1 }: Misses) =>
  (frame: string, { pose, label }: Solid): boolean => {
    if (missRate === 0) return true;
    const draw = [seed, missSpell?.() ?? frame, label?.kind, pose.x, pose.y].join();
    return hash('sha256', draw, 'buffer').readUInt32BE() / 2 ** 32 >= missRate;
  };
