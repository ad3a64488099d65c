import {
  hasEnded,
  type Decision,
  type Feedback,
  type Limits,
  type Task,
  type TaskStatus,
} from '../api/records.ts';
import type { Pose } from '../geometry/pose.ts';
import { found, type Database } from './database.ts';

export type NewTask = Pick<Task, 'robotId' | 'goal' | 'navigator' | 'limits'> & {
  placeId: string | null;
};

/** What the harness needs, besides the decisions, to go on with a task. */
export interface TaskState {
  placeId: string | null;
  floorId: string | null;
  progress: unknown;
}

type TaskRow = Omit<Task, 'limits'> & { limits: string };
type DecisionRow = Omit<Decision, 'input' | 'feedback' | 'pose'> &
  Pose & { input: string; feedback: string | null };

const SELECT = `SELECT id, robot_id AS robotId, goal, status, reason, navigator, limits,
                  (SELECT count(*) FROM decisions WHERE task_id = tasks.id) AS decisions,
                  (SELECT count(*) FROM requests WHERE task_id = tasks.id) AS questions,
                  created_at AS createdAt, ended_at AS endedAt
                FROM tasks`;

/** Tasks, and the history of each one's decisions. */
export class TaskLog {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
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

  /** Oldest first. */
  unfinished(): Task[] {
    return this.list(0).reverse();
  }

  add(task: NewTask): Task {
    return this.#database.write(['tasks'], () =>
      this.get(
        this.#database.insert(
          `INSERT INTO tasks (robot_id, goal, place_id, status, navigator, limits, created_at)
           VALUES (:robotId, :goal, :placeId, 'queued', :navigator, :limits, :now)`,
          { ...task, limits: JSON.stringify(task.limits), now: Date.now() },
        ),
      ),
    );
  }

  setStatus(id: string, status: TaskStatus, reason: string | null = null): void {
    this.#database.write(['tasks'], () =>
      this.#database.run(
        'UPDATE tasks SET status = ?, reason = ?, ended_at = ? WHERE id = ?',
        ...[status, reason, hasEnded(status) ? Date.now() : null, id],
      ),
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
        'UPDATE tasks SET floor_id = ?, progress = ? WHERE id = ?',
        ...[floorId, JSON.stringify(progress), id],
      ),
    );
  }

  decisions(taskId: string): Decision[] {
    const rows = this.#database.all<DecisionRow>(
      `SELECT number, tool, input, summary, reasoning, feedback, x, y, yaw, started_at AS startedAt
       FROM decisions WHERE task_id = ? ORDER BY number`,
      taskId,
    );
    return rows.map(({ x, y, yaw, input, feedback, ...decision }) => ({
      ...decision,
      input: JSON.parse(input) as unknown,
      feedback: feedback === null ? null : (JSON.parse(feedback) as Feedback),
      pose: { x, y, yaw },
    }));
  }

  addDecision(taskId: string, { input, pose, ...decision }: Omit<Decision, 'feedback'>): void {
    this.#database.write(['tasks', 'decisions'], () =>
      this.#database.run(
        `INSERT INTO decisions (task_id, number, tool, input, summary, reasoning, x, y, yaw, started_at)
         VALUES (:taskId, :number, :tool, :input, :summary, :reasoning, :x, :y, :yaw, :startedAt)`,
        { taskId, ...decision, ...pose, input: JSON.stringify(input ?? null) },
      ),
    );
  }

  /** Gives the decision under way, if there is one, its feedback. */
  concludeDecision(taskId: string, feedback: Feedback): void {
    this.#database.write(['decisions'], () =>
      this.#database.run(
        'UPDATE decisions SET feedback = ? WHERE task_id = ? AND feedback IS NULL',
        ...[JSON.stringify(feedback), taskId],
      ),
    );
  }

  #select(clauses: string, ...values: unknown[]): Task[] {
    return this.#database
      .all<TaskRow>(`${SELECT} ${clauses}`, ...values)
      .map((row) => ({ ...row, limits: JSON.parse(row.limits) as Limits }));
  }
}
