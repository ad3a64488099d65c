import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../api/errors.ts';
import type { ImportRow } from '../api/exchange-methods.ts';
import { cellAt, isOccupied, UNKNOWN, type Grid } from '../geometry/grid.ts';
import { distance, wrapAngle } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import { inBatches, type PlaceFacts, type PlaceHistory } from '../memory/place-batches.ts';
import { literalOf } from '../memory/words.ts';
import { identityOf, pairRows } from './pairing.ts';
import { MAX_ERRORS, type PlaceRow, type PlaceRows } from './place-rows.ts';

/** Metres and radians. A spreadsheet keeps 15 digits at best, and losing the rest moves nothing. */
const ROUNDING = 1e-6;
const MAX_FLOORS = 100;

/** What becomes of one row. */
export interface Step extends ImportRow {
  floor: string;
  source: PlaceRow;
  changes?: Partial<PlaceFacts>;
}

type Verdict = Pick<Step, 'action' | 'note' | 'changes'>;

/** Works out what importing would do. Adds to the file's errors and warnings. */
export async function planImport(
  memory: Memory,
  file: PlaceRows,
  chosenFloor: string | undefined,
): Promise<Step[]> {
  const { byFloor, elsewhere } = sortByFloor(memory, file, chosenFloor);
  const steps = elsewhere.map((row) =>
    stepOf(row, row.floor!, { action: 'leave', note: `It is on the floor "${row.floor!}".` }),
  );
  for (const [name, rows] of byFloor) {
    const floor = memory.floors.find(name);
    const { published, known } =
      (floor && (await memory.maps.load(memory.floors.mapOf(floor.id)))) ?? {};
    if (!floor) file.warnings.push(`The floor "${name}" is new. Import its map under that name.`);
    const repeats = await repeatsAmong(rows);
    const pairs = await pairRows(
      rows.filter((row) => !repeats.has(row)),
      floor ? await memory.batches.read(floor.id) : [],
    );
    await inBatches(rows, (batch) => {
      for (const row of batch) {
        const place = pairs.get(row);
        const step = stepOf(row, name, verdictOn(row, place, repeats.get(row)));
        step.placeId = place?.id ?? null;
        if (known && (step.action === 'add' || step.changes?.x !== undefined))
          step.warning = warningAt(row, published ?? known, known);
        steps.push(step);
      }
    });
  }
  file.errors.sort((a, b) => a.row - b.row).splice(MAX_ERRORS);
  return steps.sort((a, b) => a.row - b.row);
}

const stepOf = (source: PlaceRow, floor: string, verdict: Verdict): Step => ({
  row: source.row,
  name: source.name,
  placeId: null,
  warning: null,
  floor,
  source,
  ...verdict,
});

/** A chosen floor takes the whole of a file that is of one floor, and its own rows of any other. */
function sortByFloor(
  { floors }: Memory,
  { rows, errors, warnings }: PlaceRows,
  chosen: string | undefined,
): { byFloor: Map<string, PlaceRow[]>; elsewhere: PlaceRow[] } {
  const spelt = new Set(rows.flatMap(({ floor }) => floor ?? []));
  if (spelt.size > MAX_FLOORS)
    throw new Refusal('too_large', `A file may name ${MAX_FLOORS} floors at most.`);
  const keyOf = (floor: string): string =>
    floor.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const named = new Map([...spelt].reverse().map((floor) => [keyOf(floor), floor]));

  if (chosen === undefined) {
    if (named.size === 0 && rows.length > 0)
      throw new Refusal('invalid_input', 'The file has no floor column, so name a floor for it.');
    const placed = rows.filter(({ floor }) => floor !== undefined);
    for (const { row } of rows.filter(({ floor }) => floor === undefined))
      errors.push({ row, column: 'floor', value: '', message: 'is empty.' });
    return {
      byFloor: Map.groupBy(placed, ({ floor }) => named.get(keyOf(floor!))!),
      elsewhere: [],
    };
  }

  const list = (names: Iterable<string>): string => `"${[...names].join('", "')}"`;
  const stored = floors.list().map(({ name }) => name);
  if (!named.has(keyOf(chosen))) {
    // More likely a slip than a new floor.
    if (!floors.find(chosen) && stored.length > 0)
      throw new Refusal('not_found', `There is no floor named "${chosen}", only ${list(stored)}.`);
    if (named.size > 1) {
      const message = `The file is of the floors ${list(named.values())}. Name one of them, or none to import them all.`;
      throw new Refusal('invalid_input', message);
    }
    if (named.size === 1)
      warnings.push(`The file is of the floor ${list(named.values())}, but goes to "${chosen}".`);
  }
  const isWanted = ({ floor = chosen }: PlaceRow): boolean =>
    named.size === 1 || keyOf(floor) === keyOf(chosen);
  return {
    byFloor: new Map([[chosen, rows.filter(isWanted)]]),
    elsewhere: rows.filter((row) => !isWanted(row)),
  };
}

/** The rows that have the id, name and position of an earlier one, with its number. */
async function repeatsAmong(rows: readonly PlaceRow[]): Promise<Map<PlaceRow, number>> {
  const first = new Map<string, number>();
  const repeats = new Map<PlaceRow, number>();
  await inBatches(rows, (batch) => {
    for (const row of batch) {
      const key = `${row.id ?? ''} ${identityOf(row)}`;
      if (first.has(key)) repeats.set(row, first.get(key)!);
      else first.set(key, row.row);
    }
  });
  return repeats;
}

/** An old file must not undo what an operator has decided since. */
function verdictOn(row: PlaceRow, place?: PlaceHistory, repeated?: number): Verdict {
  const leave = (note: string): Verdict => ({ action: 'leave', note });
  if (repeated !== undefined) return leave(`It repeats row ${repeated}.`);
  if (!place) {
    const at = `At ${row.x.toFixed(2)}, ${row.y.toFixed(2)}`;
    return { action: 'add', note: row.status === 'retired' ? `${at}, retired.` : `${at}.` };
  }
  if (place.status === 'merged') return leave(`It has been merged into ${place.mergedInto!}.`);
  if (place.status === 'retired') return leave('It has been retired.');
  const isRenamed = literalOf(row.name) !== literalOf(place.name);
  if (isRenamed && place.formerNames.map(literalOf).includes(literalOf(row.name)))
    return leave(`It has been renamed "${place.name}".`);

  const { name, x, y, yaw = place.yaw, description, aliases, objects, retiredReason } = row;
  const differs = (field: 'description' | 'aliases' | 'objects'): boolean =>
    row[field] !== undefined && !isDeepStrictEqual(row[field], place[field]);
  const moved = distance(row, place);
  const isRetitled = row.id === place.id && ![place.name, ...place.formerNames].includes(name);
  const edits = [
    isRetitled && { words: `renamed from "${place.name}"`, fields: { name } },
    moved > ROUNDING && { words: `moved ${moved.toFixed(2)} m`, fields: { x, y } },
    Math.abs(wrapAngle(yaw - place.yaw)) > ROUNDING && { words: 'turned', fields: { yaw } },
    differs('description') && { words: 'new description', fields: { description } },
    differs('aliases') && { words: 'new aliases', fields: { aliases } },
    differs('objects') && { words: 'new objects', fields: { objects } },
    row.status === 'retired' && { words: 'retired', fields: { status: row.status, retiredReason } },
  ].filter((edit) => edit !== false);
  if (edits.length === 0) return leave('It is stored already.');
  return {
    action: 'update',
    note: `${place.id}: ${edits.map(({ words }) => words).join(', ')}.`,
    changes: edits.reduce<Partial<PlaceFacts>>((all, { fields }) => ({ ...all, ...fields }), {}),
  };
}

function warningAt(row: PlaceRow, walls: Grid, known: Grid): string | null {
  const cell = known.cells[cellAt(known, row)];
  if (cell === undefined) return "It is outside the floor's map.";
  if (isOccupied(walls.cells[cellAt(walls, row)] ?? UNKNOWN))
    return 'It is in a wall or an obstacle.';
  return cell === UNKNOWN ? 'It is outside the mapped part of the floor.' : null;
}
