import type { Database } from './database.ts';
import type { Photos } from './photos.ts';

/** Where each task's robot was, and what it saw. */
export class Recordings {
  constructor(_database: Database, _photos: Photos) {}
}
