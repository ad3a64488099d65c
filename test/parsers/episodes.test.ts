import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sampleOf } from '../../src-main/bench/datasets/sample.ts';
import { PUBLISHED, writeJson } from '../habitat/published.ts';
import { scratchFolder } from '../support/files.ts';
import { damagedBytes, damagedFields, expectFinite, readOrRefused, runs } from './damage.ts';

/** Writes a benchmark's files as they are published, and returns each with what it holds. */
function published(name: string) {
  const folder = scratchFolder();
  const paths = [PUBLISHED[name](folder)];
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => /\.json(\.gz)?$/.test(file))
    .map((file) => {
      const [path, isPacked] = [join(folder, file), file.endsWith('.gz')];
      const bytes = readFileSync(path);
      return { path, isPacked, bytes, content: JSON.parse(isPacked ? gunzipSync(bytes) : bytes) };
    });
  return { files, read: () => sampleOf({ paths, seed: 1 }, new AbortController().signal) };
}

const backwards = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

describe.each(Object.keys(PUBLISHED))('episodes of %s', (name) => {
  test('are the same whatever the order and spacing of their fields', async () => {
    const { files, read } = published(name);
    const expected = await read();
    const property = fc.asyncProperty(
      fc.constantFrom(backwards, null),
      fc.constantFrom('', ' ', '\t', '\r\n'),
      async (order, space) => {
        for (const { path, isPacked, content } of files) {
          const text = JSON.stringify(content, order, space);
          writeFileSync(path, isPacked ? gzipSync(text) : text);
        }
        expect(await read()).toEqual(expected);
      },
    );
    await fc.assert(property, runs(4));
  });

  test('are read or refused when a file is damaged', async () => {
    const { files, read } = published(name);
    const damages = fc.oneof(
      ...files.flatMap(({ bytes, content }, index) =>
        [damagedFields(content), damagedFields(content), damagedBytes(bytes)].map((damage) =>
          fc.tuple(fc.constant(index), damage),
        ),
      ),
    );
    const property = fc.asyncProperty(damages, async ([index, damaged]) => {
      const { path, bytes } = files[index];
      if (Buffer.isBuffer(damaged)) writeFileSync(path, damaged);
      else writeJson(path, damaged);
      expectFinite(await readOrRefused(read).finally(() => writeFileSync(path, bytes)));
    });
    await fc.assert(property, runs(40));
  });
});
