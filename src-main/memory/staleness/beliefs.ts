import type { Place } from '../../api/records.ts';
import type { Database } from '../database.ts';
import { believe, confidenceNow, FINDINGS, type Belief, type Report } from './belief.ts';
import { isSameSpot } from './survey.ts';

type Dated = Pick<Place, 'id' | 'x' | 'y' | 'createdAt' | 'reviewedAt'>;

export interface StoredReport extends Report {
  taskId: string;
  robotId: string;
  at: number;
}

const REPORTS_KEPT = 50;

const rightAt = ({ createdAt, reviewedAt }: Dated): number => reviewedAt ?? createdAt;

/** What robots have reported of each place, and how sure of it that leaves the console. */
export class Beliefs {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  assess(place: Dated): Pick<Place, 'confidence' | 'doubt'> {
    const belief = this.#database.get<Belief>(
      'SELECT confidence, held_at AS heldAt, doubt FROM place_beliefs WHERE place_id = ?',
      place.id,
    ) ?? { confidence: 1, heldAt: rightAt(place), doubt: null };
    return { confidence: confidenceNow(belief), doubt: belief.doubt };
  }

  /** Those that count: of the spot where it is now, and since it was vouched for. Oldest first. */
  reports(place: Dated): StoredReport[] {
    return this.#database
      .all<Omit<StoredReport, 'isVisit'> & { isVisit: number; x: number; y: number }>(
        `SELECT task_id AS taskId, robot_id AS robotId, x, y, finding, is_visit AS isVisit, detail, elsewhere, found_at AS at
         FROM place_evidence WHERE place_id = ? AND found_at > ? ORDER BY found_at, rowid`,
        ...[place.id, place.reviewedAt ?? 0],
      )
      .filter((row) => isSameSpot(row, place))
      .map((row) => ({ ...row, isVisit: row.isVisit === 1 }));
  }

  /** Replaces whatever the same task has reported of the place before. */
  add(place: Dated, report: Omit<StoredReport, 'at'>): void {
    const { id, x, y } = place;
    // Or robots that can tell nothing would crowd out the reports of those that can.
    if (report.finding === 'reached' && this.reports(place).at(-1)?.finding !== 'blocked') return;
    const { doubt } = this.assess(place);
    this.#database.write([], () => {
      this.#database.run(
        `INSERT INTO place_evidence VALUES (:id, :taskId, :robotId, :x, :y, :finding, :isVisit, :detail, :elsewhere, :now)
         ON CONFLICT DO UPDATE SET x = :x, y = :y, finding = :finding, is_visit = :isVisit, detail = :detail,
           elsewhere = :elsewhere, found_at = iif(finding = :finding AND is_visit = :isVisit, found_at, :now)`,
        { ...report, id, x, y, isVisit: Number(report.isVisit), now: Date.now() },
      );
      this.#database.run(
        `DELETE FROM place_evidence WHERE rowid IN (
           SELECT rowid FROM place_evidence WHERE place_id = ? ORDER BY found_at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
        ...[id, REPORTS_KEPT],
      );
      if (FINDINGS[report.finding].kind === 'seen')
        this.#database.run('UPDATE places SET seen_at = ? WHERE id = ?', Date.now(), id);
      this.weigh(place);
    });
    if (doubt ?? this.assess(place).doubt) this.#database.write(['places', 'review'], () => null);
  }

  /** Weighs a place's evidence afresh. Part of the transaction that changes either. */
  weigh(place: Dated): void {
    const reports = this.reports(place);
    if (reports.length === 0) {
      this.#database.run('DELETE FROM place_beliefs WHERE place_id = ?', place.id);
      return;
    }
    const since = reports.length < REPORTS_KEPT ? rightAt(place) : reports[0]!.at;
    this.#database.run(
      'INSERT OR REPLACE INTO place_beliefs VALUES (:id, :confidence, :heldAt, :doubt)',
      { id: place.id, ...believe(reports, since) },
    );
  }
}
