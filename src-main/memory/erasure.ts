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
    for (const doomed of [{ hash }, ...database.all<{ hash: string }>(COPIES, { hash })]) {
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
