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
  const scratch = new Int32Array(Math.min(cells.length, CELLS_PER_SLICE));
  // By slice, since one growing list of a million walls is copied whole each time that it fills.
  const walls: Int32Array[] = [];
  let known = 0;
  for (let first = 0; first < cells.length; first += CELLS_PER_SLICE) {
    const slice = cells.subarray(first, first + CELLS_PER_SLICE);
    hash.update(slice);
    const counts = census(slice, first, scratch);
    known += counts.known;
    walls.push(scratch.slice(0, counts.walls));
    yield;
  }
  return {
    fingerprint: hash.digest('hex'),
    knownArea: known * resolution ** 2,
    walls: evenSample(walls),
  };
}

/** Counts the known cells, and lists the occupied ones in `found`. */
function census(cells: Int8Array, first: number, found: Int32Array) {
  let known = cells.length;
  let walls = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const value = cells[cell]!;
    if (value === FREE) continue;
    if (value === UNKNOWN) known--;
    else if (isOccupied(value)) found[walls++] = first + cell;
  }
  return { known, walls };
}

function evenSample(lists: Int32Array[]): number[] {
  const stride = Math.ceil(lists.reduce((sum, { length }) => sum + length, 0) / WALLS_SAMPLED);
  const sample: number[] = [];
  let next = 0;
  for (const list of lists) {
    for (; next < list.length; next += stride) sample.push(list[next]!);
    next -= list.length;
  }
  return sample;
}
