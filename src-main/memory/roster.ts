import type { Database } from './database.ts';

export interface RosterEntry {
  id: string;
  name: string;
  url: string;
  stopped: boolean;
}

/** The robots that the console connects to. A removed one keeps its row for its tasks' sake. */
export class Roster {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): RosterEntry[] {
    return this.#database
      .all<Omit<RosterEntry, 'stopped'> & { stopped: number }>(
        'SELECT id, name, url, stopped FROM robots WHERE NOT removed ORDER BY number',
      )
      .map((row) => ({ ...row, stopped: row.stopped === 1 }));
  }

  add(name: string, url: string): RosterEntry {
    const id = this.#database.write(['robots'], () =>
      this.#database.insert('INSERT INTO robots (name, url) VALUES (?, ?)', name, url),
    );
    return { id, name, url, stopped: false };
  }

  setUrl(id: string, url: string): void {
    this.#set(id, 'url', url);
  }

  setStopped(id: string, stopped: boolean): void {
    this.#set(id, 'stopped', Number(stopped));
  }

  remove(id: string): void {
    this.#set(id, 'removed', 1);
  }

  #set(id: string, column: 'url' | 'stopped' | 'removed', value: string | number): void {
    this.#database.write(['robots'], () =>
      this.#database.run(`UPDATE robots SET ${column} = ? WHERE id = ?`, value, id),
    );
  }
}
