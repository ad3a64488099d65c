import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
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

function withPlaces(...names) {
  const memory = open();
  const floorId = memory.floors.ensure('Ground').id;
  const add = (name, evidence?) =>
    memory.journal.record('Test', 'Added', () =>
      memory.places.create(
        { floorId, pose: { x: 0, y: 0, yaw: 0 }, name, description: '', origin: 'operator' },
        evidence,
      ),
    ).result;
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

describe('places', () => {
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
