import type { Database } from './database.ts';
import type { Journal } from './journal.ts';
import { PHOTO_OWNERS, type Photos } from './photos.ts';

/** The pictures in transcripts that were made from a photo: shrunk for a model, or with marks drawn on. */
const COPIES = `
  SELECT copy.hash FROM transcript_photos AS copy JOIN place_photos AS photo
    ON copy.camera = 'stored photo of ' || photo.place_id || ', ' || photo.camera WHERE photo.hash = :hash
  UNION SELECT copy.hash FROM request_photos AS photo JOIN requests ON requests.id = photo.request_id
    JOIN transcripts USING (task_id, decision)
    JOIN transcript_photos AS copy ON transcript_id = transcripts.id AND copy.camera = photo.camera WHERE photo.hash = :hash
  UNION SELECT copy.hash FROM stages JOIN transcripts USING (task_id)
    JOIN transcript_photos AS copy ON transcript_id = transcripts.id AND copy.camera = 'goal' WHERE stages.photo = :hash
  UNION SELECT copy.hash FROM place_photos AS photo JOIN places ON places.id = photo.place_id
    JOIN decisions ON decisions.task_id = made_by_task AND abs(decisions.x - places.x) + abs(decisions.y - places.y) < 0.1
    JOIN transcripts ON transcripts.task_id = decisions.task_id AND decision = decisions.number
    JOIN transcript_photos AS copy ON transcript_id = transcripts.id AND copy.camera = photo.camera WHERE photo.hash = :hash`;

/** The views that were recorded for a replay by the same camera, in the same task and at the same spot. */
const RECORDED_ALIKE = `
  WITH shot (task_id, camera, x, y) AS (
    SELECT task_id, camera, x, y FROM request_photos JOIN requests ON id = request_id WHERE hash = :hash
    UNION SELECT made_by_task, camera, x, y FROM place_photos JOIN places ON id = place_id WHERE hash = :hash
    UNION SELECT task_id, camera, x, y FROM transcript_photos JOIN transcripts ON id = transcript_id
      JOIN decisions USING (task_id) WHERE hash = :hash AND decisions.number = decision)
  SELECT DISTINCT hash FROM shot JOIN recording_photos AS view USING (task_id)
  WHERE view.camera = shot.camera COLLATE NOCASE AND abs(view.x - shot.x) + abs(view.y - shot.y) < 0.5`;

/** Erases a photo and its copies from every record, and from the file's free pages and its log. */
export function erasePhoto(
  database: Database,
  photos: Photos,
  journal: Journal,
  hash: string,
  author: string,
): void {
  photos.jpeg(hash);
  const places = database.all<{ id: string; name: string }>(
    `SELECT id, name FROM places WHERE id IN (
       SELECT place_id FROM place_photos WHERE hash = :hash UNION SELECT review_id FROM review_photos WHERE hash = :hash)`,
    { hash },
  );
  database.write(['places', 'review', 'dialogue', 'help', 'tasks', 'decisions'], () => {
    const copies = [COPIES, RECORDED_ALIKE].flatMap((sql) =>
      database.all<{ hash: string }>(sql, { hash }),
    );
    for (const doomed of [{ hash }, ...copies]) {
      for (const owner of PHOTO_OWNERS)
        database.run(`DELETE FROM ${owner}_photos WHERE hash = :hash`, doomed);
      database.run('UPDATE stages SET photo = NULL WHERE photo = :hash', doomed);
      database.run('DELETE FROM photos WHERE hash = :hash', doomed);
    }
    const summary = `Erased a photo${places[0] ? ` of "${places[0].name}"` : ''}`;
    journal.recordFinal(
      author,
      summary,
      places.map(({ id }) => id),
    );
  });
  database.emptyLog();
}
