import { deflateSync, inflateSync } from 'node:zlib';
import type { Sight } from '../perception/sight.ts';
import type { Database } from './database.ts';

/** The geometry of unanswered questions' photos. A trigger drops it once a question is settled. */
export class Sights {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Part of the request's transaction. */
  add(requestId: string, { viewpoint, floorHeight, millimetres }: Sight): void {
    this.#database.run(
      'INSERT OR IGNORE INTO request_sights VALUES (?, ?, ?, ?, ?)',
      ...[requestId, viewpoint.camera, JSON.stringify(viewpoint), floorHeight],
      millimetres && deflateSync(millimetres, { level: 1 }),
    );
  }

  find(requestId: string, camera: string): Sight | undefined {
    const row = this.#database.get<{
      viewpoint: string;
      floorHeight: number;
      depth: Buffer | null;
    }>(
      `SELECT viewpoint, floor_height AS floorHeight, depth FROM request_sights
       WHERE request_id = ? AND camera = ?`,
      ...[requestId, camera],
    );
    if (!row) return undefined;
    return {
      viewpoint: JSON.parse(row.viewpoint) as Sight['viewpoint'],
      floorHeight: row.floorHeight,
      millimetres: row.depth && new Uint16Array(new Uint8Array(inflateSync(row.depth)).buffer),
    };
  }
}
