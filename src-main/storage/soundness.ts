import { hash } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { formatOf, migrate, reading, Unsound } from '../memory/database-file.ts';

/**
 * How every table, trigger and view is defined, to the letter: SQLite reads a tokenizer's or a parent
 * table's name only when it writes. Indexes and FTS5's own tables are its affair.
 */
const shapeOf = (sqlite: Sqlite.Database): string =>
  sqlite
    .prepare(
      `SELECT sql FROM sqlite_schema WHERE type != 'index' AND name NOT GLOB 'sqlite_*'
         AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY name`,
    )
    .pluck()
    .all()
    .join()
    .replaceAll(/(?:--.*|\s)+/g, ' ');

function checkShape(sqlite: Sqlite.Database, format: number): void {
  const model = new Sqlite(':memory:');
  migrate(model, 0, format);
  const expected = shapeOf(model);
  model.close();
  if (shapeOf(sqlite) !== expected)
    throw new Unsound(`its tables are not those of format ${format}`);
}

/** The quick check reads every page, and the full one also compares each index with its table. */
export function checkPages(sqlite: Sqlite.Database, check: 'quick' | 'integrity'): void {
  if (sqlite.pragma(`${check}_check(1)`, { simple: true }) !== 'ok')
    throw new Unsound('it is damaged');
}

/** SQLite has no checksums, but a photo's name is one, and photos are most of the file. */
function checkPhotos(sqlite: Sqlite.Database): void {
  const photos = sqlite.prepare<[], { hash: string; jpeg: Buffer }>(
    'SELECT hash, jpeg FROM photos',
  );
  for (const photo of photos.iterate()) {
    if (hash('sha256', photo.jpeg) !== photo.hash)
      throw new Unsound(`its photo ${photo.hash} is damaged`);
  }
}

/** Reads the whole file, and throws unless it is a memory that this version can restore. */
export function checkFile(path: string): void {
  reading(path, (sqlite) => {
    const format = formatOf(sqlite);
    checkPages(sqlite, 'integrity');
    checkShape(sqlite, format);
    checkPhotos(sqlite);
  });
}
