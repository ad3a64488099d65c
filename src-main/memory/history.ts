import type { ValidInput } from '../api/methods.ts';
import type { HelpRequest, Place } from '../api/records.ts';
import type { Database } from './database.ts';
import type { Dialogue } from './dialogue.ts';
import { pacing } from './pace.ts';
import { fold } from './words.ts';

export type DialogueFilters = Omit<ValidInput<'dialogue.list'>, 'placeId'> & { place?: Place };

/** Requests are read this many numbers at a time, however few of them pass the filters. */
const WINDOW = 200;
const AT_A_PLACE = 3;

const PASSING = `
  SELECT requests.id, concat_ws(' ', question, goal, answer ->> 'text', answer ->> 'author') AS words
  FROM requests NOT INDEXED
  CROSS JOIN stages ON stages.task_id = requests.task_id AND position = stage
  WHERE number < :before AND number >= :before - ${WINDOW}
    AND requests.status IN ('answered', 'withdrawn')
    AND (:kind IS NULL OR kind = :kind)
    AND (:since IS NULL OR asked_at >= :since)
    AND (:until IS NULL OR asked_at < :until)
    AND (:robotId IS NULL OR :robotId = (SELECT robot_id FROM tasks WHERE id = requests.task_id))
    AND (:placeId IS NULL
      OR EXISTS (SELECT 1 FROM place_requests WHERE place_id = :placeId AND request_id = requests.id)
      OR pow(x - :x, 2) + pow(y - :y, 2) <= ${AT_A_PLACE ** 2}
        AND floor_id = (SELECT floor_id FROM places WHERE id = :placeId))
  ORDER BY number DESC`;

/**
 * Finds past questions and answers. A search reads them rather than an index, so any run of
 * characters can be found in any script, and no character has a meaning of its own.
 */
export class DialogueHistory {
  readonly #database: Database;
  readonly #dialogue: Dialogue;

  constructor(database: Database, dialogue: Dialogue) {
    this.#database = database;
    this.#dialogue = dialogue;
  }

  /** Newest first. */
  async list(filters: DialogueFilters): Promise<HelpRequest[]> {
    const { limit, text = '', kind, since, until, robotId, place } = filters;
    const values = { kind, since, until, robotId, placeId: place?.id, x: place?.x, y: place?.y };
    const terms = fold(text).match(/\S+/g) ?? [];
    const pace = pacing();
    const found: HelpRequest[] = [];
    for (let before = this.#numberOf(filters.before); before > 1; before -= WINDOW) {
      const rows = this.#database.all<{ id: string; words: string }>(PASSING, {
        ...values,
        before,
      });
      for (const { id, words } of rows) {
        const folded = fold(words);
        if (terms.every((term) => folded.includes(term))) found.push(this.#dialogue.get(id));
        if (found.length === limit) return found;
        await pace();
      }
      await pace();
    }
    return found;
  }

  /** With no id, a number that is past the newest request's. */
  #numberOf(id: string | undefined): number {
    const row =
      id === undefined
        ? this.#database.get<{ number: number | null }>(
            'SELECT max(number) + 1 AS number FROM requests',
          )
        : this.#database.get<{ number: number }>('SELECT number FROM requests WHERE id = ?', id);
    return row?.number ?? 0;
  }
}
