import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/files.ts';

const USUAL_FIELDS = {
  image: 'map.img',
  resolution: 0.05,
  origin: '[0, 0, 0]',
  negate: 0,
  occupied_thresh: 0.65,
  free_thresh: 0.196,
};

export const mapYaml = (fields = {}) =>
  Object.entries({ ...USUAL_FIELDS, ...fields })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${value}\n`)
    .join('');

/** Saves `map.img` and `map.yaml`, and gives the YAML file's path. */
export function saveMap(image: Buffer | string, fields = {}): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'map.img'), image);
  writeFileSync(join(folder, 'map.yaml'), mapYaml(fields));
  return join(folder, 'map.yaml');
}

export const pgm = (header: string, bytes: ArrayLike<number>) =>
  Buffer.concat([Buffer.from(header), Uint8Array.from(bytes)]);

/** `rows` are bytes in the file's order; `extra` follows the first 40 bytes of the header. */
export function bmp({ width, height, bits, rows, compression = 0, header = 40, extra = [] }) {
  const start = 14 + Math.max(header, 40 + 4 * extra.length);
  const head = Buffer.alloc(start);
  head.write('BM');
  [start, header, width, height].forEach((value, i) => head.writeInt32LE(value, 10 + 4 * i));
  head.writeUInt16LE(1, 26);
  head.writeUInt16LE(bits, 28);
  head.writeUInt32LE(compression, 30);
  extra.forEach((value, i) => head.writeUInt32LE(value, 54 + 4 * i));
  const padded = rows.map((row) =>
    Buffer.concat([Buffer.from(row)], Math.ceil(row.length / 4) * 4),
  );
  return Buffer.concat([head, ...padded]);
}
