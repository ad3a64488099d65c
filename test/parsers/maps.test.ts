import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import { packGrid, unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { bmp, pgm } from '../maps/images.ts';
import { scratchFolder } from '../support/files.ts';
import { damagedBytes, damagedFields, expectFinite, readOrRefused, runs } from './damage.ts';

const FIELDS = {
  ...{ image: 'map.image', resolution: 0.05, origin: [-1.5, 2, 0] },
  ...{ negate: 0, occupied_thresh: 0.65, free_thresh: 0.196, mode: 'trinary' },
};
const CELL_OF_GREY = { 0: 100, 205: -1, 254: 0 };

function read(folder: string, yaml: string | Buffer, image: Buffer | string) {
  writeFileSync(join(folder, 'map.yaml'), yaml);
  writeFileSync(join(folder, 'map.image'), image);
  return readMapFile(join(folder, 'map.yaml'));
}

/** Each takes rows of greys, from the top. */
const FORMATS = {
  'binary PGM': (rows, width, height) => pgm(`P5\n# made\n${width} ${height}\n255\n`, rows.flat()),
  'text PGM': (rows, width, height) => `P2 ${width}\t${height} 255\r\n${rows.flat().join(' ')}\r\n`,
  '16-bit PGM': (rows, width, height) =>
    pgm(
      `P5 ${width} ${height} 65535 `,
      rows.flat().flatMap((grey) => [grey, grey]),
    ),
  PNG: (rows, width, height) =>
    sharp(Buffer.from(rows.flat()), { raw: { width, height, channels: 1 } })
      .png()
      .toBuffer(),
  BMP(rows, width, height) {
    const colours = rows.toReversed().map((row) => row.flatMap((grey) => [grey, grey, grey]));
    return bmp({ width, height, bits: 24, rows: colours });
  },
};

const pictures = fc.integer({ min: 1, max: 9 }).chain((width) =>
  fc.array(fc.array(fc.constantFrom(0, 205, 254), { minLength: width, maxLength: width }), {
    minLength: 1,
    maxLength: 5,
  }),
);
const spellings = fc.constantFrom(
  JSON.stringify,
  (fields) => stringify(fields),
  (fields) => `\uFEFF%YAML 1.1\n---\n${stringify(fields)}`.replaceAll('\n', ' # note\r\n'),
  (fields) => stringify(fields).replace(/(?<= )-?\d[\d.e+-]*$/gm, '"$&"'),
  (fields) => stringify({ base: fields }).replace('base:', 'base: &base') + '<<: *base\n',
);

test('a map has the same cells and origin in every format and spelling', async () => {
  const folder = scratchFolder();
  const metres = fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((x) => x + 0);
  const property = fc.asyncProperty(pictures, spellings, metres, async (rows, spell, x) => {
    const [width, height] = [rows[0].length, rows.length];
    const cells = Int8Array.from(rows.toReversed().flat(), (grey) => CELL_OF_GREY[grey]);
    for (const save of Object.values(FORMATS)) {
      const yaml = spell({ ...FIELDS, origin: [x, 2, 0] });
      const { grid } = await read(folder, yaml, await save(rows, width, height));
      expect(grid).toEqual({ width, height, cells, resolution: 0.05, origin: { x, y: 2, yaw: 0 } });
      expect(unpackGrid(packGrid(grid))).toEqual(grid);
    }
  });
  await fc.assert(property, runs(25));
});

const ROWS = [
  [0, 205, 254],
  [254, 254, 0],
];

async function expectSound(reading: () => unknown) {
  const grid = (await readOrRefused(reading))?.grid;
  expectFinite(grid);
  if (grid) expect(grid.cells).toHaveLength(grid.width * grid.height);
  expect(grid?.cells.find((cell) => cell < -1 || cell > 100)).toBeUndefined();
}

test('a damaged YAML file is read or refused', async () => {
  const [folder, image] = [scratchFolder(), FORMATS['text PGM'](ROWS, 3, 2)];
  const files = fc.oneof(
    damagedBytes(stringify(FIELDS)),
    damagedFields({ ...FIELDS, mode: 'scale' }).map((fields) => stringify(fields)),
  );
  await fc.assert(
    fc.asyncProperty(files, (yaml) => expectSound(() => read(folder, yaml, image))),
    runs(150),
  );
});

test.for(Object.keys(FORMATS))('a damaged %s is read or refused', async (format) => {
  const [folder, yaml] = [scratchFolder(), stringify(FIELDS)];
  const images = damagedBytes(await FORMATS[format](ROWS, 3, 2));
  await fc.assert(
    fc.asyncProperty(images, (image) => expectSound(() => read(folder, yaml, image))),
    runs(30),
  );
});
