import type { z } from 'zod';
import type { Topic } from '../api/events.ts';
import type { Database } from './database.ts';

/** Named settings, as JSON. Never a key. */
export class StoredSettings {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> | undefined {
    const row = this.#database.get<{ value: string }>(
      'SELECT value FROM settings WHERE name = ?',
      name,
    );
    return row && schema.parse(JSON.parse(row.value));
  }

  set(name: string, value: unknown, alsoChanged: Topic[] = []): void {
    this.#database.write(['settings', ...alsoChanged], () =>
      this.#database.run(
        'INSERT OR REPLACE INTO settings VALUES (?, ?)',
        name,
        JSON.stringify(value),
      ),
    );
  }
}
