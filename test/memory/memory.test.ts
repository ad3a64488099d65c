import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { filledGrid } from '../../src-main/geometry/grid.ts';
import { Database } from '../../src-main/memory/database.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { MIGRATIONS } from '../../src-main/memory/migrations.ts';
import { scratchFolder } from '../support/files.ts';

const newPath = () => join(scratchFolder(), 'memory.sqlite');

function open(path = newPath()) {
  const memory = new Memory(path);
  onTestFinished(() => memory.close());
  return memory;
}

const map = (changes = {}) => ({
  ...filledGrid({ width: 4, height: 3, resolution: 0.05, origin: { x: 1, y: 2, yaw: 3.14 } }, 0),
  ...changes,
});

function withPlaces(...names) {
  const memory = open();
  const floorId = memory.floors.import('Ground', map()).id;
  const add = (name, evidence?) =>
    memory.places.create(
      { floorId, pose: { x: 0, y: 0, yaw: 0 }, name, description: '', origin: 'operator' },
      evidence,
    );
  names.forEach((name) => add(name));
  return { memory, add, search: (text) => memory.places.search(text, {}).map(({ name }) => name) };
}

describe('the database', () => {
  test('uses WAL, full sync and foreign keys, and records its version', () => {
    const database = new Database(newPath(), () => {});
    const pragma = (name) => database.get(`PRAGMA ${name}`)[name];
    expect(['journal_mode', 'synchronous', 'foreign_keys', 'user_version'].map(pragma)).toEqual([
      'wal',
      2,
      1,
      MIGRATIONS.length,
    ]);
    database.close();
  });

  test('from a newer release is refused untouched', () => {
    const path = newPath();
    new Memory(path).close();
    new Sqlite(path).exec('PRAGMA user_version = 999').close();
    const before = readFileSync(path);
    expect(() => new Memory(path)).toThrow(/newer EvoLife Console.*format 999/);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test('that is damaged is refused and not replaced', () => {
    const path = newPath();
    writeFileSync(path, 'a year of memory, overwritten by something else');
    expect(() => new Memory(path)).toThrow(/not a database.*left as it is/);
    expect(readFileSync(path, 'utf8')).toMatch(/^a year/);
  });

  test('keeps all of a joint write or none', () => {
    const { memory, add, search } = withPlaces();
    expect(() => memory.together(() => [add('first'), memory.places.get('P9')])).toThrow(
      /no place P9/,
    );
    expect(search('')).toEqual([]);
    expect(search('first')).toEqual([]);
  });
});

describe('a floor', () => {
  test('is recognised by an identical map, also after the rounding of the wire', () => {
    const { floors } = open();
    const { id } = floors.import('Ground', map());
    expect(
      floors.recognise(
        map({ resolution: Math.fround(0.05), origin: { x: 1, y: 2, yaw: 3.14 - 2 * Math.PI } }),
        null,
      ),
    ).toBe(id);
  });

  test.each([
    ['cell', { cells: Int8Array.of(100, ...Array(11).fill(0)) }],
    ['origin', { origin: { x: 1.05, y: 2, yaw: 3.14 } }],
    ['shape', { width: 3, height: 4 }],
  ])('with another %s is another floor', (_, changes) => {
    const { floors } = open();
    const frame = { id: 'same', name: 'Lab' };
    expect(floors.recognise(map(changes), frame)).not.toBe(floors.recognise(map(), frame));
    expect(floors.list().map(({ name }) => name)).toEqual(['Lab', 'Lab 2']);
  });

  test('that robots mapped by themselves takes a map published in the same frame', () => {
    const { floors } = open();
    const frame = { id: 'same', name: 'Lab' };
    const id = floors.recognise(null, frame);
    floors.saveKnown(id, map({ resolution: 0.1 }));
    expect([floors.recognise(map(), frame), floors.recognise(null, frame)]).toEqual([id, id]);
    expect(floors.map(id)).toEqual({ revision: 2, published: map(), known: map() });
    expect(floors.mapVersion(id)).toBe(2);
  });

  test('is unknown with neither a map nor a persistent frame', () => {
    expect(open().floors.recognise(null, null)).toBeNull();
  });

  test("that a robot brought takes an import's name, once", () => {
    const { floors } = open();
    const id = floors.recognise(map(), null);
    expect(floors.import('Third', map())).toMatchObject({ id, name: 'Third' });
    expect(floors.import('Third', map())).toMatchObject({ id });
    expect(() => floors.import('Fourth', map())).toThrow('already the floor "Third"');
    expect(() => floors.import('third', map({ resolution: 0.1 }))).toThrow(
      'already has another map',
    );
  });

  test('is still recognised after robots have added to its map', () => {
    const { floors } = open();
    const unknown = map({ cells: new Int8Array(12).fill(-1) });
    const id = floors.recognise(unknown, null);
    floors.saveKnown(id, map());
    expect(floors.recognise(unknown, null)).toBe(id);
    expect(floors.map(id)).toEqual({ revision: 2, published: unknown, known: map() });
  });
});

describe('places', () => {
  test.each([
    ['625', ['Room 625', 'Room 6250']],
    ['CAFES', ['Café']],
    ['电梯', ['六楼电梯口']],
    ['elevator', ['Lift']],
    ['go to the lift', ['Lift']],
    ['booksh', ['Bookshelves']],
    ['room 7', []],
    ['"', []],
    ['room NEAR 625', []],
  ])('a search for %s finds %j', (text, names) => {
    expect(
      withPlaces('Room 6250', 'Room 625', 'Café', '六楼电梯口', 'Lift', 'Bookshelves').search(text),
    ).toEqual(names);
  });

  test('no text is ever taken for query syntax', async () => {
    const { memory, search } = withPlaces('Lab');
    const text = fc.string({
      unit: fc.oneof(
        fc.constantFrom('"', '*', '-', ':', '(', '^', ' OR ', ' ', '\0'),
        fc.string({ unit: 'binary', maxLength: 2 }),
      ),
    });
    const finds = (query) =>
      search(query).length <= 1 && memory.places.named('F1', query).length <= 1;
    await fc.assert(fc.property(text, finds), { seed: 1, numRuns: 300 });
  });

  test('the same photo is stored once', () => {
    const { memory, add } = withPlaces();
    const evidence = {
      objects: [],
      crop: null,
      requestIds: [],
      photos: [{ camera: 'front', jpeg: Buffer.from('same') }],
    };
    const [a, b] = [add('a', evidence), add('b', evidence)];
    expect(a.photos).toEqual(b.photos);
    expect(memory.photos.jpeg(a.photos[0].hash).toString()).toBe('same');
  });
});
