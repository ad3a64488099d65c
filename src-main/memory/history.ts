import type { HelpRequest } from '../api/records.ts';
import type { Database } from './database.ts';
import type { Dialogue } from './dialogue.ts';

/** Finds past questions and answers. */
export class DialogueHistory {
  readonly #database: Database;
  readonly #dialogue: Dialogue;

  constructor(database: Database, dialogue: Dialogue) {
    this.#database = database;
    this.#dialogue = dialogue;
  }

  list(limit: number, before?: string): HelpRequest[] {
    return this.#database
      .all<{ id: string }>(
        `SELECT id FROM requests WHERE status IN ('answered', 'withdrawn')
         AND (:before IS NULL OR number < (SELECT number FROM requests WHERE id = :before))
         ORDER BY number DESC LIMIT :limit`,
        { before, limit },
      )
      .map(({ id }) => this.#dialogue.get(id));
  }
}
