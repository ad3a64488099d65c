import type { Answer, Candidate, HelpRequest, QuestionKind } from '../api/records.ts';
import type { Pose } from '../geometry/pose.ts';
import { found, type Database } from './database.ts';
import type { NewPhoto, Photos } from './photos.ts';

export interface NewRequest {
  taskId: string;
  decision: number;
  stage: number;
  kind: QuestionKind;
  question: string;
  floorId: string;
  pose: Pose;
  views: readonly NewPhoto[];
  candidates: readonly Candidate[];
  doorId: string | null;
  alsoWaiting?: readonly string[];
}

type Row = Omit<
  HelpRequest,
  'pose' | 'views' | 'candidates' | 'answer' | 'places' | 'alsoWaiting'
> &
  Pose & { candidates: string; alsoWaiting: string; answer: string | null };

const SELECT = `SELECT requests.id, robot_id AS robotId, tasks.id AS taskId, goal, photo AS goalPhoto, kind,
                  question, requests.status, floors.name AS floor, requests.x, requests.y, requests.yaw, candidates, door_id AS doorId,
                  also_waiting AS alsoWaiting, asked_at AS askedAt, answer
                FROM requests JOIN tasks ON tasks.id = requests.task_id
                JOIN stages ON stages.task_id = tasks.id AND position = stage
                JOIN floors ON floors.id = requests.floor_id`;

const NOT_WITHHELD = `NOT EXISTS (
  SELECT 1 FROM place_requests JOIN places ON places.id = place_id
  WHERE request_id = requests.id AND places.status = 'retired')`;

/** Every question that a robot has asked, and its answer. */
export class Dialogue {
  readonly #database: Database;
  readonly #photos: Photos;

  constructor(database: Database, photos: Photos) {
    this.#database = database;
    this.#photos = photos;
  }

  get(id: string): HelpRequest {
    return found(this.#select('WHERE requests.id = ?', id)[0], `request ${id}`);
  }

  unanswered(): HelpRequest[] {
    return this.#select(
      `WHERE requests.status IN ('open', 'interrupted') ORDER BY requests.number`,
    );
  }

  history(limit: number, before?: string): HelpRequest[] {
    return this.#select(
      `WHERE requests.status IN ('answered', 'withdrawn')
       AND (:before IS NULL OR requests.number < (SELECT number FROM requests WHERE id = :before))
       ORDER BY requests.number DESC LIMIT :limit`,
      { before, limit },
    );
  }

  ofStage(taskId: string, stage: number): HelpRequest[] {
    return this.#select('WHERE tasks.id = ? AND stage = ? ORDER BY requests.number', taskId, stage);
  }

  /** The question that a call to `ask` put. A journey's own cards do not count. */
  ofDecision(taskId: string, decision: number): HelpRequest | undefined {
    return this.#select(
      `JOIN decisions ON decisions.task_id = tasks.id AND decisions.number = decision AND tool = 'ask'
       WHERE tasks.id = ? AND decision = ?`,
      ...[taskId, decision],
    )[0];
  }

  ofPlace(placeId: string): HelpRequest[] {
    return this.#select(
      'WHERE requests.id IN (SELECT request_id FROM place_requests WHERE place_id = ?) ORDER BY requests.number',
      placeId,
    );
  }

  /**
   * The answers about the way that Navigators may still be told, newest first. Those about doors
   * and obstacles held only at the time, and those of a retired place are withheld with it.
   */
  lasting(floorId: string, limit: number): HelpRequest[] {
    return this.#select(
      `WHERE requests.floor_id = ? AND requests.status = 'answered' AND kind NOT IN ('door', 'assist')
       AND ${NOT_WITHHELD} ORDER BY requests.number DESC LIMIT ?`,
      ...[floorId, limit],
    );
  }

  add({ views, candidates, pose, alsoWaiting = [], ...request }: NewRequest): HelpRequest {
    return this.#database.write(['help', 'tasks'], () => {
      const id = this.#database.insert(
        `INSERT INTO requests (task_id, decision, stage, kind, question, status, floor_id, x, y, yaw, candidates, door_id, also_waiting, asked_at)
         VALUES (:taskId, :decision, :stage, :kind, :question, 'open', :floorId, :x, :y, :yaw, :candidates, :doorId, :alsoWaiting, :now)`,
        {
          ...request,
          ...pose,
          candidates: JSON.stringify(candidates),
          alsoWaiting: JSON.stringify(alsoWaiting),
          now: Date.now(),
        },
      );
      this.#photos.attach('request', id, views);
      return this.get(id);
    });
  }

  answer(answer: Answer): void {
    this.#database.write(['help', 'dialogue'], () =>
      this.#database.run(
        `UPDATE requests SET status = 'answered', answer = ? WHERE id = ?`,
        ...[JSON.stringify(answer), answer.id],
      ),
    );
  }

  /** Gives a task's unanswered request, if it has one, another status. */
  markUnanswered(taskId: string, status: 'open' | 'interrupted' | 'withdrawn'): void {
    this.#database.write(['help', 'dialogue'], () =>
      this.#database.run(
        `UPDATE requests SET status = ? WHERE task_id = ? AND status IN ('open', 'interrupted')`,
        ...[status, taskId],
      ),
    );
  }

  #select(clauses: string, ...values: unknown[]): HelpRequest[] {
    const rows = this.#database.all<Row>(`${SELECT} ${clauses}`, ...values);
    return rows.map(({ x, y, yaw, candidates, alsoWaiting, answer, ...request }) => ({
      ...request,
      pose: { x, y, yaw },
      views: this.#photos.of('request', request.id),
      candidates: JSON.parse(candidates) as Candidate[],
      alsoWaiting: JSON.parse(alsoWaiting) as string[],
      answer: answer === null ? null : (JSON.parse(answer) as Answer),
      places: this.#database.all(
        'SELECT id, name FROM place_requests JOIN places ON id = place_id WHERE request_id = ?',
        request.id,
      ),
    }));
  }
}
