import type { Decision, Feedback, Transcript, Usage } from '../api/records.ts';
import type { Pose } from '../geometry/pose.ts';
import { found, type Database } from './database.ts';
import type { Photos } from './photos.ts';
import type { TakenView } from './recordings.ts';

export interface NewTranscript extends Omit<Transcript, 'images'> {
  images: readonly { label: string; jpeg: Buffer }[];
}

type NewDecision = Omit<Decision, 'feedback' | 'hasTranscript' | 'startedAt'>;
type Row = Omit<Decision, 'input' | 'feedback' | 'pose' | 'hasTranscript'> &
  Pose & { input: string; feedback: string | null; hasTranscript: number };
type TranscriptRow = Omit<Transcript, 'images' | 'usage'> & { id: string; usage: string };

/** Each task's history of tool calls and their feedback. */
export class DecisionLog {
  readonly #database: Database;
  readonly #photos: Photos;

  constructor(database: Database, photos: Photos) {
    this.#database = database;
    this.#photos = photos;
  }

  list(taskId: string): Decision[] {
    const rows = this.#database.all<Row>(
      `SELECT number, tool, input, summary, reasoning, feedback, x, y, yaw, started_at AS startedAt,
         EXISTS (SELECT 1 FROM transcripts WHERE task_id = :taskId AND decision = decisions.number) AS hasTranscript
       FROM decisions WHERE task_id = :taskId ORDER BY number`,
      { taskId },
    );
    return rows.map(({ x, y, yaw, input, feedback, hasTranscript, ...decision }) => ({
      ...decision,
      input: JSON.parse(input) as unknown,
      feedback: feedback === null ? null : (JSON.parse(feedback) as Feedback),
      pose: { x, y, yaw },
      hasTranscript: hasTranscript === 1,
    }));
  }

  transcript(taskId: string, decision: number): Transcript {
    const row = this.#database.get<TranscriptRow>(
      'SELECT id, instructions, saw, said, usage FROM transcripts WHERE task_id = ? AND decision = ?',
      ...[taskId, decision],
    );
    const { id, usage, ...texts } = found(row, `transcript of decision ${decision} of ${taskId}`);
    return {
      ...texts,
      images: this.#photos.of('transcript', id),
      usage: JSON.parse(usage) as Usage | null,
    };
  }

  /** The camera views among the pictures that a task's Navigator was shown. */
  views(taskId: string): TakenView[] {
    return this.#database.all(
      `SELECT hash, camera, started_at AS at FROM transcripts JOIN decisions USING (task_id)
       JOIN transcript_photos ON transcript_id = id
       WHERE task_id = ? AND decisions.number = decision
         AND camera NOT IN ('map', 'goal') AND camera NOT GLOB 'stored photo of *'
       ORDER BY decision, position`,
      taskId,
    );
  }

  add(taskId: string, { input, pose, ...decision }: NewDecision, transcript?: NewTranscript): void {
    this.#database.write(['tasks', 'decisions'], () => {
      this.#database.run(
        `INSERT INTO decisions (task_id, number, tool, input, summary, reasoning, x, y, yaw, started_at)
         VALUES (:taskId, :number, :tool, :input, :summary, :reasoning, :x, :y, :yaw, :now)`,
        { taskId, ...decision, ...pose, input: JSON.stringify(input ?? null), now: Date.now() },
      );
      if (!transcript) return;
      const { instructions, saw, said, usage, images } = transcript;
      const id = this.#database.insert(
        'INSERT INTO transcripts (task_id, decision, instructions, saw, said, usage) VALUES (?, ?, ?, ?, ?, ?)',
        ...[taskId, decision.number, instructions, saw, said, JSON.stringify(usage)],
      );
      this.#photos.attach(
        'transcript',
        id,
        images.map(({ label, jpeg }) => ({ camera: label, jpeg })),
      );
    });
  }

  /** Gives the decision under way, if there is one, its feedback. */
  conclude(taskId: string, feedback: Feedback): void {
    this.#database.write(['decisions'], () =>
      this.#database.run(
        'UPDATE decisions SET feedback = ? WHERE task_id = ? AND feedback IS NULL',
        ...[JSON.stringify(feedback), taskId],
      ),
    );
  }
}
