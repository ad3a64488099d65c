import type { Photo } from '../api/records.ts';
import type { Bounds } from '../geometry/bounds.ts';
import type { Point, Pose } from '../geometry/pose.ts';
import type { Database } from './database.ts';
import type { NewPhoto, Photos } from './photos.ts';

/** Of all tasks together. Past this, each new view displaces the oldest. */
export const MOST_VIEWS = 30_000;
/** So few that no transaction holds up a robot. */
const ERASED_AT_ONCE = 20;

export interface RecordedPose extends Pose {
  floorId: string;
  /** Of motion since the pose before, by the robot's clock. Null if nothing joins the two. */
  seconds: number | null;
  at: number;
}

/** Its point is where the robot stood. */
export type NewView = NewPhoto & Point & { at: number };

export type TakenView = Photo & { at: number };

/** Where each task's robot was, and what it saw. */
export class Recordings {
  readonly #database: Database;
  readonly #photos: Photos;

  constructor(database: Database, photos: Photos) {
    this.#database = database;
    this.#photos = photos;
  }

  poses(taskId: string): RecordedPose[] {
    return this.#database.all(
      `SELECT floor_id AS floorId, x, y, yaw, seconds, noted_at AS at FROM recording_poses
       WHERE task_id = ? ORDER BY number`,
      taskId,
    );
  }

  views(taskId: string): TakenView[] {
    return this.#database.all(
      'SELECT hash, camera, taken_at AS at FROM recording_photos WHERE task_id = ? ORDER BY number',
      taskId,
    );
  }

  count(taskId: string): { poses: number; views: number } {
    return this.#database.get(
      `SELECT (SELECT count(*) FROM recording_poses WHERE task_id = :taskId) AS poses,
              (SELECT count(*) FROM recording_photos WHERE task_id = :taskId) AS views`,
      { taskId },
    )!;
  }

  /** The active places that there were by a task's end, oldest first. Its own are the last to be left out. */
  placeIds(taskId: string, floorId: string, bounds: Bounds, limit: number): string[] {
    const rows = this.#database.all<{ id: string }>(
      `SELECT id FROM (
         SELECT id, created_at FROM places
         WHERE floor_id = :floorId AND x BETWEEN :left AND :right AND y BETWEEN :bottom AND :top AND status = 'active'
           AND created_at <= (SELECT coalesce(ended_at, 1e18) FROM tasks WHERE id = :taskId)
         ORDER BY made_by_task IS :taskId DESC, origin = 'landmark' LIMIT :limit
       ) ORDER BY created_at`,
      { taskId, floorId, limit, ...bounds },
    );
    return rows.map(({ id }) => id);
  }

  addPoses(taskId: string, poses: readonly RecordedPose[]): void {
    this.#database.write([], () => {
      for (const pose of poses) {
        this.#database.run(
          `INSERT INTO recording_poses (task_id, floor_id, x, y, yaw, seconds, noted_at)
           VALUES (:taskId, :floorId, :x, :y, :yaw, :seconds, :at)`,
          { taskId, ...pose },
        );
      }
    });
  }

  addView(taskId: string, { camera, jpeg, x, y, at }: NewView): void {
    this.#database.write([], () => {
      this.#database.run(
        'INSERT INTO recording_photos (task_id, camera, hash, x, y, taken_at) VALUES (?, ?, ?, ?, ?, ?)',
        ...[taskId, camera, this.#photos.store(jpeg), x, y, at],
      );
      this.#dropViews(`number <= (SELECT max(number) FROM recording_photos) - ${MOST_VIEWS}`);
    });
  }

  /** Erases a task's views from the file and its log, a few at each step. */
  *eraseViews(taskId: string): Generator<void> {
    const some = `number IN (SELECT number FROM recording_photos WHERE task_id = ? LIMIT ${ERASED_AT_ONCE})`;
    while (this.#database.write(['storage'], () => this.#dropViews(some, taskId)) > 0) yield;
    this.#database.emptyLog();
  }

  #dropViews(condition: string, ...values: unknown[]): number {
    const sql = `DELETE FROM recording_photos WHERE ${condition} RETURNING hash`;
    const dropped = this.#database.all<{ hash: string }>(sql, ...values);
    for (const { hash } of dropped) this.#photos.dropIfUnused(hash);
    return dropped.length;
  }
}
