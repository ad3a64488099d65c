import type { Database } from '../database.ts';
import { pacing } from '../pace.ts';

/** Each is read from an index of its own. */
const REASONS = [
  'SELECT CAST(substr(place_id, 2) AS INTEGER) FROM place_beliefs WHERE doubt IS NOT NULL',
  'SELECT number FROM places INDEXED BY flagged_places WHERE flag IS NOT NULL',
  'SELECT number FROM places WHERE expires_at <= :now',
];

/** The numbers of the places, of any status, that there is a doubt about. A remap can make that all of them. */
export async function doubtedNumbers(database: Database): Promise<Set<number>> {
  const pace = pacing();
  const doubted = new Set<number>();
  for (const sql of REASONS) {
    for (const number of database.integers(sql, { now: Date.now() })) doubted.add(number);
    await pace();
  }
  return doubted;
}
