import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readPlaceRows } from '../../src-main/exchange/place-rows.ts';
import { readProfile } from '../../src-main/robot/profile-file.ts';
import { admit } from '../../src-main/storage/copying.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { directoryWith, openOffline } from '../storage/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { damagedBytes, damagedFields, expectFinite, readOrRefused, runs } from './damage.ts';

test('a place has the same position in any separator, decimal mark and unit', async () => {
  const millimetres = fc.integer({ min: -999_999, max: 999_999 });
  const dialects = fc.constantFrom([',', '.'], [';', ','], [';', '.'], ['\t', ','], ['|', '.']);
  const units = fc.constantFrom(['m', 1000], ['cm', 10], ['mm', 1]);
  const points = fc.array(fc.tuple(millimetres, millimetres), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    points,
    dialects,
    units,
    async (given, [separator, mark], [unit, size]) => {
      const cell = (value) => String(value / size).replace('.', mark);
      const lines = [
        ['name', `x (${unit})`, `y (${unit})`],
        ...given.map((point, i) => [`Spot ${i}`, ...point.map(cell)]),
      ];
      const { rows, errors } = await readPlaceRows(
        lines.map((line) => line.join(separator)).join('\n'),
      );
      // 1,234 with nothing else to go by is refused, and never guessed at.
      for (const { message } of errors) expect(message).toMatch(/could mean/);
      if (errors.length === 0) expect(rows).toHaveLength(given.length);
      for (const { name, x, y } of rows)
        expect([x, y]).toEqual(
          given[name.slice(5)].map((value) => expect.closeTo(value / 1000, 9)),
        );
    },
  );
  await fc.assert(property, runs(100));
});

test('a damaged file of places is read or refused', async () => {
  const place = {
    id: 'P1',
    name: 'Lift',
    floor: 'G',
    x: 1.5,
    y: -2,
    yaw: 1,
    aliases: ['Up'],
    status: 'active',
  };
  const texts = fc.oneof(
    damagedFields({ places: [place, { ...place, id: 'P2' }] }).map((fields) =>
      JSON.stringify(fields),
    ),
    damagedBytes(JSON.stringify([place])).map(String),
    damagedBytes('name,x (m),y,yaw,aliases\n"Lift, north",1.5,-2,90°,Up\nDesk,3,4,,\n').map(String),
  );
  const property = fc.asyncProperty(texts, async (text) =>
    expectFinite(await readOrRefused(() => readPlaceRows(text))),
  );
  await fc.assert(property, runs(300));
});

test("a damaged robot's profile is read or refused", async () => {
  const profile = {
    ...{ ros: 2, namespace: '/ada', radius: 0.3, driver: 'nav2', scan: 'scan' },
    cameras: [{ name: 'front', colour: '/image', colourInfo: '/info' }],
  };
  readProfile(stringify(profile));
  const texts = fc.oneof(
    damagedFields(profile).map((fields) => stringify(fields)),
    damagedBytes(stringify(profile)).map(String),
  );
  const property = fc.asyncProperty(texts, async (text) =>
    expectFinite(await readOrRefused(() => readProfile(text))),
  );
  await fc.assert(property, runs(200));
});

test('a damaged backup is refused, or else opens with every place and photo', async () => {
  const sound = readFileSync(memoryFile(directoryWith(['Lift', 'Kitchen'], 2000)));
  // Most of so small a file is the empty space in its pages.
  const used = [...sound.keys()].filter((at) => sound[at] !== 0);
  const flipped = fc.tuple(fc.noBias(fc.nat(used.length - 1)), fc.nat(7)).map(([index, bit]) => {
    const bytes = Buffer.from(sound);
    bytes[used[index]] ^= 1 << bit;
    return bytes;
  });
  const property = fc.asyncProperty(
    fc.oneof(flipped, flipped, damagedBytes(sound)),
    async (bytes) => {
      const folder = scratchFolder();
      writeFileSync(join(folder, 'upload'), bytes);
      const isAdmitted = await readOrRefused(
        () => (admit(join(folder, 'upload'), memoryFile(folder), 'it'), true),
      );
      if (!isAdmitted) return;
      const { call, core } = openOffline(folder);
      const places = await call('places.list');
      expect(places).toHaveLength(2);
      for (const place of places) await call('places.get', place);
      await call('places.create', { name: 'New', floor: places[0].floor, x: 0, y: 0 });
      await call('journal.list');
      await core.close();
    },
  );
  await fc.assert(property, { ...runs(40), endOnFailure: true });
});

test.for([
  ['tokenize = "ascii', 'tokenize = "ascai'],
  ['REFERENCES floors', 'REFERENCES flours'],
])('a backup in which %s has become %s is refused', ([sound, spoilt]) => {
  const text = readFileSync(memoryFile(directoryWith(['Lift'])), 'latin1');
  const folder = scratchFolder();
  writeFileSync(join(folder, 'upload'), text.replaceAll(sound, spoilt), 'latin1');
  expect(() => admit(join(folder, 'upload'), memoryFile(folder), 'it')).toThrow(
    'its tables are not those of format',
  );
});
