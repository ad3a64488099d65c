import type Sqlite from 'better-sqlite3';
import { reading } from '../memory/database-file.ts';
import { backupFile, listBackups, memoryFile } from './layout.ts';

// What a restore must not take back: the ids that have been given out, and Stop.

/** How many ids of each kind are passed over when nothing says which was the last. */
const IDS_SKIPPED = 100_000;

type Sequence = { name: string; seq: number };
type Robot = Record<'id' | 'name' | 'url' | 'corrections', string> &
  Record<'stopped' | 'hasGoal', number>;

const sequencesOf = (sqlite: Sqlite.Database): Sequence[] =>
  sqlite.prepare<[], Sequence>('SELECT name, seq FROM sqlite_sequence').all();

const robotsOf = (sqlite: Sqlite.Database): Robot[] =>
  sqlite
    .prepare<[], Robot>(
      'SELECT id, name, url, corrections, stopped, has_goal AS hasGoal FROM robots WHERE NOT removed',
    )
    .all();

function raise(restored: Sqlite.Database, sequences: Sequence[]): void {
  const own = new Map(sequencesOf(restored).map(({ name, seq }) => [name, seq]));
  for (const { name, seq } of sequences) {
    if (seq <= (own.get(name) ?? 0)) continue;
    own.set(name, seq);
    restored.prepare('DELETE FROM sqlite_sequence WHERE name = ?').run(name);
    restored.prepare('INSERT INTO sqlite_sequence VALUES (?, CAST(? AS INTEGER))').run(name, seq);
  }
}

function keepStops(restored: Sqlite.Database, robots: Robot[]): void {
  // Its name or its address may have changed since, and another lab's R1 is another robot.
  const isSame = 'NOT removed AND (url = :url OR (id = :id AND name = :name))';
  for (const robot of robots) {
    const { changes } = restored
      .prepare(
        `UPDATE robots SET stopped = max(stopped, :stopped), has_goal = max(has_goal, :hasGoal) WHERE ${isSame}`,
      )
      .run(robot);
    if (changes > 0 || !(robot.stopped || robot.hasGoal)) continue;
    // Dropped, it could be added again with its Stop released.
    const isFree = !restored.prepare('SELECT 1 FROM robots WHERE id = ?').get(robot.id);
    restored
      .prepare(
        `INSERT INTO robots (number, name, url, corrections, stopped, has_goal)
         VALUES (:number, :name, :url, :corrections, :stopped, :hasGoal)`,
      )
      .run({ ...robot, number: isFree ? Number(robot.id.slice(1)) : null });
  }
  if (robots.length > 0 && robots.every(({ stopped }) => stopped)) stopAll(restored);
}

const stopAll = (restored: Sqlite.Database): void =>
  void restored.exec('UPDATE robots SET stopped = 1 WHERE NOT removed');

function ifLegible<Row>(path: string, read: (sqlite: Sqlite.Database) => Row[]): Row[] {
  try {
    return reading(path, read);
  } catch {
    return [];
  }
}

export function carryFromSound(restored: Sqlite.Database, directory: string): void {
  reading(memoryFile(directory), (present) => {
    raise(restored, sequencesOf(present));
    keepStops(restored, robotsOf(present));
  });
}

/** What can still be read of a damaged memory may be out of date, so this assumes the worst. */
export function carryFromDamaged(restored: Sqlite.Database, directory: string): void {
  const backups = listBackups(directory).map(({ name }) => backupFile(directory, name));
  for (const path of [memoryFile(directory), ...backups])
    raise(restored, ifLegible(path, sequencesOf));
  const skipped = restored.prepare<[number], Sequence>(
    `SELECT name, coalesce(seq, 0) + ? AS seq FROM sqlite_schema LEFT JOIN sqlite_sequence USING (name)
     WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'`,
  );
  raise(restored, skipped.all(IDS_SKIPPED));
  keepStops(restored, ifLegible(memoryFile(directory), robotsOf));
  stopAll(restored);
}
