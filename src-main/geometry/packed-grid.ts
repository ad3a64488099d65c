import { promisify } from 'node:util';
import { deflate, deflateSync, inflate, inflateSync } from 'node:zlib';
import { Refusal } from '../api/errors.ts';
import type { PackedGrid } from '../api/records.ts';
import { MAX_GRID_CELLS, type Grid, type Lattice } from './grid.ts';

const QUICK = { level: 1, chunkSize: 2 ** 18 };

export const deflateCells = ({ cells }: Grid): Buffer => deflateSync(cells, QUICK);

/** On another thread. */
export const deflateCellsAside = ({ cells }: Grid): Promise<Buffer> =>
  promisify(deflate)(cells, QUICK);

/** On another thread, for cells that we deflated ourselves. */
export async function inflateGridAside(lattice: Lattice, packed: Buffer): Promise<Grid> {
  const count = lattice.width * lattice.height;
  const { buffer, byteOffset } = await promisify(inflate)(packed, inOnePiece(count));
  return { ...lattice, cells: new Int8Array(buffer, byteOffset, count) };
}

/** Or zlib would make thousands of small pieces, and copy them together. */
const inOnePiece = (count: number) => ({
  maxOutputLength: count,
  chunkSize: Math.max(64, count + 1),
});

export function inflateGrid({ width, height, resolution, origin }: Lattice, packed: Buffer): Grid {
  const count = width * height;
  if (count > MAX_GRID_CELLS) {
    throw new Refusal('too_large', `A map may have ${MAX_GRID_CELLS} cells; this has ${count}.`);
  }
  const mismatch = `The map's cells are not ${width} × ${height} deflated bytes.`;
  let bytes: Buffer;
  try {
    bytes = inflateSync(packed, inOnePiece(count));
  } catch (cause) {
    throw new Refusal('invalid_input', mismatch, { cause });
  }
  if (bytes.length !== count) throw new Refusal('invalid_input', mismatch);
  const cells = new Int8Array(bytes.buffer, bytes.byteOffset, count);
  return { width, height, resolution, origin, cells };
}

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
