import type { Changed, Contradiction, Reliance } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import type { HelpRequest, Reuse } from '../api/records.ts';
import { found, type Database } from './database.ts';
import { STANDING, type Dialogue } from './dialogue.ts';
import type { Journal } from './journal.ts';
import type { Places } from './places.ts';
import type { TaskLog } from './task-log.ts';

interface Parts {
  dialogue: Dialogue;
  places: Places;
  tasks: TaskLog;
  journal: Journal;
}

/** What becomes of answers after they are given: their reuse, their contradictions and their retraction. */
export class Answers {
  readonly #database: Database;
  readonly #parts: Parts;
  readonly #change: (id: string, changes: Pick<HelpRequest, 'retraction'>) => void;
  readonly #changeContradiction: (id: string, changes: { isDismissed: number }) => void;

  constructor(database: Database, parts: Parts) {
    this.#database = database;
    this.#parts = parts;
    const { dialogue, places, journal } = parts;
    this.#change = journal.track<Pick<HelpRequest, 'retraction'>>('answer', {
      read: (id) => ({ retraction: dialogue.get(id).retraction }),
      write: (id, { retraction }) =>
        database.write(['dialogue', 'review'], () => {
          database.run(
            'UPDATE requests SET retraction = ? WHERE id = ?',
            retraction && JSON.stringify(retraction),
            id,
          );
          for (const place of dialogue.get(id).places) places.reindex(place.id);
        }),
    });
    const pair = `earlier_id || ' ' || later_id = ?`;
    this.#changeContradiction = journal.track<{ isDismissed: number }>('contradiction', {
      read: (id) =>
        found(
          database.get(`SELECT is_dismissed AS isDismissed FROM contradictions WHERE ${pair}`, id),
          'such contradiction',
        ),
      write: (id, { isDismissed }) =>
        database.write(['dialogue', 'review'], () =>
          database.run(`UPDATE contradictions SET is_dismissed = ? WHERE ${pair}`, isDismissed, id),
        ),
    });
  }

  /** Noted once for each task and way. A task's own answers are not reused by it. */
  noteReuse({ id, taskId: askedIn }: HelpRequest, taskId: string, how: Reuse['how']): void {
    const isNoted = this.#database.get(
      'SELECT 1 FROM reuses WHERE request_id = ? AND task_id = ? AND how = ?',
      id,
      taskId,
      how,
    );
    if (askedIn === taskId || isNoted) return;
    this.#database.write(['dialogue'], () =>
      this.#database.run('INSERT INTO reuses VALUES (?, ?, ?, ?)', id, taskId, how, Date.now()),
    );
  }

  /** Whether a task has acted on an answer already, or the last task that did so failed. */
  isSpent(id: string, taskId: string): boolean {
    const users = this.#database.all<{ id: string; status: string }>(
      `SELECT id, status FROM tasks WHERE id IN (
         SELECT task_id FROM requests WHERE id = :id UNION
         SELECT task_id FROM reuses WHERE request_id = :id AND how != 'offered'
       ) ORDER BY number DESC`,
      { id },
    );
    const lastEnded = users.find(({ status }) => status === 'succeeded' || status === 'failed');
    return users.some((user) => user.id === taskId) || lastEnded?.status === 'failed';
  }

  noteContradiction(earlierId: string, laterId: string): void {
    this.#database.write(['dialogue', 'review'], () =>
      this.#database.run(
        'INSERT OR IGNORE INTO contradictions (earlier_id, later_id) VALUES (?, ?)',
        earlierId,
        laterId,
      ),
    );
  }

  contradictions(): Contradiction[] {
    const { dialogue } = this.#parts;
    return this.#database
      .all<{ earlier: string; later: string }>(
        `SELECT earlier_id AS earlier, later_id AS later FROM contradictions WHERE NOT is_dismissed
         AND (SELECT count(*) FROM requests WHERE id IN (earlier_id, later_id) AND ${STANDING}) = 2 ORDER BY rowid DESC`,
        { now: Date.now() },
      )
      .map(({ earlier, later }) => ({
        earlier: dialogue.get(earlier),
        later: dialogue.get(later),
      }));
  }

  reconcile(earlier: string, later: string, author: string): Changed {
    const { changeId } = this.#parts.journal.record(
      author,
      `Let both ${earlier} and ${later} stand`,
      () => this.#changeContradiction(`${earlier} ${later}`, { isDismissed: 1 }),
    );
    return { changeId };
  }

  reliance(id: string): Reliance {
    const { dialogue, places, tasks } = this.#parts;
    const request = dialogue.get(id);
    if (!request.answer) throw new Refusal('conflict', 'That question has no answer.');
    const users = this.#ids(
      'SELECT task_id AS id FROM reuses WHERE request_id = ? GROUP BY task_id ORDER BY min(used_at)',
      id,
    );
    const madeByIt = this.#ids(
      `SELECT id FROM places JOIN place_requests ON place_id = id WHERE request_id = :id AND made_by_task IN (
         SELECT task_id FROM requests WHERE id = :id UNION SELECT task_id FROM reuses WHERE request_id = :id AND how = 'repeat')`,
      { id },
    );
    const bound = request.places.map((place) => places.get(place.id));
    return {
      places: bound.filter((place) => madeByIt.includes(place.id)),
      otherPlaces: bound.filter((place) => !madeByIt.includes(place.id)),
      tasks: [request.taskId, ...users].map((taskId) => tasks.get(taskId)),
    };
  }

  retract(id: string, reason: string, author: string): Changed {
    const { dialogue, places, journal } = this.#parts;
    const { places: made, otherPlaces } = this.reliance(id);
    const { retraction, goal } = dialogue.get(id);
    if (retraction) throw new Refusal('conflict', 'That answer has been retracted already.');
    const why = reason === '' ? '' : `: ${reason}`;
    const { changeId } = journal.record(
      author,
      `Retracted the answer ${id} about "${goal}"${why}`,
      () => {
        this.#change(id, { retraction: { author, reason, retractedAt: Date.now() } });
        for (const place of made.filter(({ status }) => status === 'active')) {
          places.change(place.id, {
            status: 'retired',
            retiredReason: `The answer that led here was retracted${why}`,
          });
        }
        for (const place of otherPlaces) {
          places.change(place.id, {
            requestIds: places.state(place.id).requestIds.filter((other) => other !== id),
          });
        }
      },
    );
    return { changeId };
  }

  #ids(sql: string, ...values: unknown[]): string[] {
    return this.#database.all<{ id: string }>(sql, ...values).map(({ id }) => id);
  }
}
