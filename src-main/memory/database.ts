import { existsSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { Refusal } from '../api/errors.ts';
import type { Topic } from '../api/events.ts';
import { formatOf, migrate, reading, whyItFailed, writeWhole } from './database-file.ts';

const LOG_RETRY_MS = 200;

/** The one connection to the memory. A write has reached the disk by the time that it returns. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #changes = new Map<Topic, number>();
  readonly #onChange: (topic: Topic) => void;
  #logRetry: NodeJS.Timeout | undefined;

  constructor(path: string, onChange: (topic: Topic) => void) {
    this.#onChange = onChange;
    try {
      this.#sqlite = connect(path);
    } catch (cause) {
      throw cannotOpen(path, cause);
    }
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- SQL has no types to infer from
  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  /** The one column of a query, in its order. As a single JSON list, it costs far less than as rows. */
  integers(sql: string, ...values: unknown[]): number[] {
    const gathered = `WITH found (item) AS (${sql}) SELECT json_group_array(item) AS list FROM found`;
    return JSON.parse(this.get<{ list: string }>(gathered, ...values)!.list) as number[];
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
      const message = `The memory could not be written: ${whyItFailed(cause)}. This change was not stored.`;
      throw new Refusal('storage', message, { cause });
    }
  }

  /** Rises with every write to a topic, so that a reader can tell cheaply when to read again. */
  changes(topic: Topic): number {
    return this.#changes.get(topic) ?? 0;
  }

  /** What the records take, without the file's free pages. */
  bytes(): number {
    return this.get<{ bytes: number }>(
      `SELECT (page_count - freelist_count) * page_size AS bytes
       FROM pragma_page_count, pragma_freelist_count, pragma_page_size`,
    )!.bytes;
  }

  /**
   * Leaves nothing that has been deleted in the write-ahead log. While a backup is reading it, this
   * tries again later: waiting here would hold up Stop.
   */
  emptyLog(): void {
    clearTimeout(this.#logRetry);
    const patience = this.#sqlite.pragma('busy_timeout', { simple: true }) as number;
    this.#sqlite.pragma('busy_timeout = 0');
    let isEmpty = false;
    try {
      isEmpty = this.#sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
    } catch (error) {
      // A full disk, which may have room later.
      if (!(error instanceof Sqlite.SqliteError)) throw error;
    }
    this.#sqlite.pragma(`busy_timeout = ${patience}`);
    if (!isEmpty) this.#logRetry = setTimeout(() => this.emptyLog(), LOG_RETRY_MS).unref();
  }

  close(): void {
    clearTimeout(this.#logRetry);
    this.#sqlite.close();
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

export function cannotOpen(path: string, cause: unknown): Refusal {
  const message = `Cannot open the memory in ${path}: ${whyItFailed(cause)}. It was left as it is.`;
  return new Refusal('storage', message, { cause });
}

/** A new file appears whole, so one that is empty or has no tables is always damage. */
function create(path: string): void {
  const blank = new Sqlite(':memory:');
  migrate(blank, 0);
  const bytes = blank.serialize();
  blank.close();
  writeWhole(path, (draft) => writeFileSync(draft, bytes, { mode: 0o600 }));
}

function connect(path: string): Sqlite.Database {
  const isFile = path !== ':memory:';
  if (isFile && !existsSync(path)) create(path);
  const format = isFile ? reading(path, formatOf) : 0;
  const sqlite = new Sqlite(path);
  try {
    // A kill during the switch would leave a journal on disk, and a reader cannot roll that back.
    if (sqlite.pragma('journal_mode', { simple: true }) !== 'wal')
      sqlite.pragma('journal_mode = MEMORY');
    sqlite.pragma('journal_mode = WAL');
    sqlite.pragma('synchronous = FULL');
    sqlite.pragma('foreign_keys = ON');
    // Or an erased photo would linger in the file's free pages.
    sqlite.pragma('secure_delete = ON');
    migrate(sqlite, format);
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

export function found<T>(row: T | undefined, what: string): T {
  if (row === undefined) throw new Refusal('not_found', `There is no ${what}.`);
  return row;
}
