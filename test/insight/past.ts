import { Database } from '../../src-main/memory/database.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';

const LIMITS = JSON.stringify({ decisions: 500, questions: 10, seconds: 1800 });

/** A time in milliseconds, from one or from ISO 8601. */
export const at = (time: string | number): number => new Date(time).getTime();

/** Writes made-up history straight into a memory, with whatever dates a test needs. No client is told. */
export function writePast<T>(dataDirectory: string, write: (past: Past) => T): T {
  const database = new Database(memoryFile(dataDirectory), () => undefined);
  try {
    return database.write([], () => write(new Past(database)));
  } finally {
    database.close();
  }
}

export class Past {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  floor(name: string): string {
    return this.#add('floors', { name, named_by_operator: 1 }, 'id');
  }

  /** With no address, it is one that has since been removed. */
  robot(name: string, url = ''): string {
    const row = { name, url, corrections: '{}', removed: Number(url === '') };
    return this.#add('robots', row, 'id');
  }

  /** `calls` are the costs of its calls to a model, each of 2 s. It was given an hour before it began. */
  task({
    ended,
    goal = 'kiosk',
    robotId = 'R1',
    floorId = 'F1',
    status = 'succeeded',
    reason = null,
    seconds = 60,
    decisions = 1,
    calls = [],
    placeId = null,
    isCheck = false,
    progress = '{}',
  }): string {
    const began = Math.round(at(ended) - seconds * 1000);
    const task_id = this.#add(
      'tasks',
      {
        ...{ robot_id: robotId, first_floor_id: floorId, floor_id: floorId, place_id: placeId },
        ...{ status, reason, limits: LIMITS, progress },
        navigator: calls.length > 0 ? 'made-up:model' : 'Built-in policy',
        navigator_kind: calls.length > 0 ? 'model' : 'built-in',
        created_at: began - 3_600_000,
        ended_at: status === 'paused' ? null : at(ended),
      },
      'id',
    );
    const outcome = { succeeded: 'reached', failed: 'missed' }[status] ?? 'pending';
    for (const [position, words] of [goal].flat().entries())
      this.#add('stages', { task_id, position, goal: words, status: outcome });
    const started_at = began + (calls.length > 0 ? 2000 : 0);
    for (let number = 1; number <= decisions; number++) {
      const call = { tool: 'look_around', input: '{}', summary: 'Look around' };
      const feedback = '{"outcome":"done","message":"Looked."}';
      this.#add('decisions', {
        task_id,
        number,
        ...call,
        feedback,
        x: 1,
        y: 1,
        yaw: 0,
        started_at,
      });
    }
    for (const cost of calls) {
      const tokens = { input_tokens: 1000, cached_tokens: 0, output_tokens: 50 };
      this.#add('model_calls', { task_id, called_at: started_at, ...tokens, cost, seconds: 2 });
    }
    if (isCheck) this.#add('checks', { task_id });
    return task_id;
  }

  /** With a `wait` of null, it was withdrawn. */
  question(
    taskId: string,
    {
      asked,
      wait = 10,
      kind = 'direction',
      question = 'Which way?',
      text = 'That way',
      author = 'Operator',
      floorId = 'F1',
      doorId = null,
      x = 1,
      y = 1,
    },
  ): string {
    const id = this.#add(
      'requests',
      {
        ...{ task_id: taskId, decision: 1, stage: 0, kind, question, status: 'withdrawn' },
        ...{ floor_id: floorId, x, y, yaw: 0, candidates: '[]', also_waiting: '[]' },
        ...{ door_id: doorId, asked_at: at(asked) },
      },
      'id',
    );
    if (wait === null) return id;
    const answeredAt = at(asked) + wait * 1000;
    const life = { life: 'lasting', expiresAt: null };
    const answer = { id, text, point: null, opened: null, answeredAt, author, ...life };
    this.#database.run(
      `UPDATE requests SET status = 'answered', answer = ? WHERE id = ?`,
      ...[JSON.stringify(answer), id],
    );
    return id;
  }

  reuse(requestId: string, taskId: string, how: string): void {
    this.#add('reuses', { request_id: requestId, task_id: taskId, how, used_at: 0 });
  }

  link(requestId: string, placeId: string): void {
    this.#add('place_requests', { place_id: placeId, request_id: requestId });
  }

  doubt(placeId: string, reason: string): void {
    this.#database.run('UPDATE places SET flag = ? WHERE id = ?', reason, placeId);
  }

  /** One that does not match its hash, which fails any backup. */
  damagedPhoto(): void {
    this.#add('photos', { hash: 'f'.repeat(64), is_kept: 1, jpeg: Buffer.from('spoilt') });
  }

  holdup(taskId: string, { held, x, y, cause = 'obstacle', detail = 'Blocked.', floorId = 'F1' }) {
    const row = { task_id: taskId, floor_id: floorId, x, y, cause, detail, held_at: at(held) };
    this.#add('holdups', row);
  }

  #add(table: string, row: object, returned = 'rowid'): string {
    const columns = Object.keys(row);
    return this.#database.get<{ value: string }>(
      `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')}) RETURNING ${returned} AS value`,
      ...Object.values(row),
    ).value;
  }
}
