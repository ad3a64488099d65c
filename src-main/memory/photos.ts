import { hash } from 'node:crypto';
import type { Photo } from '../api/records.ts';
import { found, type Database } from './database.ts';

export interface NewPhoto {
  camera: string;
  jpeg: Buffer;
}

/** Each has a table of its photos. */
export const PHOTO_OWNERS = ['place', 'request', 'transcript', 'review', 'recording'] as const;
/** One whose photos are a short list that is replaced whole. */
type Owner = Exclude<(typeof PHOTO_OWNERS)[number], 'recording'>;

/** Pictures, each stored once under its hash however many records show it. */
export class Photos {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  count(): number {
    return this.#database.get<{ count: number }>('SELECT count(*) AS count FROM photos')!.count;
  }

  has(digest: string): boolean {
    return this.#database.get('SELECT 1 FROM photos WHERE hash = ?', digest) !== undefined;
  }

  jpeg(digest: string): Buffer {
    const row = this.#database.get<NewPhoto>('SELECT jpeg FROM photos WHERE hash = ?', digest);
    return found(row, 'such photo').jpeg;
  }

  of(owner: Owner, id: string): Photo[] {
    return this.#database.all(
      `SELECT hash, camera FROM ${owner}_photos WHERE ${owner}_id = ? ORDER BY position`,
      id,
    );
  }

  /** Returns the photo's hash. Part of its owner's transaction. */
  store(jpeg: Buffer): string {
    const digest = hash('sha256', jpeg);
    this.#database.run('INSERT OR IGNORE INTO photos (hash, jpeg) VALUES (?, ?)', digest, jpeg);
    return digest;
  }

  /** Makes these the owner's photos. Part of the owner's transaction. */
  attach(owner: Owner, id: string, photos: readonly NewPhoto[]): void {
    this.link(
      owner,
      id,
      photos.map(({ camera, jpeg }) => ({ camera, hash: this.store(jpeg) })),
    );
  }

  /** Deletes a photo that no record shows, and that no place has ever had. */
  dropIfUnused(digest: string): void {
    const unused = PHOTO_OWNERS.map(
      (owner) => `NOT EXISTS (SELECT 1 FROM ${owner}_photos WHERE hash = :digest)`,
    );
    this.#database.run(
      `DELETE FROM photos WHERE hash = :digest AND NOT is_kept AND ${unused.join(' AND ')}
         AND NOT EXISTS (SELECT 1 FROM stages WHERE photo = :digest)`,
      { digest },
    );
  }

  /** Like `attach`, for stored photos. Those that have been erased are left out. */
  link(owner: Owner, id: string, photos: readonly Photo[]): void {
    this.#database.run(`DELETE FROM ${owner}_photos WHERE ${owner}_id = ?`, id);
    photos.forEach(({ camera, hash }, position) => {
      this.#database.run(
        `INSERT INTO ${owner}_photos SELECT ?, ?, ?, hash FROM photos WHERE hash = ?`,
        ...[id, position, camera, hash],
      );
      if (owner === 'place')
        this.#database.run('UPDATE photos SET is_kept = 1 WHERE hash = ? AND NOT is_kept', hash);
    });
  }
}
