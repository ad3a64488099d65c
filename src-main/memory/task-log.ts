import type { ValidInput } from '../api/methods.ts';
import {
  hasEnded,
  type Limits,
  type Message,
  type Pose,
  type Stage,
  type Task,
  type TaskStatus,
} from '../api/records.ts';
import { found, type Database } from './database.ts';
import type { Photos } from './photos.ts';
import type { Spending } from './spending.ts';

export interface NewStage {
  goal: string;
  photo: Buffer | null;
}

export interface NewTask extends Pick<Task, 'robotId' | 'limits'> {
  stages: readonly NewStage[];
  placeId: string | null;
  navigator: NavigatorLabel;
}

export interface NavigatorLabel {
  readonly name: string;
  readonly kind: Task['navigatorKind'];
}

/** What the harness needs, besides the decisions, to go on with a task. */
export interface TaskState {
  placeId: string | null;
  floorId: string | null;
  progress: unknown;
}

export interface EarlierTask {
  arrived: boolean;
  summary: string;
  start: Pose;
  /** The spots that it remembered where it stood, the last first. */
  placeIds: string[];
}

type Row = Omit<Task, 'goal' | 'stages' | 'messages' | 'usage' | 'limits'> & { limits: string };

const SELECT = `SELECT id, robot_id AS robotId, status, reason, navigator, navigator_kind AS navigatorKind, limits,
                  (SELECT count(*) FROM decisions WHERE task_id = tasks.id) AS decisions,
                  (SELECT count(*) FROM requests WHERE task_id = tasks.id) AS questions,
                  created_at AS createdAt, ended_at AS endedAt
                FROM tasks`;

/** Tasks, with their stages and the operator's messages to them. */
export class TaskLog {
  readonly #database: Database;
  readonly #photos: Photos;
  readonly #spending: Spending;
  /** Why each task halted, of those whose pause could not be written. */
  readonly unstoredPauses = new Map<string, string>();

  constructor(database: Database, photos: Photos, spending: Spending) {
    this.#database = database;
    this.#photos = photos;
    this.#spending = spending;
  }

  get(id: string): Task {
    return found(this.#select('WHERE id = ?', id)[0], `task ${id}`);
  }

  /** Every unfinished task and the newest `finished` others, newest first. */
  list(finished: number): Task[] {
    return this.#select(
      `WHERE number IN (
         SELECT number FROM tasks WHERE ended_at IS NULL UNION ALL
         SELECT * FROM (SELECT number FROM tasks WHERE ended_at IS NOT NULL ORDER BY number DESC LIMIT ?)
       ) ORDER BY number DESC`,
      finished,
    );
  }

  /** Newest first, whether or not they have ended. */
  search({ text, robotId, status, before, limit }: ValidInput<'tasks.search'>): Task[] {
    return this.#select(
      `WHERE number < coalesce((SELECT number FROM tasks WHERE id = :before), 1e18)
         AND robot_id = coalesce(:robotId, robot_id) AND status = coalesce(:status, status)
         AND (id = upper(:text) OR EXISTS (
           SELECT 1 FROM stages WHERE task_id = tasks.id AND instr(lower(goal), lower(:text))))
       ORDER BY number DESC LIMIT :limit`,
      {
        text,
        limit,
        robotId: robotId ?? null,
        status: status ?? null,
        before: before ? this.get(before).id : null,
      },
    );
  }

  /** Who did a task, even if that robot has been removed, and the floor that it began on. */
  setting(id: string): { name: string; radius: number; floorId: string | null } {
    return this.#database.get(
      `SELECT name, coalesce(profile ->> 'radius', 0.2) AS radius, first_floor_id AS floorId
       FROM tasks JOIN robots ON robots.id = robot_id WHERE tasks.id = ?`,
      id,
    )!;
  }

  /** The newest task that had this one goal and saw it to an end, preferring those that made a place. */
  lastWithGoal(floorId: string, goal: string): EarlierTask | undefined {
    const row = this.#database.get<Pose & Record<'status' | 'summary' | 'placeIds', string>>(
      `SELECT tasks.status, reason AS summary, x, y, yaw,
         (SELECT json_group_array(id ORDER BY number DESC) FROM places
          WHERE made_by_task = tasks.id AND origin = 'visit') AS placeIds
       FROM stages JOIN tasks ON tasks.id = stages.task_id
       JOIN decisions ON decisions.task_id = tasks.id AND decisions.number = 1
       WHERE goal = ? COLLATE NOCASE AND photo IS NULL AND first_floor_id = ?
         AND tasks.status IN ('succeeded', 'failed')
         AND NOT EXISTS (SELECT 1 FROM stages WHERE task_id = tasks.id AND position > 0)
       ORDER BY placeIds != '[]' DESC, tasks.number DESC LIMIT 1`,
      ...[goal, floorId],
    );
    if (!row) return undefined;
    const { status, summary, placeIds, ...start } = row;
    return {
      arrived: status === 'succeeded',
      summary,
      start,
      placeIds: JSON.parse(placeIds) as string[],
    };
  }

  isRunningOn(robotId: string): boolean {
    const sql = `SELECT 1 FROM tasks WHERE robot_id = ? AND ended_at IS NULL AND status IN ('running', 'waiting')`;
    return this.#database.get(sql, robotId) !== undefined;
  }

  /** Oldest first. */
  unfinished(robotId?: string): Task[] {
    return robotId === undefined
      ? this.list(0).reverse()
      : this.#select('WHERE ended_at IS NULL AND robot_id = ? ORDER BY number', robotId);
  }

  /** As `unfinished`, for callers that look at every change. */
  statuses(): Pick<Task, 'id' | 'status'>[] {
    return this.#database
      .all<Row>('SELECT id, status FROM tasks WHERE ended_at IS NULL')
      .map(({ id, status }) => ({ id, status: this.unstoredPauses.has(id) ? 'paused' : status }));
  }

  add({ robotId, placeId, navigator, limits, stages }: NewTask): Task {
    return this.#database.write(['tasks'], () => {
      const id = this.#database.insert(
        `INSERT INTO tasks (robot_id, place_id, status, navigator, navigator_kind, limits, created_at)
         VALUES (?, ?, 'queued', ?, ?, ?, ?)`,
        ...[robotId, placeId, navigator.name, navigator.kind, JSON.stringify(limits), Date.now()],
      );
      stages.forEach(({ goal, photo }, position) =>
        this.#database.run(
          'INSERT INTO stages (task_id, position, goal, photo) VALUES (?, ?, ?, ?)',
          ...[id, position, goal, photo && this.#photos.store(photo)],
        ),
      );
      return this.get(id);
    });
  }

  setStatus(id: string, status: TaskStatus, reason: string | null = null): void {
    this.#update(
      'UPDATE tasks SET status = ?, reason = ?, ended_at = ? WHERE id = ?',
      ...[status, reason, hasEnded(status) ? Date.now() : null, id],
    );
  }

  /** Shows a task as paused without touching the disk. */
  pauseUnstored(id: string, reason: string): void {
    this.#database.write(['tasks'], () => this.unstoredPauses.set(id, reason));
  }

  setNavigator(id: string, { name, kind }: NavigatorLabel): void {
    this.#update('UPDATE tasks SET navigator = ?, navigator_kind = ? WHERE id = ?', name, kind, id);
  }

  endStage(id: string, position: number, status: Stage['status']): void {
    this.#update(
      'UPDATE stages SET status = ? WHERE task_id = ? AND position = ?',
      status,
      id,
      position,
    );
  }

  addMessage(id: string, text: string, afterDecision: number): void {
    this.#update('INSERT INTO messages VALUES (?, ?, ?, ?)', id, text, afterDecision, Date.now());
  }

  messages(id: string): Message[] {
    return this.#database.all(
      'SELECT text, after_decision AS afterDecision, sent_at AS sentAt FROM messages WHERE task_id = ? ORDER BY rowid',
      id,
    );
  }

  state(id: string): TaskState {
    const row = this.#database.get<TaskState & { progress: string }>(
      'SELECT place_id AS placeId, floor_id AS floorId, progress FROM tasks WHERE id = ?',
      id,
    );
    const state = found(row, `task ${id}`);
    return { ...state, progress: JSON.parse(state.progress) };
  }

  saveProgress(id: string, floorId: string, progress: unknown): void {
    this.#database.write([], () =>
      this.#database.run(
        `UPDATE tasks SET floor_id = :floorId, first_floor_id = coalesce(first_floor_id, :floorId),
           progress = :progress WHERE id = :id`,
        { floorId, progress: JSON.stringify(progress), id },
      ),
    );
  }

  #update(sql: string, ...values: unknown[]): void {
    this.#database.write(['tasks'], () => this.#database.run(sql, ...values));
  }

  #select(clauses: string, ...values: unknown[]): Task[] {
    return this.#database.all<Row>(`${SELECT} ${clauses}`, ...values).map((row) => {
      const stages = this.#database.all<Stage>(
        'SELECT goal, photo, status FROM stages WHERE task_id = ? ORDER BY position',
        row.id,
      );
      const reason = this.unstoredPauses.get(row.id);
      return {
        ...row,
        ...(reason !== undefined && { status: 'paused', reason }),
        goal: stages.map(({ goal }) => goal).join(' → '),
        stages,
        messages: this.messages(row.id),
        usage: this.#spending.ofTask(row.id),
        limits: JSON.parse(row.limits) as Limits,
      };
    });
  }
}
