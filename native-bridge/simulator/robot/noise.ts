import { hash } from 'node:crypto';

/** Normal deviates, the same for the same seed. Cheap enough for every pixel of a depth image. */
export function normalDeviates(...seed: (string | number)[]): () => number {
  let state = hash('sha256', seed.join(), 'buffer').readUInt32BE() || 1;
  const uniform = (): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** Disturbs each reading by a share of itself, with this standard deviation. */
export function disturb(millimetres: Uint16Array, share: number, deviate: () => number): void {
  millimetres.forEach((depth, pixel) => {
    if (depth > 0)
      millimetres[pixel] = Math.min(65_535, Math.max(1, depth * (1 + share * deviate()) + 0.5));
  });
}
