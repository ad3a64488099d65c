import { expect, test } from 'vitest';
import { readProfile, writeProfile } from '../../src-main/robot/profile-file.ts';

const PROFILE = {
  ...{ ros: 2, namespace: '/tb1', radius: 0.2, maxSpeed: 0.3, driver: 'move_base' },
  ...{ velocityIsStamped: true, mapGrows: false, scan: 'scan', battery: null },
  cameras: [
    {
      ...{ name: '007', colour: 'image_raw', colourInfo: 'camera_info', depth: null },
      ...{ depthInfo: null, smallDepth: null, smallDepthInfo: null, detections: null },
    },
  ],
};
const clean = writeProfile(PROFILE);

test('a written profile names its format, explains itself and reads back', () => {
  expect(clean).toMatch(/^# A robot profile[^]*\nformat: evolife-robot\/1\n/);
  expect(readProfile(clean)).toEqual(PROFILE);
  for (const profile of [{}, { namespace: '', cameras: [] }])
    expect(readProfile(writeProfile(profile))).toEqual(profile);
});

test.each([
  ['a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['bare CR and non-breaking spaces', clean.replaceAll('\n', '\r').replaceAll(' ', '\u00a0')],
  ['JSON', `\uFEFF${JSON.stringify(PROFILE, null, '\t')}`],
  ['capitals', clean.replace(/^[ -]*\w+:/gm, (key) => key.toUpperCase())],
  ['snake_case', clean.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)],
  ['yes and no', clean.replace(': true', ': Yes').replace(': false', ': off')],
  ['numbers in quotes', clean.replace(/: ([\d.]+)$/gm, ': "$1"')],
  [
    'other spellings',
    clean
      .replaceAll('colour', 'color')
      .replace(': move_base', ': Move-Base')
      .replace(': 2', ': ROS 2'),
  ],
  [
    'other words for null',
    clean.replace('null\n\n', 'None\n\n').replace('depth: null', 'depth:').replace(': null', ': ~'),
  ],
  [
    'an alias',
    clean.replace('battery: null', 'battery: &lacks null').replaceAll(': null', ': *lacks'),
  ],
])('it reads the same with %s', (_, text) => expect(readProfile(text)).toEqual(PROFILE));

const levels = [...'bcdefg'].map(
  (name, i) => `${name}: &${name} [${Array(9).fill(`*${'abcdef'[i]}`)}]`,
);

test.each([
  ['', 'no named fields'],
  ['radius: 0,25', 'radius: must be a number'],
  ['radius: 25 cm', 'radius: must be a number with no unit'],
  ['radius:', 'radius: must be a number'],
  ['radius: 25', 'radius: Too big'],
  ['raduis: 0.2', 'raduis: there is no such field'],
  ['url: ws://robot:9090', 'holds no address'],
  ['maxSpeed: 0.2\nmax_speed: 0.9', 'max_speed: it is given twice'],
  ['mapGrows: maybe', 'mapGrows: must be true or false'],
  ['scan: yes', 'scan: must be a name'],
  ['scan: my scan', 'scan: must be a ROS name'],
  ['baseFrame:', 'baseFrame: needs a value'],
  ['driver: teb', 'driver: '],
  ['format: evolife-robot/2', 'format is "evolife-robot/2"'],
  ['cameras: [front]', 'cameras.0 has no named fields'],
  ['cameras: [&a {name: a, colour: b, colourInfo: c}, *a]', 'two are called a'],
  ['ros: 2\n\tscan: scan', 'at line 2'],
  ['r\0o\0s\0', 'not UTF-8'],
  [`scan: ${'['.repeat(9000)}`, 'nests more than'],
  [`${'- '.repeat(9000)}a`, 'nests more than'],
  [`a: &a [1]\n${levels.join('\n')}`, 'aliases'],
  ['#'.repeat(40_000), '32 kB at most'],
])('a bad file is refused by its cause (%#)', (text, cause) => {
  expect(() => readProfile(text)).toThrow(cause);
});

test('a file of another kind is refused as that, and not for its first field', () => {
  expect(() => readProfile('name: Lab\nformat: evolife-world/1')).toThrow('"evolife-world/1"');
});
