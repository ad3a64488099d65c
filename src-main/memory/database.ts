import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { messageOf, Refusal } from '../api/errors.ts';
import type { Topic } from '../api/events.ts';
import { MIGRATIONS } from './migrations.ts';

/** The one connection to the memory. A write has reached the disk by the time that it returns. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #changes = new Map<Topic, number>();
  readonly #onChange: (topic: Topic) => void;

  constructor(path: string, onChange: (topic: Topic) => void) {
    this.#onChange = onChange;
    try {
      const version = existsSync(path) ? storedVersion(path) : 0;
      if (version > MIGRATIONS.length) {
        throw new Error(
          `a newer EvoLife Console wrote it (format ${version}; this one reads up to ${MIGRATIONS.length}). Upgrade to open it`,
        );
      }
      this.#sqlite = new Sqlite(path);
      this.#sqlite.pragma('journal_mode = WAL');
      this.#sqlite.pragma('synchronous = FULL');
      this.#sqlite.pragma('foreign_keys = ON');
      // Or an erased photo would linger in the file's free pages.
      this.#sqlite.pragma('secure_delete = ON');
      this.#migrate(version);
    } catch (cause) {
      const message = `Cannot open the memory in ${path}: ${messageOf(cause)}. It was left as it is.`;
      throw new Refusal('storage', message, { cause });
    }
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- SQL has no types to infer from
  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  run(sql: string, ...values: unknown[]): void {
    this.#prepare(sql).run(...values);
  }

  /** Runs an INSERT and returns the id that the new row was given. */
  insert(sql: string, ...values: unknown[]): string {
    return this.get<{ id: string }>(`${sql} RETURNING id`, ...values)!.id;
  }

  /** Runs `work` as one transaction, and then announces what it changed. Calls may nest. */
  write<T>(topics: Topic[], work: () => T): T {
    try {
      const result = this.#sqlite.transaction(work)();
      for (const topic of topics) {
        this.#changes.set(topic, this.changes(topic) + 1);
        this.#onChange(topic);
      }
      return result;
    } catch (cause) {
      if (!(cause instanceof Sqlite.SqliteError)) throw cause;
      throw new Refusal('storage', `The memory could not be written: ${cause.message}.`, { cause });
    }
  }

  /** Rises with every write to a topic, so that a reader can tell cheaply when to read again. */
  changes(topic: Topic): number {
    return this.#changes.get(topic) ?? 0;
  }

  /** Leaves nothing that has been deleted in the write-ahead log. */
  emptyLog(): void {
    this.#sqlite.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.#sqlite.close();
  }

  #migrate(version: number): void {
    MIGRATIONS.slice(version).forEach((migration, applied) => {
      this.#sqlite.transaction(() => {
        this.#sqlite.exec(migration);
        this.#sqlite.pragma(`user_version = ${version + applied + 1}`);
      })();
    });
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** Read-only, because closing a writable connection would checkpoint a file that we may refuse. */
function storedVersion(path: string): number {
  const sqlite = new Sqlite(path, { readonly: true });
  try {
    return sqlite.pragma('user_version', { simple: true }) as number;
  } finally {
    sqlite.close();
  }
}

export function found<T>(row: T | undefined, what: string): T {
  if (row === undefined) throw new Refusal('not_found', `There is no ${what}.`);
  return row;
}
