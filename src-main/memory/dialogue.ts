import type { Answer, Candidate, HelpRequest, QuestionKind, Reuse } from '../api/records.ts';
import type { Point, Pose } from '../geometry/pose.ts';
import type { Sight } from '../perception/sight.ts';
import { found, type Database } from './database.ts';
import type { NewPhoto, Photos } from './photos.ts';
import { Sights } from './sights.ts';
import { goalKeyOf } from './words.ts';

export interface NewRequest {
  taskId: string;
  decision: number;
  stage: number;
  kind: QuestionKind;
  question: string;
  floorId: string;
  pose: Pose;
  views: readonly (NewPhoto & { sight: Sight })[];
  candidates: readonly Candidate[];
  doorId: string | null;
  alsoWaiting?: readonly string[];
}

type Row = Pick<
  HelpRequest,
  'id' | 'robotId' | 'taskId' | 'goal' | 'goalPhoto' | 'kind' | 'question'
> &
  Pick<HelpRequest, 'status' | 'floor' | 'doorId' | 'askedAt'> &
  Pose &
  Record<'candidates' | 'alsoWaiting', string> &
  Record<'answer' | 'retraction', string | null>;

const SELECT = `SELECT requests.id, robot_id AS robotId, tasks.id AS taskId, goal, photo AS goalPhoto, kind,
                  question, requests.status, floors.name AS floor, requests.x, requests.y, requests.yaw, candidates, door_id AS doorId,
                  also_waiting AS alsoWaiting, retraction, asked_at AS askedAt, answer
                FROM requests JOIN tasks ON tasks.id = requests.task_id
                JOIN stages ON stages.task_id = tasks.id AND position = stage
                JOIN floors ON floors.id = requests.floor_id`;

/** The answers that robots may be told at the time `:now`. Those of a retired place are withheld with it. */
export const STANDING = `requests.status = 'answered' AND retraction IS NULL AND coalesce(requests.expires_at > :now, 1)
  AND NOT EXISTS (
    SELECT 1 FROM place_requests JOIN places ON places.id = place_id
    WHERE request_id = requests.id AND places.status IN ('retired', 'removed'))`;
const MOST = { standing: 200, reuses: 20 };

/** Every question that a robot has asked, and its answer. */
export class Dialogue {
  readonly sights: Sights;
  readonly #database: Database;
  readonly #photos: Photos;

  constructor(database: Database, photos: Photos) {
    this.#database = database;
    this.#photos = photos;
    this.sights = new Sights(database);
  }

  get(id: string): HelpRequest {
    return found(this.#select('WHERE requests.id = ?', id)[0], `request ${id}`);
  }

  unanswered(): HelpRequest[] {
    return this.#select(
      `WHERE requests.status IN ('open', 'interrupted') ORDER BY requests.number`,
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

  /** The standing answers for a goal, given near a spot, or among the floor's `newest`. Newest first. */
  standing(
    floorId: string,
    wanted: { goalKey: string; spot: Point; radius: number; newest?: number },
  ): HelpRequest[] {
    const { goalKey, spot, radius, newest = 0 } = wanted;
    return this.#select(
      `WHERE requests.number IN (
         SELECT number FROM requests WHERE floor_id = :floorId AND goal_key = :goalKey UNION
         SELECT number FROM requests WHERE floor_id = :floorId
           AND x BETWEEN :x - :radius AND :x + :radius AND y BETWEEN :y - :radius AND :y + :radius UNION
         SELECT * FROM (SELECT number FROM requests WHERE floor_id = :floorId ORDER BY number DESC LIMIT :newest)
       ) AND ${STANDING} ORDER BY requests.number DESC LIMIT ${MOST.standing}`,
      { floorId, goalKey, x: spot.x, y: spot.y, radius, newest, now: Date.now() },
    );
  }

  /** The newest answers about one door or, without one, about doors and obstacles near a spot. */
  aboutTheWay(
    floorId: string,
    { doorId, spot, radius }: { doorId: string | null; spot: Point; radius: number },
    limit: number,
  ): HelpRequest[] {
    return this.#select(
      `WHERE requests.floor_id = :floorId AND kind IN ('door', 'assist')
         AND requests.x BETWEEN :x - :radius AND :x + :radius AND requests.y BETWEEN :y - :radius AND :y + :radius
         AND (:doorId IS NULL OR door_id = :doorId) AND requests.status = 'answered' AND retraction IS NULL
       ORDER BY requests.number DESC LIMIT :limit`,
      { floorId, doorId, x: spot.x, y: spot.y, radius, limit },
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
      this.#database.run(
        'UPDATE requests SET goal_key = ? WHERE id = ?',
        goalKeyOf(this.get(id).goal),
        id,
      );
      this.#photos.attach('request', id, views);
      for (const { sight } of views) this.sights.add(id, sight);
      return this.get(id);
    });
  }

  answer(answer: Answer): void {
    this.#database.write(['help', 'dialogue'], () =>
      this.#database.run(
        `UPDATE requests SET status = 'answered', answer = ?, expires_at = ? WHERE id = ?`,
        ...[JSON.stringify(answer), answer.expiresAt, answer.id],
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

  #afterlife(id: string): Pick<HelpRequest, 'reuses' | 'reuseCount' | 'contradicts'> {
    const reuses = this.#database.all<Reuse>(
      `SELECT task_id AS taskId, robot_id AS robotId, how, used_at AS usedAt FROM reuses JOIN tasks ON tasks.id = task_id
       WHERE request_id = ? ORDER BY reuses.rowid DESC LIMIT ${MOST.reuses}`,
      id,
    );
    const { count } = this.#database.get<{ count: number }>(
      'SELECT count(DISTINCT task_id) AS count FROM reuses WHERE request_id = ?',
      id,
    )!;
    const rivals = this.#database.all<{ id: string }>(
      `SELECT id FROM requests WHERE id IN (
         SELECT later_id FROM contradictions WHERE earlier_id = :id AND NOT is_dismissed UNION
         SELECT earlier_id FROM contradictions WHERE later_id = :id AND NOT is_dismissed
       ) AND ${STANDING}`,
      { id, now: Date.now() },
    );
    return { reuses, reuseCount: count, contradicts: rivals.map((rival) => rival.id) };
  }

  #select(clauses: string, ...values: unknown[]): HelpRequest[] {
    const rows = this.#database.all<Row>(`${SELECT} ${clauses}`, ...values);
    return rows.map(({ x, y, yaw, candidates, alsoWaiting, answer, retraction, ...request }) => ({
      ...request,
      pose: { x, y, yaw },
      givesUpAt: null,
      views: this.#photos.of('request', request.id),
      candidates: JSON.parse(candidates) as Candidate[],
      alsoWaiting: JSON.parse(alsoWaiting) as string[],
      answer: answer === null ? null : (JSON.parse(answer) as Answer),
      retraction:
        retraction === null ? null : (JSON.parse(retraction) as HelpRequest['retraction']),
      ...this.#afterlife(request.id),
      places: this.#database.all(
        'SELECT id, name FROM place_requests JOIN places ON id = place_id WHERE request_id = ?',
        request.id,
      ),
    }));
  }
}
