import { distance, ORIGIN } from '../../geometry/pose.ts';
import type { Vector } from '../../geometry/transform.ts';
import type { Localisation } from '../../memory/alignments.ts';
import { SAME_STOREY, type PersistentFrame, type Storey } from '../../memory/floors.ts';
import type { Memory } from '../../memory/memory.ts';

const SPACING = 0.15;
/** Points kept from before the stairs, so that their way begins and ends on level floor. */
const RUN_UP = 12;
/** Habitat's floors are level only to within this. */
const LEVEL = 0.1;
/** Metres of level going that make a storey: more than a landing has, unless the storey is known. */
const STRETCH = { new: 1.6, known: 0.5 };

/** Keeps a floor for each storey that a climbing robot comes to, and the way over the stairs between. */
export class Storeys {
  readonly #memory: Memory;
  readonly #frame: PersistentFrame;
  #storey: Storey | undefined;
  #track: Vector[] = [];

  constructor(memory: Memory, frame: PersistentFrame) {
    this.#memory = memory;
    this.#frame = frame;
  }

  /** Returns the storey that the robot has come to, if it has just now. On stairs it keeps the last. */
  follow(here: Vector): Localisation | null {
    const { floors, routes } = this.#memory;
    const left = this.#storey;
    if (!this.#extendTrack(here)) return null;
    if (left && Math.abs(here.z - left.elevation) <= SAME_STOREY) {
      this.#track = this.#track.slice(-RUN_UP);
      return null;
    }
    const known = floors.storeyAt(this.#frame, here.z);
    const levelSince = this.#track.findLastIndex(({ z }) => Math.abs(z - here.z) > LEVEL) + 1;
    const stretch = distance(this.#track[levelSince]!, here);
    if (left && stretch < STRETCH[known ? 'known' : 'new']) return null;

    const storey = known ?? floors.addStorey(this.#frame, here.z);
    if (left) routes.addStairs(left.id, storey.id, this.#track);
    this.#storey = storey;
    this.#track = this.#track.slice(Math.max(levelSince, this.#track.length - RUN_UP));
    return { ...floors.mapOf(storey.id), transform: ORIGIN };
  }

  /** False if the robot has hardly moved. Going back along the track shortens it. */
  #extendTrack(here: Vector): boolean {
    const isHere = (point: Vector): boolean =>
      Math.hypot(distance(point, here), point.z - here.z) < SPACING;
    const last = this.#track.at(-1);
    if (last && isHere(last)) return false;
    const earlier = this.#track.findIndex(isHere);
    this.#track = [...(earlier < 0 ? this.#track : this.#track.slice(0, earlier)), here];
    return true;
  }
}
