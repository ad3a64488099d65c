import { createHash } from 'node:crypto';
import { FREE, isOccupied, UNKNOWN, type Grid } from './grid.ts';
import { deflateCells, deflateCellsAside } from './packed-grid.ts';
import { atOnce, CELLS_PER_SLICE, inTurns, type Sliced } from './turns.ts';

const WALLS_SAMPLED = 3000;

/** All that recognising a map has to read every cell for. */
interface Digest {
  /** Tells one published map from another. */
  fingerprint: string;
  /** In square metres. */
  knownArea: number;
  /** An even sample of the occupied cells. */
  walls: number[];
}

const prepared = new WeakMap<Int8Array, Digest & { deflated: Buffer }>();

/**
 * Does the long work on a map without holding the event loop, so that what follows can be quick and
 * in one transaction. Its cells must not change afterwards.
 */
export async function prepare(map: Grid): Promise<void> {
  if (prepared.has(map.cells)) return;
  const [digest, deflated] = await Promise.all([inTurns(read(map)), deflateCellsAside(map)]);
  prepared.set(map.cells, { ...digest, deflated });
}

export const digestOf = (map: Grid): Digest => prepared.get(map.cells) ?? atOnce(read(map));

export const deflatedOf = (map: Grid): Buffer =>
  prepared.get(map.cells)?.deflated ?? deflateCells(map);

function* read({ cells, resolution }: Grid): Sliced<Digest> {
  const hash = createHash('sha256');
  const walls: number[] = [];
  let known = 0;
  for (let first = 0; first < cells.length; first += CELLS_PER_SLICE) {
    const slice = cells.subarray(first, first + CELLS_PER_SLICE);
    hash.update(slice);
    known += countKnown(slice, first, walls);
    yield;
  }
  const stride = Math.ceil(walls.length / WALLS_SAMPLED);
  return {
    fingerprint: hash.digest('hex'),
    knownArea: known * resolution ** 2,
    walls: Array.from(
      { length: Math.ceil(walls.length / stride) || 0 },
      (_, i) => walls[i * stride]!,
    ),
  };
}

function countKnown(cells: Int8Array, first: number, walls: number[]): number {
  let known = cells.length;
  for (let cell = 0; cell < cells.length; cell++) {
    const value = cells[cell]!;
    if (value === FREE) continue;
    if (value === UNKNOWN) known--;
    else if (isOccupied(value)) walls.push(first + cell);
  }
  return known;
}
