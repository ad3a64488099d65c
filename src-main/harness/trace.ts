import type { Candidate } from '../api/records.ts';
import type { Path } from '../geometry/path.ts';
import { distance, type Point } from '../geometry/pose.ts';
import type { Recorder } from './recorder.ts';
import type { Intent } from './traffic/rules.ts';

const TRAIL_SPACING = 0.2;
const TRAIL_POINTS = 2000;

/** What the console draws around a robot: where it has been, is going, and might go. */
export class Trace {
  trail: Point[] = [];
  path: Path = [];
  candidates: readonly Candidate[] = [];
  intent: Intent | null = null;
  /** Why it is waiting or stepping aside for another robot. */
  traffic: string | null = null;
  /** Hears of each tick of driving. */
  recorder: Recorder | null = null;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  show(changes: Partial<Pick<Trace, 'trail' | 'path' | 'candidates'>>): void {
    Object.assign(this, changes);
    this.#onChange();
  }

  passed({ x, y }: Point): void {
    this.recorder?.tick();
    const last = this.trail.at(-1);
    if (last && distance(last, { x, y }) < TRAIL_SPACING) return;
    this.show({ trail: [...this.trail.slice(1 - TRAIL_POINTS), { x, y }] });
  }
}
