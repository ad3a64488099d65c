import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { distance } from '../../src-main/geometry/pose.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { MIGRATIONS } from '../../src-main/memory/migrations.ts';
import { backupFile, listBackups, memoryFile } from '../../src-main/storage/layout.ts';
import { stage, swap } from '../../src-main/storage/restoring.ts';
import { checkFile } from '../../src-main/storage/soundness.ts';
import { scratchFolder } from '../support/files.ts';
import { fixtureDirectory, fixtureResults } from './helpers.ts';
import { photosIn } from './rich-memory.ts';

const FORMATS = MIGRATIONS.map((_, index) => index + 1);
const REMEDY =
  'A released format needs a migration. For an unreleased one: node test/storage/make-fixture.ts';

function open(dataDirectory: string) {
  const core = openCore({ dataDirectory, connect: false });
  onTestFinished(() => core.close());
  return core;
}

function query(path: string, sql: string) {
  const sqlite = new Sqlite(path, { readonly: true });
  onTestFinished(() => void sqlite.close());
  return sqlite.prepare(sql).pluck().all();
}

describe.each(FORMATS)('the stored memory of format %i', (format) => {
  test('opens, and tells all that it told when it was made', async () => {
    const { madeAt, told } = fixtureResults(format);
    vi.useFakeTimers({ toFake: ['Date'], now: madeAt });
    onTestFinished(() => void vi.useRealTimers());
    const directory = fixtureDirectory(format);
    expect(() => checkFile(memoryFile(directory)), REMEDY).not.toThrow();
    const core = open(directory);

    for (const [call, result] of Object.entries(told)) {
      const [, method, input] = /^(\S+) (.*)$/.exec(call);
      // Results may gain fields.
      const now = { result: await core.call(method, JSON.parse(input)) };
      expect(now, call).toMatchObject({ result: withRoughConfidence(result) });
    }
    expect(photosIn(told).length).toBeGreaterThan(5);
    for (const hash of photosIn(told)) expect(core.photo(hash).readUInt16BE()).toBe(0xffd8);
    expect(await core.call('robots.list', {})).toMatchObject([{ name: 'Rover', stopped: true }]);
  });

  test('keeps the things that its robots saw, which no call tells', () => {
    const memory = new Memory(memoryFile(fixtureDirectory(format)));
    onTestFinished(() => memory.close());
    const [bin] = memory.things.nearest('F1', 'bin', { x: 4.5, y: 4.5 }, 1);
    expect(distance(bin, { x: 4.5, y: 4.5 })).toBeLessThan(0.4);
    expect(bin.surface.length).toBeGreaterThan(0);
  });

  test('can be worked on: its changes undone, and new ids given', async () => {
    const { call } = open(fixtureDirectory(format));
    const changes = await call('journal.list', {});
    await call(
      'journal.undo',
      changes.find(({ summary }) => /Old dock/.test(summary)),
    );
    expect(await call('places.search', { text: 'old dock' })).toMatchObject([{ status: 'active' }]);
    const ids = (await call('places.list', { status: 'any' })).map(({ id }) => id);
    const { id } = await call('places.create', { name: 'New', floor: 'Lab', x: 2, y: 2 });
    expect(ids).not.toContain(id);
  });
});

/** Confidence fades by the millisecond, and the fixture's was read with the clock running. */
const withRoughConfidence = (result) =>
  JSON.parse(JSON.stringify(result), (key, value) =>
    key === 'confidence' ? expect.closeTo(value, 3) : value,
  );

describe('with a later format', () => {
  const present = MIGRATIONS.length;
  const migrations = MIGRATIONS as string[];
  const formatOf = (path: string) => query(path, 'PRAGMA user_version')[0];
  afterEach(() => void migrations.splice(present));

  test('the memory is backed up before it is migrated, and only then', async () => {
    const directory = fixtureDirectory(present);
    migrations.push('ALTER TABLE places ADD COLUMN colour TEXT');
    await open(directory).close();
    await open(directory).close();
    const [backup, ...others] = listBackups(directory);
    expect([backup.kind, others]).toEqual(['before-migration', []]);
    expect(formatOf(backupFile(directory, backup.name))).toBe(present);
    expect(formatOf(memoryFile(directory))).toBe(present + 1);
  });

  test('a migration that fails changes nothing, and trying again makes no pile of backups', () => {
    const directory = fixtureDirectory(present);
    migrations.push('DELETE FROM zones; DROP TABLE nothing_of_the_kind');
    for (let i = 0; i < 3; i++) expect(() => open(directory)).toThrow(/left as it is/);
    expect(formatOf(memoryFile(directory))).toBe(present);
    expect(query(memoryFile(directory), 'SELECT name FROM zones')).toEqual(['Cables']);
    expect(listBackups(directory)).toEqual([]);
  });

  test('there is no migration without its backup', () => {
    const directory = fixtureDirectory(present);
    writeFileSync(join(directory, 'backups'), 'a file where the folder should be');
    migrations.push('ALTER TABLE places ADD COLUMN colour TEXT');
    expect(() => open(directory)).toThrow(/Cannot open the memory.*backups/);
    expect(formatOf(memoryFile(directory))).toBe(present);
  });

  test('an older backup is migrated as it is restored, and the file stays as it was', async () => {
    const [old, directory] = [memoryFile(fixtureDirectory(present)), scratchFolder()];
    migrations.push('ALTER TABLE places ADD COLUMN colour TEXT');
    stage(directory, old, 'old');
    swap(directory, 'old');
    expect([formatOf(old), formatOf(memoryFile(directory))]).toEqual([present, present + 1]);
    expect(await open(directory).call('zones.list', {})).toMatchObject([{ name: 'Cables' }]);
  });
});
