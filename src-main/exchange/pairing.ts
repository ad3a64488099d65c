import { distance, type Point } from '../geometry/pose.ts';
import { inBatches, type PlaceHistory } from '../memory/place-batches.ts';
import { literalOf } from '../memory/words.ts';
import type { PlaceRow } from './place-rows.ts';

/** Within this many metres of where a place has stood, a row with a name that it has had is that place. */
const SAME_SPOT = 2;
/** Keeps a heap of places with one name from taking quadratic time. */
const MOST_COMPARED = 50;

/** To the millimetre, since a spreadsheet rounds what it saves. */
export const identityOf = ({ name, x, y }: Point & { name: string }): string =>
  `${Math.round(x * 1000)} ${Math.round(y * 1000)} ${literalOf(name)}`;

const namesOf = ({ name, formerNames }: PlaceHistory): Set<string> =>
  new Set([name, ...formerNames].map(literalOf));

const awayFrom = (place: PlaceHistory, row: PlaceRow): number =>
  [place, ...place.formerSpots].reduce(
    (least, spot) => Math.min(least, distance(spot, row)),
    Infinity,
  );

const tileOf = (name: string, { x, y }: Point, across = 0, up = 0): string =>
  `${Math.floor(x / SAME_SPOT) + across} ${Math.floor(y / SAME_SPOT) + up} ${name}`;

/** One way to tell that a row is of a place. */
interface Rule {
  keysOfPlace(place: PlaceHistory): string[];
  keysOfRow(row: PlaceRow): string[];
  choose(row: PlaceRow, places: PlaceHistory[]): PlaceHistory | undefined;
}

/** Surest first. */
const RULES: Rule[] = [
  {
    // An id alone proves nothing: the file may be from another memory.
    keysOfPlace: ({ id }) => [id],
    keysOfRow: ({ id }) => (id === undefined ? [] : [id]),
    choose: (row, places) => places.find((place) => identityOf(place) === identityOf(row)),
  },
  {
    keysOfPlace: (place) => [identityOf(place)],
    keysOfRow: (row) => [identityOf(row)],
    choose: ({ status = 'active' }, places) =>
      places.find((place) => place.status === status) ?? places[0],
  },
  {
    keysOfPlace: ({ id }) => [id],
    keysOfRow: ({ id }) => (id === undefined ? [] : [id]),
    choose: (row, places) =>
      places.find(
        (place) => namesOf(place).has(literalOf(row.name)) || awayFrom(place, row) < 1e-3,
      ),
  },
  {
    keysOfPlace: (place) =>
      [...namesOf(place)].flatMap((name) =>
        [place, ...place.formerSpots].map((spot) => tileOf(name, spot)),
      ),
    keysOfRow: (row) => {
      const name = literalOf(row.name);
      return [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((up) => tileOf(name, row, across, up)));
    },
    choose: (row, places) =>
      places
        .filter((place) => awayFrom(place, row) <= SAME_SPOT)
        .sort((a, b) => awayFrom(a, row) - awayFrom(b, row))[0],
  },
];

/** Finds which of one floor's places each row is of. No two rows get the same place. */
export async function pairRows(
  rows: readonly PlaceRow[],
  places: readonly PlaceHistory[],
): Promise<Map<PlaceRow, PlaceHistory>> {
  const pairs = new Map<PlaceRow, PlaceHistory>();
  const free = new Set(places);
  const unpaired = (): PlaceRow[] => rows.filter((row) => !pairs.has(row));

  for (const rule of RULES) {
    const waiting = unpaired();
    if (waiting.length === 0 || free.size === 0) return pairs;
    const byKey = new Map<string, Set<PlaceHistory>>();
    await inBatches([...free], (batch) => {
      for (const place of batch) {
        for (const key of rule.keysOfPlace(place))
          byKey.set(key, (byKey.get(key) ?? new Set()).add(place));
      }
    });
    await inBatches(waiting, (batch) => {
      for (const row of batch) {
        const candidates = rule
          .keysOfRow(row)
          .flatMap((key) => byKey.get(key)?.values().take(MOST_COMPARED).toArray() ?? []);
        const place = rule.choose(row, candidates);
        if (!place) continue;
        pairs.set(row, place);
        free.delete(place);
        for (const key of rule.keysOfPlace(place)) byKey.get(key)!.delete(place);
      }
    });
  }

  // Last by name alone, which moves a place: but only if the file and the floor have as many left of that name.
  const byName = ({ name }: { name: string }): string => literalOf(name);
  const active = Map.groupBy(
    [...free].filter(({ status }) => status === 'active'),
    byName,
  );
  for (const [name, namesakes] of Map.groupBy(unpaired(), byName)) {
    const stored = active.get(name);
    if (stored?.length === namesakes.length)
      namesakes.forEach((row, i) => pairs.set(row, stored[i]!));
  }
  return pairs;
}
