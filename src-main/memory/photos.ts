import { hash } from 'node:crypto';
import type { Photo } from '../api/records.ts';
import { found, type Database } from './database.ts';

export interface NewPhoto {
  camera: string;
  jpeg: Buffer;
}

type Owner = 'place' | 'request' | 'transcript';

/** Pictures, each stored once under its hash however many records show it. */
export class Photos {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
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
    this.#database.run('INSERT OR IGNORE INTO photos VALUES (?, ?)', digest, jpeg);
    return digest;
  }

  /** Makes these the owner's photos. Part of the owner's transaction. */
  attach(owner: Owner, id: string, photos: readonly NewPhoto[]): void {
    this.#database.run(`DELETE FROM ${owner}_photos WHERE ${owner}_id = ?`, id);
    photos.forEach(({ camera, jpeg }, position) => {
      this.#database.run(
        `INSERT INTO ${owner}_photos VALUES (?, ?, ?, ?)`,
        ...[id, position, camera, this.store(jpeg)],
      );
    });
  }
}
