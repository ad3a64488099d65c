import type { Database } from './database.ts';

/** Figures over past tasks. */
export class Statistics {
  constructor(_database: Database) {}
}
