import type { Usage } from '../api/records.ts';
import type { Database } from './database.ts';

const TOTALS = `SELECT count(*) AS calls, total(input_tokens) AS inputTokens,
                  total(cached_tokens) AS cachedTokens, total(output_tokens) AS outputTokens,
                  sum(cost) AS cost, total(seconds) AS seconds
                FROM model_calls`;

/** Every call to a model, whether or not a decision came of it. */
export class Spending {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** A call that tests a model belongs to no task. */
  add(taskId: string | null, call: Omit<Usage, 'calls'>): void {
    this.#database.write(['tasks', 'settings'], () =>
      this.#database.run(
        'INSERT INTO model_calls VALUES (:taskId, :now, :inputTokens, :cachedTokens, :outputTokens, :cost, :seconds)',
        { ...call, taskId, now: Date.now() },
      ),
    );
  }

  ofTask(taskId: string): Usage {
    return this.#database.get<Usage>(`${TOTALS} WHERE task_id = ?`, taskId)!;
  }

  today(): Usage {
    const midnight = new Date().setHours(0, 0, 0, 0);
    return this.#database.get<Usage>(`${TOTALS} WHERE called_at >= ?`, midnight)!;
  }
}
