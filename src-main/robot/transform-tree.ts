import { compose, IDENTITY, interpolate, type Transform } from '../geometry/transform.ts';

interface Sample {
  stamp: number;
  transform: Transform;
}

interface Joint {
  parent: string;
  fixed: boolean;
  samples: Sample[];
}

const KEPT_SAMPLES = 600;
const MAX_DEPTH = 64;
const MAX_FRAMES = 5000;

/** TF: the recent history of every frame's place in its parent. */
export class TransformTree {
  readonly #joints = new Map<string, Joint>();

  add(parent: string, child: string, sample: Sample, fixed: boolean): void {
    const joint = this.#joints.get(child);
    if (!joint && this.#joints.size >= MAX_FRAMES) return;
    const newest = joint?.samples.at(-1)?.stamp ?? Infinity;
    // A clock that goes back has been reset, and what came before no longer applies.
    if (!joint || fixed || joint.parent !== parent || sample.stamp < newest - 1) {
      this.#joints.set(child, { parent, fixed, samples: [sample] });
    } else if (sample.stamp === newest) {
      joint.samples.splice(-1, 1, sample);
    } else if (sample.stamp > newest) {
      joint.samples.push(sample);
      if (joint.samples.length > 2 * KEPT_SAMPLES) joint.samples.splice(0, KEPT_SAMPLES);
    }
  }

  /** The stamp of the newest sample of the moving joint nearest to `frame`. */
  newestStamp(frame: string, root: string): number | null {
    const moving = this.#chain(frame, root)?.find((joint) => !joint.fixed);
    return moving?.samples.at(-1)!.stamp ?? null;
  }

  /** The stamp at which the first of the joints on the way to fall silent was last heard. */
  oldestStamp(frame: string, root: string): number {
    const repeated = this.#chain(frame, root)?.filter(({ samples }) => samples.length > 1) ?? [];
    return Math.min(...repeated.map(({ samples }) => samples.at(-1)!.stamp));
  }

  /** From `frame` to `root` at a time, or null if they are not joined. */
  lookup(frame: string, root: string, stamp: number): Transform | null {
    const chain = this.#chain(frame, root);
    return chain && chain.reduce((inner, joint) => compose(at(joint, stamp), inner), IDENTITY);
  }

  #chain(frame: string, root: string): Joint[] | null {
    const chain: Joint[] = [];
    for (let name = frame; name !== root;) {
      const joint = this.#joints.get(name);
      if (!joint || chain.push(joint) > MAX_DEPTH) return null;
      name = joint.parent;
    }
    return chain;
  }
}

function at({ samples }: Joint, stamp: number): Transform {
  const index = samples.findLastIndex((sample) => sample.stamp <= stamp);
  const before = samples[index];
  const after = samples[index + 1];
  if (!before || !after) return (before ?? after)!.transform;
  const share = (stamp - before.stamp) / (after.stamp - before.stamp);
  return interpolate(before.transform, after.transform, share);
}
