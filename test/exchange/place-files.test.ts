import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeImportError } from '../../src-main/api/exchange-methods.ts';
import { readPlaceRows } from '../../src-main/exchange/place-rows.ts';
import { sample } from '../support/files.ts';

const CLEAN =
  'name,x,y,yaw,description\nCafé 3.100,9.08,-12.5,0,"Left, then on"\nLift,-1.125,4,1.5,\n';

async function placesIn(text) {
  const { rows, errors } = await readPlaceRows(text);
  expect(errors).toEqual([]);
  return rows.map(({ name, x, y, yaw, description }) => {
    return [name, ...[x, y, yaw].map((value) => Number(value.toFixed(6))), description];
  });
}

const european = (text) => text.replace(/,(?! )/g, ';').replace(/(?<=;-?\d+)\./g, ',');

const SAVINGS = {
  'CRLF and a BOM': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
  'mixed line ends': (text) => text.replace('\n', '\r\n').trimEnd(),
  'semicolons and decimal commas': european,
  'a sep= line': (text) => `sep=;\r\n${european(text)}`,
  tabs: (text) => text.replace(/,(?! )/g, '\t'),
  'spaces after commas': (text) => text.replace(/,(?! )/g, ', '),
  'quoted decimal commas': (text) => text.replace(/(?<=,)(-?\d+)\.(\d+)/g, '"$1,$2"'),
  'title rows': (text) => `[Draft] Places of level 3\nName,Survey\n\n${text}`,
  'empty rows and columns': (text) =>
    `${text.replace(/^(?=.)/gm, ',').replaceAll('\n', ',\n,,\n')} \n`,
  'a header with capitals and units': (text) =>
    text.replace(/.*/, ' Place Name ,X (m),y_m,Yaw [rad],DESCRIPTION'),
  'a row of units': (text) => text.replace('\n', '\n,(m),(m),rad,\n'),
  'a row of totals': (text) => `${text}Total,7.9,8.5,1.5,\n`,
  'typographic minus signs': (text) => text.replaceAll('-', '−'),
  "an accountant's negatives": (text) => text.replace(/-([\d.]+)/g, '($1)'),
  'separate accents and no-break spaces': (text) => text.normalize('NFD').replaceAll(' ', '\u00A0'),
};

test.for(Object.entries(SAVINGS))('a file with %s gives the same places', async ([, save]) => {
  const saved = save(CLEAN.replace(', then', ''));
  expect(await placesIn(saved)).toEqual([
    ['Café 3.100', 9.08, -12.5, 0, 'Left on'],
    ['Lift', -1.125, 4, 1.5, undefined],
  ]);
});

test('so does a real floor, saved in each of those ways', async (context) => {
  const text = readFileSync(sample(context, 'maps/utexas_gdc3/places.csv'), 'utf8').replaceAll(
    '\r',
    '',
  );
  const places = await placesIn(text);
  expect(places).toHaveLength(62);
  for (const save of Object.values(SAVINGS)) expect(await placesIn(save(text))).toEqual(places);
});

test.each([
  ['Yaw (°),Y (cm),name,x\n90,250,Lift,"1,200.5"', ['Lift', 1200.5, 2.5, 1.570796, undefined]],
  ['name;x;y;yaw in degrees\nLift;1.200,5;2,5 m;270', ['Lift', 1200.5, 2.5, -1.570796, undefined]],
  ['name, x, y, yaw, desc\n5" disk, 1e0, ２, 0, "a,\r\n""b"""', ['5" disk', 1, 2, 0, 'a,\n"b"']],
  ['{"places": [{"Name": 625, "x": "1.5", "y": 2, "yaw": 0}]}', ['625', 1.5, 2, 0, undefined]],
])('%j is read', async (text, place) => {
  expect(await placesIn(text)).toEqual([place]);
});

test.each([
  [
    'Title\n\nname,X (m),y\n"Two\nlines",1,2\n\nB,n/a,2',
    'Row 6, column X (m): "n/a" is not a number.',
  ],
  ['sep=;\nname;x;y\n;1;2', 'Row 2, column name is empty.'],
  ['name,x,y\nA,1', 'Row 2, column y is empty.'],
  ['name,x,y\nA,0x10,1', 'Row 2, column x: "0x10" is not a number.'],
  ['name,x,y\nA,1e9,1', 'is over 100000 m from the origin'],
  ['name;x;y\nA;1,234;2', '"1,234" could mean 1.234 or 1234. Write 1,2340 or 1234.'],
  ['name;x;y\nA;1.234;2,5', '"1.234" could mean 1.234 or 1234.'],
  ['name,x,y,yaw,description\nA,9,08,12,0,', 'Row 2 has more cells than the header.'],
  ['name,x,y,yaw\nA,1,2,90', 'call the column "yaw (deg)"'],
  ['name,x,y,status\nA,1,2,gone', 'must be active or retired'],
  ['name,x,y\nA\0,1,2', 'has a control character'],
  [`name,x,y\n${'A'.repeat(201)},1,2`, 'is longer than 200 characters'],
  ['[{"name": "A", "x": 1, "y": 2}, {"name": "B", "x": true, "y": 2}]', 'Row 2, column x: "true"'],
])('the error in %j is named', async (text, message) => {
  const { errors } = await readPlaceRows(text);
  expect(errors.map(describeImportError)).toEqual([expect.stringContaining(message)]);
});

test.for([
  ['is empty', ' \n'],
  ['no header', 'Lift,1,2'],
  ['no column for y', 'name,x\nA,1'],
  ['Both "x" and "X (m)"', 'name,x,y,X (m)'],
  ['unit of "x (px)"', 'name,x (px),y'],
  ['Row 3 has a quotation mark', 'name,x,y\nA,1,2\n"B,1,2\nC,1,2'],
  ['not valid JSON', '[{"name": "A",}]'],
  ['"A", "x": NaN, "y"', '[{"name": "A",\n"x": NaN,\n"y": 2}]'],
  ['list of places', '{"name": "A"}'],
  ['nests more than', `{"a":${'['.repeat(1e6)}`],
  ['200,000 rows', `name,x,y${'\nA,1,2'.repeat(200_001)}`],
])('a file is refused: %s', async ([cause, text]) => {
  await expect(readPlaceRows(text)).rejects.toThrow(cause);
});
