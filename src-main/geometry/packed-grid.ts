import { promisify } from 'node:util';
import { deflate, deflateSync, inflate, inflateSync, type ZlibOptions } from 'node:zlib';
import { Refusal } from '../api/errors.ts';
import type { PackedGrid } from '../api/records.ts';
import { MAX_GRID_CELLS, type Grid, type Lattice } from './grid.ts';

const QUICK = { level: 1, chunkSize: 2 ** 18 };

export const deflateCells = ({ cells }: Grid): Buffer => deflateSync(cells, QUICK);

/** On another thread. */
export const deflateCellsAside = ({ cells }: Grid): Promise<Buffer> =>
  promisify(deflate)(cells, QUICK);

export function inflateGrid(lattice: Lattice, packed: Buffer): Grid {
  const options = inOnePiece(lattice);
  try {
    return gridOf(lattice, inflateSync(packed, options));
  } catch (cause) {
    throw mismatch(lattice, cause);
  }
}

/** On another thread. */
export const inflateGridAside = async (lattice: Lattice, packed: Buffer): Promise<Grid> =>
  promisify(inflate)(packed, inOnePiece(lattice))
    .then((bytes) => gridOf(lattice, bytes))
    .catch((cause: unknown) => Promise.reject(mismatch(lattice, cause)));

/** Or zlib would make thousands of small pieces, and copy them together. */
function inOnePiece({ width, height }: Lattice): ZlibOptions {
  const count = width * height;
  if (count > MAX_GRID_CELLS) {
    throw new Refusal('too_large', `A map may have ${MAX_GRID_CELLS} cells; this has ${count}.`);
  }
  return { maxOutputLength: count, chunkSize: Math.max(64, count + 1) };
}

function gridOf({ width, height, resolution, origin }: Lattice, bytes: Buffer): Grid {
  if (bytes.length !== width * height) throw new RangeError(`There are ${bytes.length}.`);
  const cells = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  return { width, height, resolution, origin, cells };
}

const mismatch = ({ width, height }: Lattice, cause: unknown): Refusal =>
  new Refusal('invalid_input', `The map's cells are not ${width} × ${height} deflated bytes.`, {
    cause,
  });

export const packGrid = (grid: Grid): PackedGrid => ({
  ...grid,
  cells: deflateCells(grid).toString('base64'),
});

/** On another thread. */
export const packGridAside = async (grid: Grid): Promise<PackedGrid> => ({
  ...grid,
  cells: (await deflateCellsAside(grid)).toString('base64'),
});

export const unpackGrid = (packed: PackedGrid): Grid =>
  inflateGrid(packed, Buffer.from(packed.cells, 'base64'));

/** On another thread. */
export const unpackGridAside = (packed: PackedGrid): Promise<Grid> =>
  inflateGridAside(packed, Buffer.from(packed.cells, 'base64'));
