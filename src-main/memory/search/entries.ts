import type { Place } from '../../api/records.ts';
import type { Database } from '../database.ts';
import { keySpellingsOf, spellingsOf } from '../words.ts';
import type { Spellings } from './spellings.ts';
import {
  floorTagOf,
  literalTagOf,
  RETIRED_TAG,
  runTogetherTagOf,
  symbolTagsOf,
  tileTagOf,
  tokensOf,
} from './tokens.ts';

export type PlaceWords = Pick<Place, 'id' | 'name' | 'aliases' | 'description' | 'objects'> &
  Partial<Pick<Place, 'status'>>;

/**
 * An entry's rowid is the length of the place's name times this, plus the place's number. FTS5 finds
 * entries in that order, so the closest names come first and a search stops as soon as it has enough.
 */
export const LENGTH_STEP = 2 ** 32;

/** What any question may say, whichever place it is about. */
const ASKING = new Set(
  `a am and are can could do does find get go here how i is it me mean my or please right should
   that there this way we what where which you`.split(/\s+/),
);

type Stored = Pick<Place, 'x' | 'y'> & {
  number: number;
  floorId: string;
  oldEntry: number | null;
};

/** Puts places in the index, in place of what it had of them. */
export function writeEntries(
  database: Database,
  spellings: Spellings,
  places: readonly PlaceWords[],
): void {
  const entries = places.map((place) => entryOf(database, place));
  spellings.learn(entries.flatMap(({ words }) => words));
  for (const { number, entry, oldEntry } of entries) {
    if (oldEntry !== null) database.run('DELETE FROM place_words WHERE rowid = ?', oldEntry);
    database.run('INSERT OR REPLACE INTO place_entries VALUES (?, ?)', number, entry);
  }
  // FTS5 writes rising rowids all at once, and others one by one.
  for (const { entry, columns } of entries.sort((a, b) => a.entry - b.entry)) {
    database.run(
      `INSERT INTO place_words (rowid, name, aliases, description, objects, dialogue, tags)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      ...[BigInt(entry), ...columns],
    );
  }
}

function entryOf(database: Database, place: PlaceWords) {
  const { id, name, aliases, description, objects, status } = place;
  const { number, oldEntry, floorId, ...spot } = database.get<Stored>(
    `SELECT number, entry AS oldEntry, floor_id AS floorId, x, y
     FROM places LEFT JOIN place_entries USING (number) WHERE id = ?`,
    id,
  )!;
  const names = [name, ...aliases].map((text) => ({ text, words: spellingsOf(text) }));
  const [nameTokens, ...aliasTokens] = names.map(({ text, words }) =>
    [tokensOf(words), ...symbolTagsOf(text), literalTagOf(text), runTogetherTagOf(words)].join(' '),
  );
  const details = [
    spellingsOf(description),
    objects.flatMap(spellingsOf),
    dialogueOf(database, id),
  ];
  const tags = [floorTagOf(floorId), tileTagOf(spot), status === 'retired' ? RETIRED_TAG : ''];
  return {
    number,
    oldEntry,
    entry: name.length * LENGTH_STEP + number,
    words: [...names.flatMap(({ words }) => words), ...details.flat()],
    columns: [nameTokens, aliasTokens.join(' '), ...details.map(tokensOf), tags.join(' ')],
  };
}

const dialogueOf = (database: Database, placeId: string): string[] =>
  database
    .all<Record<'goal' | 'question' | 'answer', string>>(
      `SELECT goal, question, coalesce(answer ->> 'text', '') AS answer
       FROM place_requests JOIN requests ON requests.id = request_id
       JOIN stages ON stages.task_id = requests.task_id AND position = stage
       WHERE place_id = ? AND retraction IS NULL`,
      placeId,
    )
    .flatMap(({ goal, question, answer }) => [
      ...keySpellingsOf(goal),
      ...keySpellingsOf(question).filter((word) => !ASKING.has(word)),
      ...spellingsOf(answer),
    ]);
