import { z } from 'zod';
import { messageOf } from '../api/errors.ts';
import { extentOf } from './json-extent.ts';
import {
  badFile,
  MAX_CELLS,
  MAX_ROWS,
  tableOf,
  tooManyCells,
  tooManyRows,
  type Table,
} from './table.ts';

const MAX_NESTING = 20;
const MAX_KEYS = 200;
const MAX_LISTS_AND_OBJECTS = 10 * MAX_ROWS;

const List = z.custom<unknown[]>(Array.isArray);
const PlaceList = z.union([List, z.object({ places: List }).transform(({ places }) => places)]);

const isObject = (entry: unknown): entry is Record<string, unknown> =>
  typeof entry === 'object' && entry !== null && !Array.isArray(entry);

/** A list of places, alone or as `places`. Their keys are the columns. */
export function jsonTable(text: string): Table {
  const entries = PlaceList.safeParse(parse(text)).data;
  if (!entries) throw badFile('The JSON must be a list of places, or have one as "places".');
  if (entries.length > MAX_ROWS) throw tooManyRows();
  if (entries.length === 0) return tableOf(['name', 'x', 'y'], []);

  const keys = new Set<string>();
  for (const entry of entries.filter(isObject)) for (const key in entry) keys.add(key);
  if (keys.size > MAX_KEYS) throw badFile(`Places may have ${MAX_KEYS} different keys at most.`);
  if (keys.size * entries.length > MAX_CELLS) throw tooManyCells();
  const headings = [...keys];
  return tableOf(
    headings,
    entries.map((entry, index) =>
      isObject(entry)
        ? { row: index + 1, cells: headings.map((key) => entry[key]) }
        : { row: index + 1, cells: [], fault: 'is not an object with a name, x and y.' },
    ),
  );
}

function parse(text: string): unknown {
  const { depth, containers, commas } = extentOf(text);
  if (depth > MAX_NESTING) throw badFile(`The JSON nests more than ${MAX_NESTING} deep.`);
  if (containers > MAX_LISTS_AND_OBJECTS) throw tooManyRows();
  if (commas > MAX_CELLS) throw tooManyCells();
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The parser quotes the file round the fault, line ends and all.
    const fault = messageOf(cause)
      .replace(/ is not valid JSON$/, '')
      .replace(/\s+/g, ' ');
    throw badFile(`The file is not valid JSON: ${fault}.`, cause);
  }
}
