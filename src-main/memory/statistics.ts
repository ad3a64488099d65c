import type { Holdup } from '../api/insight-methods.ts';
import type { Point, Stage, Task } from '../api/records.ts';
import { found, type Database } from './database.ts';

/** From one time, up to but not including another. */
export interface Span {
  start: number;
  end: number;
}

/** A task that has ended, and is not a review check. */
export interface PastTask extends Pick<Task, 'id' | 'robotId' | 'status' | 'reason' | 'stages'> {
  navigatorKind: Task['navigatorKind'];
  /** The floor that it began on. */
  floorId: string | null;
  placeId: string | null;
  endedAt: number;
}

/** What a task took. */
export interface Effort {
  /** When its Navigator was first put to work; null if it never was. */
  startedAt: number | null;
  decisions: number;
  questions: number;
  /** Null unless it called a model, and every call had a price. */
  cost: number | null;
  answersReused: number;
}

/** A question that has been answered or withdrawn. */
export interface PastQuestion {
  robotId: string;
  doorId: string | null;
  askedAt: number;
  answeredAt: number | null;
}

export type PastHoldup = Omit<Holdup, 'goal'> & Point & { floorId: string };

const PAGE = 100;

/** The last clauses of a query for `#pages`, over a table with an index on `time`. */
const pageBy = (time: string, number: string): string =>
  `(${time}, ${number}) > (:afterTime, :afterNumber) AND ${time} < :end ORDER BY ${time}, ${number} LIMIT ${PAGE}`;

/** The records that figures are worked out from. They come oldest first, and are read as they are taken. */
export class Statistics {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  *tasksEnded(span: Span): Generator<PastTask> {
    const rows = this.#pages<Omit<PastTask, 'stages'> & { stages: string }>(
      `SELECT number, id, robot_id AS robotId, status, reason, navigator_kind AS navigatorKind,
         first_floor_id AS floorId, place_id AS placeId, ended_at AS endedAt,
         (SELECT json_group_array(json_object('goal', goal, 'photo', photo, 'status', status) ORDER BY position)
          FROM stages WHERE task_id = tasks.id) AS stages
       FROM tasks WHERE id NOT IN checks AND ${pageBy('ended_at', 'number')}`,
      span,
      ({ endedAt }) => endedAt,
    );
    for (const row of rows) yield { ...row, stages: JSON.parse(row.stages) as Stage[] };
  }

  effortOf(taskId: string): Effort {
    // A model's call is stored as it returns, and its decision after that.
    return this.#database.get<Effort>(
      `SELECT
         coalesce(min(called_at - seconds * 1000),
           (SELECT started_at FROM decisions WHERE task_id = :taskId AND number = 1)) AS startedAt,
         (SELECT coalesce(max(number), 0) FROM decisions WHERE task_id = :taskId) AS decisions,
         (SELECT count(*) FROM requests WHERE task_id = :taskId) AS questions,
         iif(count(cost) = count(*), sum(cost), NULL) AS cost,
         (SELECT count(DISTINCT request_id) FROM reuses WHERE task_id = :taskId AND how != 'offered') AS answersReused
       FROM model_calls WHERE task_id = :taskId`,
      { taskId },
    )!;
  }

  questionsAsked(span: Span): Generator<PastQuestion> {
    return this.#pages<PastQuestion>(
      `SELECT number, (SELECT robot_id FROM tasks WHERE id = task_id) AS robotId, door_id AS doorId,
         asked_at AS askedAt, answer ->> 'answeredAt' AS answeredAt
       FROM requests
       WHERE status IN ('answered', 'withdrawn') AND ${pageBy('asked_at', 'number')}`,
      span,
      ({ askedAt }) => askedAt,
    );
  }

  holdups(span: Span): Generator<PastHoldup> {
    return this.#pages<PastHoldup>(
      `SELECT number, task_id AS taskId, (SELECT robot_id FROM tasks WHERE id = task_id) AS robotId,
         floor_id AS floorId, x, y, cause, detail, held_at AS heldAt
       FROM holdups WHERE ${pageBy('held_at', 'number')}`,
      span,
      ({ heldAt }) => heldAt,
    );
  }

  countsSince(since: number): Record<'holdups' | 'placesAdded' | 'journalEntries', number> {
    return this.#database.get(
      `SELECT (SELECT count(*) FROM holdups WHERE held_at >= :since) AS holdups,
         (SELECT count(*) FROM places WHERE created_at >= :since AND status != 'removed') AS placesAdded,
         (SELECT count(*) FROM journal WHERE made_at >= :since) AS journalEntries`,
      { since },
    )!;
  }

  /** A task's goals, in one line. */
  goalOf(taskId: string): string {
    return this.#database.get<{ goal: string }>(
      `SELECT group_concat(goal, ' → ' ORDER BY position) AS goal FROM stages WHERE task_id = ?`,
      taskId,
    )!.goal;
  }

  nearestPlaceName(floorId: string, { x, y }: Point, within: number): string | undefined {
    return this.#database.get<{ name: string }>(
      `SELECT name, sqrt(pow(x - :x, 2) + pow(y - :y, 2)) AS away FROM places
       WHERE floor_id = :floorId AND x BETWEEN :x - :within AND :x + :within
         AND y BETWEEN :y - :within AND :y + :within AND status = 'active' AND away <= :within
       ORDER BY away LIMIT 1`,
      { floorId, x, y, within },
    )?.name;
  }

  /** Refuses an id that no robot has had. A removed robot keeps its history. */
  checkRobot(id: string): void {
    found(this.#database.get<object>('SELECT 1 FROM robots WHERE id = ?', id), `robot ${id}`);
  }

  /** No statement stays open between pages, so the reader may pause while others write. */
  *#pages<Row>(sql: string, { start, end }: Span, timeOf: (row: Row) => number): Generator<Row> {
    let after = { afterTime: start, afterNumber: 0 };
    for (;;) {
      const rows = this.#database.all<Row & { number: number }>(sql, { ...after, end });
      yield* rows;
      const last = rows[PAGE - 1];
      if (!last) return;
      after = { afterTime: timeOf(last), afterNumber: last.number };
    }
  }
}
