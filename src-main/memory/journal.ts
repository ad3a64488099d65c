import { isDeepStrictEqual } from 'node:util';
import type { Change, Changed } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import { found, type Database } from './database.ts';

type Kind = 'place' | 'answer' | 'contradiction' | 'floor' | 'alignment';
type State = Record<string, unknown>;

/** How the journal reads and writes the records of one kind. States must survive JSON. */
export interface Subject<S extends object> {
  read(id: string): S;
  write(id: string, changes: Partial<S>): void;
}

interface Item {
  kind: Kind;
  id: string;
  before: State;
  /** Known beforehand only for a record that has just been made. */
  after?: State;
}

type Row = Omit<Change, 'isFinal' | 'placeIds'> & { isFinal: number; placeIds: string };

const SELECT = `SELECT id, made_at AS madeAt, author, summary, is_final AS isFinal, undoes, undone_by AS undoneBy,
                  (SELECT json_group_array(subject_id) FROM (
                     SELECT subject_id FROM journal_items WHERE change_id = journal.id AND kind = 'place' LIMIT 20
                  )) AS placeIds
                FROM journal`;

/** Who changed what in the memory, and when. It keeps what each change replaced, and so can undo it. */
export class Journal {
  readonly #database: Database;
  readonly #subjects = new Map<Kind, Subject<State>>();
  #items: Map<string, Item> | null = null;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns the only way to change a record of this kind, which works only inside `record`. */
  track<S extends object>(
    kind: Kind,
    subject: Subject<S>,
  ): (id: string, changes: Partial<S>) => void {
    this.#subjects.set(kind, subject as unknown as Subject<State>);
    return (id, changes) => this.#change(kind, id, changes);
  }

  /** Notes a record that has just been made, with the fields by which an undo takes it away. */
  made(kind: Kind, id: string, before: State, after: State): void {
    this.#open().set(`${kind} ${id}`, { kind, id, before, after });
  }

  /** Runs `work` as one transaction and one entry, if it changes anything. Inside another, it is part of that. */
  record<T>(
    author: string,
    summary: string | ((result: T) => string),
    work: () => T,
  ): Changed & { result: T } {
    if (this.#items) return { result: work(), changeId: null };
    const items = new Map<string, Item>();
    this.#items = items;
    try {
      return this.#database.write(['journal'], () => {
        const result = work();
        const altered = [...items.values()].flatMap((item) => this.#altered(item) ?? []);
        if (altered.length === 0) return { result, changeId: null };
        const changeId = this.#add(
          author,
          typeof summary === 'string' ? summary : summary(result),
          false,
        );
        for (const { kind, id, before, after } of altered) {
          this.#database.run(
            'INSERT INTO journal_items VALUES (?, ?, ?, ?, ?)',
            ...[changeId, kind, id, JSON.stringify(before), JSON.stringify(after)],
          );
        }
        return { result, changeId };
      });
    } finally {
      this.#items = null;
    }
  }

  /** An entry for something that cannot be undone. */
  recordFinal(author: string, summary: string, placeIds: readonly string[]): void {
    this.#database.write(['journal'], () => {
      const changeId = this.#add(author, summary, true);
      for (const id of placeIds) {
        this.#database.run(
          `INSERT INTO journal_items VALUES (?, 'place', ?, '{}', '{}')`,
          changeId,
          id,
        );
      }
    });
  }

  get(id: string): Change {
    return found(this.#select('WHERE id = ?', id)[0], `change ${id}`);
  }

  list({
    limit,
    before,
    subjectId,
  }: {
    limit: number;
    before?: string;
    subjectId?: string;
  }): Change[] {
    const about = subjectId
      ? 'AND id IN (SELECT change_id FROM journal_items WHERE subject_id = :subjectId)'
      : '';
    return this.#select(
      `WHERE (:before IS NULL OR number < (SELECT number FROM journal WHERE id = :before)) ${about}
       ORDER BY number DESC LIMIT :limit`,
      { limit, before, subjectId },
    );
  }

  /** What a change replaced, in every record that it altered. */
  replacedBy(changeId: string): Required<Item>[] {
    return this.#database
      .all<{ kind: Kind; id: string; before: string; after: string }>(
        'SELECT kind, subject_id AS id, before, after FROM journal_items WHERE change_id = ? ORDER BY rowid',
        changeId,
      )
      .map((row) => ({
        ...row,
        before: JSON.parse(row.before) as State,
        after: JSON.parse(row.after) as State,
      }));
  }

  undo(id: string, author: string): Change {
    const { summary, isFinal, undoneBy } = this.get(id);
    if (isFinal) throw new Refusal('conflict', 'That change is final.');
    if (undoneBy) throw new Refusal('conflict', 'That change has been undone already.');
    const words = `${summary.startsWith('Undid: ') ? 'Redid' : 'Undid'}: ${summary.replace(/^(?:Un|Re)did: /, '')}`;

    return this.#database.write([], () => {
      const { changeId } = this.record(author, words, () => {
        const reversals = this.replacedBy(id).map(
          (item) => [item, this.#reversal(item, id)] as const,
        );
        for (const [{ kind, id }, changes] of reversals) this.#change(kind, id, changes);
      });
      if (!changeId)
        throw new Refusal('conflict', 'Later changes have left nothing of that one to undo.');
      this.#database.run('UPDATE journal SET undoes = ? WHERE id = ?', id, changeId);
      this.#database.run('UPDATE journal SET undone_by = ? WHERE id = ?', changeId, id);
      return this.get(changeId);
    });
  }

  /** Lists lose what the change added and regain what it took, so that they never stand in an undo's way. */
  #reversal({ kind, id, before, after }: Required<Item>, changeId: string): State {
    const now = this.#subjects.get(kind)!.read(id);
    const reversed = Object.entries(before).map(([field, old]): [string, unknown] => {
      const [made, present] = [after[field], now[field]];
      if (isDeepStrictEqual(made, present) || isDeepStrictEqual(old, present)) return [field, old];
      if (Array.isArray(old) && Array.isArray(made) && Array.isArray(present)) {
        const kept = without(present, without(made, old));
        return [field, [...kept, ...without(without(old, made), kept)]];
      }
      // When a place was vouched for says nothing of what it is.
      if (field.endsWith('At')) return [field, present];
      const later = this.list({ limit: 50, subjectId: id }).find(
        (change) =>
          change.id !== changeId &&
          !change.undoneBy &&
          this.replacedBy(change.id).some((item) => item.id === id && field in item.after),
      );
      const since = later ? `: "${later.summary}", by ${later.author}. Undo that first` : '';
      throw new Refusal('conflict', `${id} has been changed since${since}.`);
    });
    return Object.fromEntries(reversed);
  }

  #change(kind: Kind, id: string, changes: State): void {
    const subject = this.#subjects.get(kind)!;
    const key = `${kind} ${id}`;
    if (!this.#open().has(key)) this.#open().set(key, { kind, id, before: subject.read(id) });
    subject.write(id, changes);
  }

  #open(): Map<string, Item> {
    if (!this.#items) throw new Error('The memory was changed outside the journal.');
    return this.#items;
  }

  #altered({
    kind,
    id,
    before,
    after = this.#subjects.get(kind)!.read(id),
  }: Item): Required<Item> | null {
    const fields = Object.keys(before).filter(
      (field) => !isDeepStrictEqual(before[field], after[field]),
    );
    const pick = (state: State): State =>
      Object.fromEntries(fields.map((field) => [field, state[field]]));
    return fields.length > 0 ? { kind, id, before: pick(before), after: pick(after) } : null;
  }

  #add(author: string, summary: string, isFinal: boolean): string {
    return this.#database.insert(
      'INSERT INTO journal (made_at, author, summary, is_final) VALUES (?, ?, ?, ?)',
      ...[Date.now(), author, summary, Number(isFinal)],
    );
  }

  #select(clauses: string, ...values: unknown[]): Change[] {
    return this.#database.all<Row>(`${SELECT} ${clauses}`, ...values).map((row) => ({
      ...row,
      isFinal: row.isFinal === 1,
      placeIds: JSON.parse(row.placeIds) as string[],
    }));
  }
}

const without = (items: unknown[], unwanted: unknown[]): unknown[] =>
  items.filter((item) => !unwanted.some((other) => isDeepStrictEqual(item, other)));
