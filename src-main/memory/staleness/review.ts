import type { ChangedPlace, DoubtfulPlace } from '../../api/curation.ts';
import { Refusal } from '../../api/errors.ts';
import type { Place } from '../../api/records.ts';
import { vouched } from '../curation.ts';
import type { Database } from '../database.ts';
import type { Journal } from '../journal.ts';
import { inSlices, pacing } from '../pace.ts';
import type { NewPhoto, Photos } from '../photos.ts';
import type { Places } from '../places.ts';
import { confidenceNow, FINDINGS, type Belief } from './belief.ts';
import type { Beliefs } from './beliefs.ts';
import { doubtedNumbers } from './doubted.ts';
import { isSameSpot, subjectAmong, type Survey } from './survey.ts';
import type { Surveys } from './surveys.ts';

/** A place as a robot has just seen it. */
export interface Present {
  survey: Survey;
  objects: string[];
  photos: readonly NewPhoto[];
}

interface Parts {
  places: Places;
  photos: Photos;
  journal: Journal;
  surveys: Surveys;
  beliefs: Beliefs;
}

type Doubted = Pick<Belief, 'confidence' | 'heldAt'> & {
  id: string;
  createdAt: number;
  uses: number;
};

const DOUBTED = `
  SELECT places.id, created_at AS createdAt, coalesce(confidence, 1) AS confidence,
    coalesce(held_at, reviewed_at, created_at) AS heldAt,
    (SELECT total(uses) FROM place_uses WHERE place_id IN (
       SELECT places.id UNION ALL SELECT id FROM places AS part WHERE part.merged_into = places.id)) AS uses
  FROM json_each(?) CROSS JOIN places ON number = value LEFT JOIN place_beliefs ON place_id = places.id
  WHERE status = 'active'`;
/** A doubt that no robot's evidence bears out, such as a remap's, ranks as even odds. */
const LEAST_DOUBT = 0.5;
const EVIDENCE_SHOWN = 10;

const urgencyOf = (place: Doubted): number =>
  Math.max(LEAST_DOUBT, 1 - confidenceNow(place)) * Math.log2(2 + place.uses);

/** The places that a person should look at, and what there is to show them. */
export class Review {
  readonly #database: Database;
  readonly #parts: Parts;

  constructor(database: Database, parts: Parts) {
    this.#database = database;
    this.#parts = parts;
  }

  /** Most urgent first: the likelier to be wrong, and the more used. */
  async list(limit: number): Promise<DoubtfulPlace[]> {
    let worst: (Doubted & { urgency: number })[] = [];
    await inSlices([...(await doubtedNumbers(this.#database))], (numbers) => {
      const more = this.#database.all<Doubted>(DOUBTED, JSON.stringify(numbers));
      worst = [...worst, ...more.map((place) => ({ ...place, urgency: urgencyOf(place) }))]
        .sort((a, b) => b.urgency - a.urgency || a.createdAt - b.createdAt)
        .slice(0, limit);
    });
    const pace = pacing();
    const listed: DoubtfulPlace[] = [];
    for (const doubted of worst) {
      await pace();
      listed.push(this.#caseOf(doubted));
    }
    // Some may have been dealt with meanwhile.
    return listed.filter(({ place }) => place.status === 'active' && place.doubt !== null);
  }

  /** Vouches for a place. If it is about no one thing, what has gone from round it is not missed again. */
  keep(id: string, author: string): ChangedPlace {
    const { places, journal, surveys } = this.#parts;
    const place = places.listed(id);
    const hasSubject = subjectAmong(place.name, surveys.of(place)?.landmarks ?? []);
    const last = hasSubject ? null : this.#lastSeen(place);
    const { changeId } = journal.record(author, `Kept "${place.name}"`, () =>
      places.change(id, { ...vouched(), ...(last && { surveys: surveys.with(id, last.survey) }) }),
    );
    return { ...places.get(id), changeId };
  }

  /** Makes what a robot last saw of a place the truth about it. */
  update(id: string, author: string): ChangedPlace {
    const { places, photos, journal, surveys } = this.#parts;
    const place = places.get(id);
    if (place.status !== 'active') throw new Refusal('conflict', `${id} is ${place.status}.`);
    const last = this.#lastSeen(place);
    if (!last) {
      throw new Refusal(
        'conflict',
        `No robot has had a new look at "${place.name}". Send one to check it first.`,
      );
    }
    const now = photos.of('review', id);
    const { changeId } = journal.record(author, `Updated "${place.name}" to how it is now`, () =>
      places.change(id, {
        surveys: surveys.with(id, last.survey),
        objects: last.objects,
        photos: now.length > 0 ? now : place.photos,
        ...vouched(),
      }),
    );
    return { ...places.get(id), changeId };
  }

  /** Keeps how a place looks now, in place of the last such look. */
  show(id: string, { survey, objects, photos: taken }: Present): void {
    const { photos } = this.#parts;
    this.#database.write(['review'], () => {
      this.#database.run(
        `INSERT INTO reviews VALUES (:id, :survey, :objects, :now)
         ON CONFLICT DO UPDATE SET survey = :survey, objects = :objects, seen_at = :now`,
        { id, survey: JSON.stringify(survey), objects: JSON.stringify(objects), now: Date.now() },
      );
      const replaced = photos.of('review', id);
      photos.attach('review', id, taken);
      for (const { hash } of replaced) photos.dropIfUnused(hash);
    });
  }

  /** Marks a task as one that only goes and looks. */
  addCheck(taskId: string): void {
    this.#database.write([], () => this.#database.run('INSERT INTO checks VALUES (?)', taskId));
  }

  isCheck(taskId: string): boolean {
    return this.#database.get('SELECT 1 FROM checks WHERE task_id = ?', taskId) !== undefined;
  }

  #caseOf({ id, uses }: Doubted): DoubtfulPlace {
    const { places, photos, beliefs } = this.#parts;
    const place = places.get(id);
    const nowAt = this.#lastSeen(place)?.at ?? null;
    const evidence = beliefs
      .reports(place)
      .slice(-EVIDENCE_SHOWN)
      .reverse()
      .map(({ at, robotId, finding, detail }) => {
        return { at, robotId, kind: FINDINGS[finding].kind, detail };
      });
    return { place, uses, now: nowAt === null ? [] : photos.of('review', id), nowAt, evidence };
  }

  #lastSeen(place: Place): (Omit<Present, 'photos'> & { at: number }) | null {
    const row = this.#database.get<{ survey: string; objects: string; at: number }>(
      'SELECT survey, objects, seen_at AS at FROM reviews WHERE place_id = ? AND seen_at > ?',
      ...[place.id, place.reviewedAt ?? 0],
    );
    if (!row) return null;
    const survey = JSON.parse(row.survey) as Survey;
    const objects = JSON.parse(row.objects) as string[];
    return isSameSpot(survey, place) ? { survey, objects, at: row.at } : null;
  }
}
