import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src-main/api/errors.ts';
import { describeMap, readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import { sample } from '../support/files.ts';
import { bmp, mapYaml, pgm, saveMap } from './images.ts';

/** One picture, top row first, and the cells that it stands for, bottom row first. */
const GREYS = [0, 205, 254, 254, 254, 0];
const CELLS = [0, 0, 100, 100, -1, 0];
const PLAIN = pgm('P5 3 2 255\n', GREYS);

const cellsOf = async (image, fields?, options?) => [
  ...(await readMapFile(saveMap(image, fields), options)).grid.cells,
];
const picture = (channels = 1, bytes = GREYS) =>
  sharp(Uint8Array.from(bytes), {
    raw: { width: bytes.length / channels / 2, height: 2, channels },
  });
const deep = () =>
  sharp(Uint16Array.from(GREYS.map((grey) => grey * 257)), {
    raw: { width: 3, height: 2, channels: 1 },
  });
const bottomUp = (pixel) => [GREYS.slice(3).flatMap(pixel), GREYS.slice(0, 3).flatMap(pixel)];
const bitmap = (options) => bmp({ width: 3, height: 2, ...options });
const PALETTE = [0, 0xcdcdcd, 0xfefefe];
const MASKS = [0xff0000, 0xff00, 0xff, 0xff000000];

const IMAGES = {
  'binary PGM': () => PLAIN,
  'PGM with comments': () => pgm('P5\n# a 1\n3 # b\n2\n#c\n255\n', GREYS),
  'PGM with a CRLF header': () => pgm('P5\r\n3 2\r\n255\r\n', GREYS),
  'text PGM': () => `P2\r\n3 2\r\n255\r\n0 205 254 # top\r\n254\t254 0`,
  'PGM up to 1000': () => 'P2 3 2 1000 0 804 996 996 996 0',
  '16-bit PGM': () =>
    pgm(
      'P5 3 2 65535\n',
      GREYS.flatMap((grey) => [grey, grey ^ 1]),
    ),
  PPM: () =>
    pgm(
      'P6 3 2 255\n',
      GREYS.flatMap((grey) => [grey, grey, grey]),
    ),
  'grey PNG': () => picture().toColourspace('b-w').png().toBuffer(),
  'RGB PNG': () => picture().png().toBuffer(),
  'interlaced RGBA PNG': () => picture().ensureAlpha().png({ progressive: true }).toBuffer(),
  'palette PNG': () => picture().png({ palette: true, dither: 0 }).toBuffer(),
  '16-bit grey PNG': () => deep().toColourspace('grey16').png().toBuffer(),
  '16-bit RGB PNG': () => deep().toColourspace('rgb16').png().toBuffer(),
  '4-bit BMP': () =>
    bitmap({
      bits: 4,
      extra: PALETTE,
      rows: [
        [0x22, 0],
        [0x01, 0x20],
      ],
    }),
  '8-bit BMP': () =>
    bitmap({
      bits: 8,
      extra: PALETTE,
      rows: [
        [2, 2, 0],
        [0, 1, 2],
      ],
    }),
  'run-length BMP': () =>
    bitmap({
      bits: 8,
      compression: 1,
      extra: PALETTE,
      rows: [[2, 2, 1, 0, 0, 0, 0, 3, 0, 1, 2, 0, 0, 1]],
    }),
  '24-bit BMP': () => bitmap({ bits: 24, rows: bottomUp((v) => [v, v, v]) }),
  'top-down BMP': () =>
    bitmap({ bits: 24, height: -2, rows: bottomUp((v) => [v, v, v]).reverse() }),
  '32-bit BMP with a spare byte': () => bitmap({ bits: 32, rows: bottomUp((v) => [v, v, v, 0]) }),
  'V5 BMP': () =>
    bitmap({
      bits: 32,
      header: 124,
      compression: 3,
      extra: MASKS,
      rows: bottomUp((v) => [v, v, v, 255]),
    }),
};

describe('images', () => {
  test.for(Object.keys(IMAGES))('%s', async (name) => {
    expect(await cellsOf(await IMAGES[name]())).toEqual(CELLS);
  });

  test('1-bit BMP', async () => {
    const image = bitmap({ bits: 1, extra: [0, 0xffffff], rows: [[0b11000000], [0b01100000]] });
    expect(await cellsOf(image)).toEqual([0, 0, 100, 100, 0, 0]);
  });

  test('a first pixel that looks like white space is a pixel', async () => {
    expect(await cellsOf(pgm('P5 3 1 255\n', [10, 32, 35]), { mode: 'raw' })).toEqual([10, 32, 35]);
  });

  test('colour becomes grey by luma', async () => {
    const image = await picture(3, [255, 0, 0, 0, 0, 255]).png().toBuffer();
    expect(await cellsOf(image, { mode: 'raw' })).toEqual([29, 76]);
  });

  test('anything less than opaque is unknown, except in raw mode', async () => {
    const pixels = [0, 0, 0, 254, 0, 0, 0, 255];
    const rows = [pixels.slice(4), pixels.slice(0, 4)];
    for (const image of [
      await picture(4, pixels).png().toBuffer(),
      await picture(4, pixels).toColourspace('b-w').png().toBuffer(),
      bitmap({ width: 1, bits: 32, header: 108, compression: 3, extra: MASKS, rows }),
    ]) {
      expect(await cellsOf(image)).toEqual([100, -1]);
      expect(await cellsOf(image, { mode: 'scale' })).toEqual([100, -1]);
      expect(await cellsOf(image, { mode: 'raw' })).toEqual([0, 0]);
    }
  });
});

describe("Nav2's rule", () => {
  const ramp = pgm('P5 5 1 255\n', [0, 51, 100, 204, 255]);

  test.for([
    [{}, [100, 100, -1, -1, 0]],
    [{ negate: 1 }, [0, -1, -1, 100, 100]],
    [{ negate: 'true', free_thresh: 0.2 }, [0, 0, -1, 100, 100]],
    [{ negate: 'no', mode: 'Scale', free_thresh: 0, occupied_thresh: '"1"' }, [100, 80, 61, 20, 0]],
    [{ mode: 'raw', negate: 1 }, [0, 51, 100, -1, -1]],
  ])('%o', async ([fields, cells]) => {
    expect(await cellsOf(ramp, fields)).toEqual(cells);
  });

  test('grey that loads as free is warned of, or kept unknown', async () => {
    const path = saveMap(PLAIN, { free_thresh: 0.25 });
    expect(describeMap(await readMapFile(path))).toMatchObject({
      unknown: 0,
      warnings: [expect.stringContaining('--keep-grey-unknown')],
    });
    const kept = await readMapFile(path, { keepGreyUnknown: true });
    expect([[...kept.grid.cells], kept.warnings]).toEqual([CELLS, []]);
  });

  test('an origin yaw is kept, with a warning', async () => {
    expect(describeMap(await readMapFile(saveMap(PLAIN, { origin: '[-2, 1e1, 1.56]' })))).toEqual({
      width: 3,
      height: 2,
      resolution: 0.05,
      origin: [-2, 10, 1.56],
      free: 3,
      occupied: 2,
      unknown: 1,
      intermediate: 0,
      warnings: [expect.stringContaining('yaw of 1.56')],
    });
  });

  test('every sample map gives its expected cells', async (context) => {
    const { maps } = JSON.parse(readFileSync(sample(context, 'maps/expected.json'), 'utf8'));
    for (const [name, expected] of Object.entries(maps)) {
      const map = await readMapFile(sample(context, `maps/${name}/${expected.yaml}`));
      const hash = createHash('sha256').update(map.grid.cells).digest('hex');
      const { width, height, origin, free, occupied, unknown } = describeMap(map);
      expect(expected, name).toMatchObject({ width, height, origin, free, occupied, unknown });
      if (expected.grid_sha256) expect(hash, name).toBe(expected.grid_sha256);
    }
  });
});

describe('files as people keep them', () => {
  test.for([
    '/home/nobody/maps/map.img',
    'C:\\Users\\nobody\\map.img',
    '~/no-such-folder/map.img',
    'package://site/maps/map.img',
    '../elsewhere/MAP.IMG',
  ])('the image %s is found beside the YAML file', async (image) => {
    const { grid, warnings } = await readMapFile(saveMap(PLAIN, { image }));
    expect([...grid.cells]).toEqual(CELLS);
    expect(warnings).toEqual([expect.stringContaining(image)]);
  });

  test('a BOM, CRLF and extra fields change nothing', async () => {
    const path = saveMap(PLAIN);
    writeFileSync(path, `\uFEFF${mapYaml({ site: 'north' }).replaceAll('\n', '\r\n')}`);
    expect([...(await readMapFile(path)).grid.cells]).toEqual(CELLS);
  });
});

describe('refusals', () => {
  test.for([
    [{ resolution: undefined }, 'resolution: missing'],
    [{ negate: undefined }, 'negate: missing'],
    [{ free_thresh: '' }, 'free_thresh: missing'],
    [{ resolution: 0 }, 'resolution: must be from'],
    [{ resolution: '0,05' }, 'resolution: 0,05 is not a finite number'],
    [{ resolution: '.inf' }, 'resolution: Infinity is not a finite number'],
    [{ origin: '[0, 0, -nan]' }, 'origin[2]: -nan is not a finite number'],
    [{ origin: '[0, 0]' }, 'origin[2]: missing'],
    [{ origin: '0 0 0' }, 'origin: must be [x, y, yaw]'],
    [{ mode: 'binary' }, 'mode: '],
    [{ image: 'gone.pgm' }, 'gone.pgm, which is neither there nor beside it'],
    [{ image: 'map.yaml' }, 'is not a PGM, PNG, BMP or JPEG image'],
  ])('%o', async ([fields, message]) => {
    await expect(cellsOf(PLAIN, fields)).rejects.toThrow(message);
  });

  test.for(Object.keys(IMAGES))('a truncated %s', async (name) => {
    const whole = Buffer.from(await IMAGES[name]());
    await expect(cellsOf(whole.subarray(0, name.includes('PNG') ? -24 : -6))).rejects.toThrow(
      'truncated',
    );
  });

  test('a header that claims an absurd size', async () => {
    const png = await picture().png().toBuffer();
    png.writeUInt32BE(100_000, 16);
    png.writeUInt32BE(100_000, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    const huge = bitmap({ width: 100_000, height: 100_000, bits: 24, rows: [] });
    for (const image of ['P5 100000 100000 255\n', png, huge]) {
      await expect(cellsOf(image)).rejects.toMatchObject({
        code: 'too_large',
        message: expect.stringContaining('100000 × 100000'),
      });
    }
  });

  test('something other than the YAML file', async () => {
    const folder = dirname(saveMap(Buffer.concat([PLAIN, Buffer.alloc(3_000_000)])));
    await expect(readMapFile(join(folder, 'map.img'))).rejects.toThrow('give the YAML file');
    await expect(readMapFile(folder)).rejects.toThrow('is a folder');
    await expect(readMapFile(join(folder, 'gone.yaml'))).rejects.toThrow('There is no file');
  });

  const level = (n: number) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`;
  test.for([
    ['an alias bomb', ['l0: &l0 [x]', ...[...Array(12).keys()].map(level)].join('\n'), 'alias'],
    ['deep nesting', `a: ${'['.repeat(500_000)}`, 'nest'],
    ['a huge file', '#'.repeat(3_000_000), 'limit of 2 MB'],
    ['bad syntax', 'image: a.pgm\nnegate: 0: 1', 'at line 2'],
    ['a table', 'name,x,y', 'no named fields'],
    ['UTF-16', Buffer.from(`\uFEFF${mapYaml()}`, 'utf16le'), 'not UTF-8'],
    ['a repeated field', `${mapYaml()}negate: 1`, 'negate'],
  ])('%s', async ([, text, message]) => {
    const path = saveMap(PLAIN);
    writeFileSync(path, text);
    await expect(readMapFile(path)).rejects.toThrow(message);
  });

  test('a damaged image is read or refused, and nothing else', async () => {
    const names = fc.constantFrom(...Object.keys(IMAGES));
    await fc.assert(
      fc.asyncProperty(names, fc.nat(), fc.nat(255), async (name, at, byte) => {
        const image = Buffer.from(await IMAGES[name]());
        image[at % image.length] = byte;
        const result = await cellsOf(image).catch((error) => error);
        expect(Array.isArray(result) || result instanceof Refusal).toBe(true);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
