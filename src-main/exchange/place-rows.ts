import type { z } from 'zod';
import type { ImportError } from '../api/exchange-methods.ts';
import { name, text } from '../api/inputs.ts';
import { Point } from '../api/records.ts';
import { tidyYaw } from '../memory/curation.ts';
import { inBatches, type PlaceFacts } from '../memory/place-batches.ts';
import { csvTable } from './csv-table.ts';
import { splitList } from './csv-text.ts';
import { jsonTable } from './json-table.ts';
import { BadCell, markOf, numberIn, type Marks } from './numbers.ts';
import { badFile, excerpt, REQUIRED, unitsPerStandard } from './table.ts';
import type { Field, Table, TableRow } from './table.ts';

export const MAX_ERRORS = 1000;
const MAX_LIST_ITEMS = 200;
/** A full turn, however it was rounded. */
const MOST_RADIANS = 6.3;
const NUMERIC = ['x', 'y', 'yaw'] as const;

/** What a row says. A cell that is empty says nothing. */
export type PlaceRow = Pick<PlaceFacts, 'name' | 'x' | 'y'> &
  Partial<PlaceFacts> & { row: number; id?: string; floor?: string };

export interface PlaceRows {
  rows: PlaceRow[];
  errors: ImportError[];
  warnings: string[];
}

interface Context {
  marks: Marks;
  unit: string | null;
  /** A row with an id came from a console, and its text is taken exactly as it is. */
  isExported: boolean;
}

const READERS: Record<Field, (cell: unknown, context: Context) => unknown> = {
  id: (cell, context) => textIn(cell, text, context),
  name: (cell, context) => textIn(cell, name, context),
  floor: (cell, context) => textIn(cell, name, context),
  x: coordinateIn,
  y: coordinateIn,
  yaw: yawIn,
  description: (cell, context) => textIn(cell, text, context),
  aliases: listIn,
  objects: listIn,
  status: statusIn,
  retiredReason: (cell, context) => textIn(cell, text, context),
};

const isEmpty = (cell: unknown): boolean =>
  typeof cell === 'string' ? cell.trim() === '' : cell === null || cell === undefined;

/** Reads CSV or JSON. What is wrong with the whole file is refused, and what is wrong with a row is listed. */
export async function readPlaceRows(file: string, fileName = ''): Promise<PlaceRows> {
  const content = file.replace(/^\uFEFF/, '');
  if (content.trim() === '') throw badFile('The file is empty.');
  const isJson = /\.json$/i.test(fileName) || /^\s*(?:\{|\[\s*[{\]])/.test(content);
  const table = isJson ? jsonTable(content) : csvTable(content);

  const marks = new Set<string>();
  const numeric = NUMERIC.flatMap((field) => table.columns.get(field)?.position ?? []);
  await inBatches(table.rows, (batch) => {
    for (const { cells } of batch) for (const at of numeric) marks.add(markOf(cells[at]) ?? '');
  });

  const read: PlaceRows = { rows: [], errors: [], warnings: table.warnings };
  await inBatches(table.rows, (batch) => {
    for (const row of batch) if (read.errors.length < MAX_ERRORS) readRow(row, table, marks, read);
  });
  if (table.rows.length === 0) read.warnings.push('The file has no places in it.');
  return read;
}

function readRow(
  { row, cells, fault }: TableRow,
  { columns }: Table,
  marks: Marks,
  { rows, errors }: PlaceRows,
): void {
  if (fault) {
    errors.push({ row, column: null, value: '', message: fault });
    return;
  }
  const earlierErrors = errors.length;
  const isExported = !isEmpty(cells[columns.get('id')?.position ?? -1]);
  const place: Record<string, unknown> = { row };
  for (const [field, { position, heading, unit }] of columns) {
    const cell = cells[position];
    try {
      if (!isEmpty(cell)) place[field] = READERS[field](cell, { marks, unit, isExported });
      else if (REQUIRED.includes(field)) throw new BadCell('is empty.');
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      const value = isEmpty(cell) ? '' : typeof cell === 'string' ? cell : JSON.stringify(cell);
      errors.push({ row, column: heading, value: excerpt(value), message: error.message });
    }
  }
  if (errors.length === earlierErrors) rows.push(place as PlaceRow);
}

function textIn(cell: unknown, schema: z.ZodString, { isExported }: Context): string {
  if (typeof cell !== 'string' && typeof cell !== 'number') throw new BadCell('is not text.');
  const given = String(cell);
  const { data } = schema.safeParse(isExported ? given : tidied(given));
  if (data === undefined) throw new BadCell(`is longer than ${schema.maxLength!} characters.`);
  return data;
}

function tidied(given: string): string {
  if (/[^\P{Cc}\t\r\n]/u.test(given)) throw new BadCell('has a control character in it.');
  return given.normalize('NFC').replaceAll('\u00A0', ' ').replace(/\r\n?/g, '\n');
}

function listIn(cell: unknown, context: Context): string[] {
  const items: unknown[] = Array.isArray(cell) ? cell : splitList(textOfList(cell));
  if (items.length > MAX_LIST_ITEMS) throw new BadCell(`has more than ${MAX_LIST_ITEMS} items.`);
  return items.filter((item) => !isEmpty(item)).map((item) => textIn(item, name, context));
}

function textOfList(cell: unknown): string {
  if (typeof cell !== 'string') throw new BadCell('is not a list.');
  if (cell.length > MAX_LIST_ITEMS * name.maxLength!) throw new BadCell('is too long.');
  return cell;
}

function statusIn(cell: unknown, context: Context): string {
  const status = textIn(cell, text, context).normalize('NFKC').toLowerCase();
  if (status !== 'active' && status !== 'retired') throw new BadCell('must be active or retired.');
  return status;
}

/** In metres or radians. A unit in the cell overrides the column's. */
function measureIn(field: Field, cell: unknown, context: Context) {
  const { value, unit: own } = numberIn(cell, context.marks);
  const unit = own ?? context.unit;
  const perStandard = unit === null ? 1 : unitsPerStandard(field, unit);
  if (perStandard === undefined) throw new BadCell('is in a unit that is not known.');
  return { value: value / perStandard, hasUnit: unit !== null };
}

function coordinateIn(cell: unknown, context: Context): number {
  const { data } = Point.shape.x.safeParse(measureIn('x', cell, context).value);
  if (data === undefined)
    throw new BadCell(`is over ${Point.shape.x.maxValue!} m from the origin.`);
  return data;
}

function yawIn(cell: unknown, context: Context): number {
  const { value, hasUnit } = measureIn('yaw', cell, context);
  if (!hasUnit && Math.abs(value) > MOST_RADIANS)
    throw new BadCell(
      'is over a full turn in radians. If it is in degrees, call the column "yaw (deg)".',
    );
  return tidyYaw(value);
}
