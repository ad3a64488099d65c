import type { Corrections, Profile } from '../api/profile.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Database } from './database.ts';

export interface LastSeen {
  floorId: string;
  pose: Pose | null;
  at: number | null;
}

export interface RosterEntry {
  id: string;
  name: string;
  url: string;
  corrections: Corrections;
  /** As of its last connection. */
  profile: Profile | null;
  lowBattery: number;
  chargingPlaceId: string | null;
  lastSeen: LastSeen | null;
  /** Whether a navigation goal of ours may still be running on it. */
  hasGoal: boolean;
  stopped: boolean;
}

type Row = Omit<RosterEntry, 'corrections' | 'profile' | 'lastSeen' | 'hasGoal' | 'stopped'> &
  Record<'corrections' | 'profile' | 'lastSeen', string> &
  Record<'hasGoal' | 'stopped', number>;

/** The robots that the console connects to. A removed one keeps its row for its tasks' sake. */
export class Roster {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): RosterEntry[] {
    return this.#database
      .all<Row>(
        `SELECT id, name, url, corrections, coalesce(profile, 'null') AS profile, low_battery AS lowBattery,
           charging_place_id AS chargingPlaceId, coalesce(last_seen, 'null') AS lastSeen, has_goal AS hasGoal, stopped
         FROM robots WHERE NOT removed ORDER BY number`,
      )
      .map((row) => ({
        ...row,
        corrections: JSON.parse(row.corrections) as Corrections,
        profile: JSON.parse(row.profile) as Profile | null,
        lastSeen: JSON.parse(row.lastSeen) as LastSeen | null,
        hasGoal: row.hasGoal === 1,
        stopped: row.stopped === 1,
      }));
  }

  add(name: string, url: string, corrections: Corrections): RosterEntry {
    this.#database.write(['robots'], () =>
      this.#database.run(
        'INSERT INTO robots (name, url, corrections) VALUES (?, ?, ?)',
        ...[name, url, JSON.stringify(corrections)],
      ),
    );
    return this.list().at(-1)!;
  }

  save({ corrections, profile, lastSeen, hasGoal, stopped, ...plain }: RosterEntry): void {
    this.#database.write([], () =>
      this.#database.run(
        `UPDATE robots SET name = :name, url = :url, corrections = :corrections, profile = :profile,
           low_battery = :lowBattery, charging_place_id = :chargingPlaceId, last_seen = :lastSeen,
           has_goal = :hasGoal, stopped = :stopped WHERE id = :id`,
        {
          ...plain,
          corrections: JSON.stringify(corrections),
          profile: profile && JSON.stringify(profile),
          lastSeen: lastSeen && JSON.stringify(lastSeen),
          hasGoal: Number(hasGoal),
          stopped: Number(stopped),
        },
      ),
    );
  }

  remove(id: string): void {
    this.#database.write(['robots'], () =>
      this.#database.run('UPDATE robots SET removed = 1 WHERE id = ?', id),
    );
  }
}
