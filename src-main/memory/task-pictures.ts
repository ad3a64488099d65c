import type { Database } from './database.ts';
import { STANDING } from './dialogue.ts';
import type { Photos } from './photos.ts';

/** So few that no transaction holds up a robot. */
const AT_ONCE = 20;
const POSES_AT_ONCE = 1000;

const IS_NO_PLACES = `NOT photos.is_kept AND NOT EXISTS (SELECT 1 FROM review_photos WHERE hash = photos.hash)`;

/** A question keeps its views while it is open, belongs to a place, or has an answer that stands. */
const IS_SPENT = `status NOT IN ('open', 'interrupted')
  AND NOT EXISTS (SELECT 1 FROM place_requests WHERE request_id = requests.id)
  AND NOT (${STANDING})`;

/** Transcripts and recordings come first, since erasing a photo finds its copies there by way of the others. */
const LINKS = [
  {
    find: `SELECT link.rowid AS link, hash FROM transcripts JOIN transcript_photos AS link ON transcript_id = id
           JOIN photos USING (hash) WHERE task_id = :taskId`,
    cut: 'DELETE FROM transcript_photos WHERE rowid = ?',
  },
  {
    find: 'SELECT number AS link, hash FROM recording_photos JOIN photos USING (hash) WHERE task_id = :taskId',
    cut: 'DELETE FROM recording_photos WHERE number = ?',
  },
  {
    find: `SELECT link.rowid AS link, hash FROM requests JOIN request_photos AS link ON request_id = id
           JOIN photos USING (hash) WHERE task_id = :taskId AND ${IS_SPENT}`,
    cut: 'DELETE FROM request_photos WHERE rowid = ?',
  },
  {
    find: 'SELECT stages.rowid AS link, hash FROM stages JOIN photos ON hash = photo WHERE task_id = :taskId',
    cut: 'UPDATE stages SET photo = NULL WHERE rowid = ?',
  },
];

/** What a model was shown, the views of questions, the pictures of goals, and recordings. */
export class TaskPictures {
  readonly #database: Database;
  readonly #photos: Photos;

  constructor(database: Database, photos: Photos) {
    this.#database = database;
    this.#photos = photos;
  }

  /** Deletes those of the tasks that ended before a time, a few at each step. */
  *expire(before: number): Generator<void> {
    const tasks = this.#database.all<{ id: string }>(
      'SELECT id FROM tasks WHERE ended_at < ?',
      before,
    );
    for (const { id } of tasks) {
      for (const kind of LINKS) while (this.#dropSome(id, kind)) yield;
      while (this.#dropSomePoses(id)) yield;
      yield;
    }
  }

  /** Those that begin a stretch stay, since they tell which floor each decision was made on. */
  #dropSomePoses(taskId: string): boolean {
    const drop = `DELETE FROM recording_poses WHERE number IN (
      SELECT number FROM recording_poses WHERE task_id = ? AND seconds IS NOT NULL LIMIT ${POSES_AT_ONCE}) RETURNING 1`;
    return this.#database.write([], () => this.#database.all(drop, taskId).length > 0);
  }

  #dropSome(taskId: string, { find, cut }: (typeof LINKS)[number]): boolean {
    const links = this.#database.all<{ link: number; hash: string }>(
      `${find} AND ${IS_NO_PLACES} LIMIT ${AT_ONCE}`,
      { taskId, now: Date.now() },
    );
    if (links.length === 0) return false;
    this.#database.write(['tasks', 'decisions', 'dialogue', 'storage'], () => {
      for (const { link } of links) this.#database.run(cut, link);
      for (const { hash } of links) this.#photos.dropIfUnused(hash);
    });
    return true;
  }
}
