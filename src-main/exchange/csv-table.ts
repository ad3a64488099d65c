import Papa from 'papaparse';
import { undoDefusing } from './csv-text.ts';
import {
  badFile,
  headingWordsOf,
  MAX_CELLS,
  MAX_ROWS,
  meaningOf,
  REQUIRED,
  tableOf,
  tooManyCells,
  tooManyRows,
  unitsPerStandard,
  type Table,
  type TableRow,
} from './table.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** How far down the header may be. */
const HEAD = { rows: 50, characters: 65_536 };
const MAX_COLUMNS = 200;
/** Tells Excel the separator, and is not shown as a row. */
const SEPARATOR_LINE = /^"?sep=[^\r\n]*(?:\r\n?|\n)/i;
const TOTAL = /^\s*(?:(?:grand )?totals?|sum):?\s*$/i;

const isBlank = (cell: unknown): boolean => typeof cell !== 'string' || cell.trim() === '';

/** CSV as any spreadsheet saves it. */
export function csvTable(file: string): Table {
  const text = withoutEmptyEnd(file.replace(SEPARATOR_LINE, ''));
  const { separator, headerAt } = findHeader(text.slice(0, HEAD.characters));
  checkCellCount(text, separator);
  const { data, errors } = parse(text, separator, headerAt + MAX_ROWS + 2);
  if (data.length > headerAt + 1 + MAX_ROWS) throw tooManyRows();
  const [broken] = errors.filter(({ row = 0 }) => row >= headerAt);
  if (broken) {
    throw badFile(
      `Row ${(broken.row ?? 0) + 1} has a quotation mark that is not closed where its cell ends. Inside a quoted cell, write one as "".`,
    );
  }

  const header = data[headerAt]!;
  const rows = data
    .map((cells, index): TableRow => ({ row: index + 1, cells: cells.map(undoDefusing) }))
    .filter(({ row, cells }) => row > headerAt + 1 && !cells.every(isBlank));
  const units = takeUnits(header, rows);
  const table = tableOf(
    header.map((heading, position) => heading + (units[position] ?? '')),
    rows,
  );
  for (const row of rows) {
    if (hasSpilled(row, header, table, separator))
      row.fault = `has more cells than the header. Put any value with "${separator}" in it in quotation marks.`;
  }
  dropTotals(table);
  return table;
}

/** A spreadsheet may save a million rows that were only ever formatted. */
function withoutEmptyEnd(text: string): string {
  let end = text.length;
  while (end > 0 && ',;\t\r\n '.includes(text[end - 1]!)) end--;
  const rest = /^[^\r\n]*/.exec(text.slice(end, end + MAX_COLUMNS))![0];
  return text.slice(0, end) + rest;
}

function checkCellCount(text: string, separator: string): void {
  let cells = 0;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    if (++cells > MAX_CELLS) throw tooManyCells();
  }
}

function parse(text: string, delimiter: string, preview: number): Papa.ParseResult<string[]> {
  // The parser takes one kind of line end, and no space before a quotation mark.
  const quotedOrLineEnd = new RegExp(
    String.raw`(?<=^|[${delimiter}\r\n]) {0,20}((?:"[^"]*"){1,2000})|\r\n?`,
    'g',
  );
  const tidy = text.replace(quotedOrLineEnd, (_, quoted?: string) => quoted ?? '\n');
  return Papa.parse(`${tidy}\n`, { delimiter, newline: '\n', preview, fastMode: false });
}

/** The separator and the row that give the most of name, x and y. Whatever is above is a title. */
function findHeader(head: string): { separator: string; headerAt: number } {
  const candidates = SEPARATORS.flatMap((separator) =>
    parse(head, separator, HEAD.rows).data.map((cells, headerAt) => {
      const fields = cells.slice(0, MAX_COLUMNS).map((cell) => meaningOf(cell)?.field);
      const score = REQUIRED.filter((field) => fields.includes(field)).length;
      return { separator, headerAt, score };
    }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score || a.headerAt - b.headerAt);
  if (best?.score) return best;
  throw badFile('The file has no header: a row near the top must name the columns name, x and y.');
}

/** Takes away a row of units below the header, and returns them as endings for the headings. */
function takeUnits(header: readonly string[], rows: TableRow[]): string[] {
  const endings = header.map((heading, position) => {
    const { field, unit: stated } = meaningOf(heading) ?? {};
    const cell = rows[0]?.cells[position];
    const unit = typeof cell === 'string' ? headingWordsOf(cell).join(' ') : '';
    const isUnit = field && ['x', 'y', 'yaw'].includes(field) && unitsPerStandard(field, unit);
    return isUnit && !stated ? ` (${unit})` : '';
  });
  if (endings.filter((ending) => ending !== '').length < 2) return [];
  rows.shift();
  return endings;
}

/** An unquoted 9,08 between commas is two cells, and may push only an empty one over the edge. */
function hasSpilled(
  { cells }: TableRow,
  header: readonly string[],
  { columns }: Table,
  separator: string,
): boolean {
  const isDigits = (position: number): boolean => /^-?\d+$/.test(String(cells[position]));
  const x = columns.get('x')!.position;
  if (cells.length <= header.length) return false;
  const couldBeSplit = separator === ',' && isDigits(x) && isDigits(x + 1);
  return couldBeSplit || !cells.slice(header.length).every(isBlank);
}

/** A last row called "Total" is no place, unless it has an id. */
function dropTotals({ columns, rows, warnings }: Table): void {
  const last = rows.at(-1);
  const cell = (field: 'id' | 'name'): unknown => last?.cells[columns.get(field)?.position ?? -1];
  if (!last || !TOTAL.test(String(cell('name'))) || !isBlank(cell('id'))) return;
  rows.pop();
  warnings.push(`Row ${last.row} looks like a row of totals, and is not imported.`);
}
