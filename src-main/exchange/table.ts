import { Refusal } from '../api/errors.ts';

export const MAX_ROWS = 200_000;
export const MAX_CELLS = 5_000_000;

/** Each field, by the headings that it may have. */
const HEADINGS = {
  id: ['id'],
  name: ['name', 'place', 'placename'],
  floor: ['floor'],
  x: ['x', 'posx', 'positionx'],
  y: ['y', 'posy', 'positiony'],
  yaw: ['yaw', 'theta', 'heading'],
  description: ['description', 'desc'],
  aliases: ['aliases', 'alias'],
  objects: ['objects'],
  status: ['status'],
  retiredReason: ['retiredreason'],
};
export type Field = keyof typeof HEADINGS;
export const FIELDS = Object.keys(HEADINGS) as Field[];
export const REQUIRED: readonly Field[] = ['name', 'x', 'y'];

const LENGTHS: [RegExp, number][] = [
  [/^(?:m|metres?|meters?)$/, 1],
  [/^cm$/, 100],
  [/^mm$/, 1000],
  [/^(?:ft|feet)$/, 1 / 0.3048],
];
const ANGLES: [RegExp, number][] = [
  [/^rad(?:ians?)?$/, 1],
  [/^(?:°|deg(?:rees?)?)$/, 180 / Math.PI],
];

export interface Column {
  position: number;
  /** As the file has it. */
  heading: string;
  unit: string | null;
}

export interface TableRow {
  row: number;
  cells: unknown[];
  /** Why the row cannot be read at all. */
  fault?: string;
}

/** A file's rows and columns, before any cell is understood. */
export interface Table {
  columns: Map<Field, Column>;
  rows: TableRow[];
  warnings: string[];
}

export const badFile = (message: string, cause?: unknown): Refusal =>
  new Refusal('invalid_file', message, { cause });

export const tooManyRows = (): Refusal =>
  new Refusal('too_large', `A file may have ${MAX_ROWS.toLocaleString('en-GB')} rows at most.`);

export const tooManyCells = (): Refusal =>
  new Refusal('too_large', `A file may have ${MAX_CELLS / 1e6} million cells at most.`);

/** Short enough for a message. */
export const excerpt = (text: string): string =>
  text.length > 40 ? `${text.slice(0, 40)}…` : text;

/** How many of a unit make a metre or a radian. Undefined if it is not one for this field. */
export const unitsPerStandard = (field: Field, unit: string): number | undefined =>
  (field === 'yaw' ? ANGLES : LENGTHS).find(([spelling]) => spelling.test(unit))?.[1];

export const headingWordsOf = (heading: string): string[] =>
  heading
    .slice(0, 100)
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .match(/[\p{L}\d]+|°/gu) ?? [];

const fieldNamed = (words: readonly string[]): Field | undefined =>
  FIELDS.find((field) => HEADINGS[field].includes(words.join('')));

/** Reads "Name", "X (m)", "yaw_deg" and "Yaw in degrees". */
export function meaningOf(heading: string): { field: Field; unit: string | null } | undefined {
  const words = headingWordsOf(heading);
  const plain = fieldNamed(words);
  if (plain) return { field: plain, unit: null };
  const unit = words.at(-1) ?? '';
  const field = fieldNamed(words.slice(0, words.at(-2) === 'in' ? -2 : -1));
  if (field !== 'x' && field !== 'y' && field !== 'yaw') return undefined;
  // "x (px)" is x in a unit that we refuse, while "x error" is another column.
  const isUnit = unitsPerStandard(field, unit) !== undefined || /[)\]]\s*$/.test(heading);
  return isUnit ? { field, unit } : undefined;
}

export function tableOf(headings: readonly string[], rows: TableRow[]): Table {
  const columns = new Map<Field, Column>();
  const unknown: string[] = [];
  for (const [position, heading] of headings.map((text) => text.trim()).entries()) {
    const { field, unit = null } = meaningOf(heading) ?? {};
    const earlier = field && columns.get(field);
    if (earlier)
      throw badFile(`Both "${earlier.heading}" and "${heading}" give ${field}. Keep one.`);
    if (field && unit && !unitsPerStandard(field, unit)) {
      const known = field === 'yaw' ? 'rad or deg' : 'm, cm, mm or ft';
      throw badFile(`The unit of "${heading}" is not known. Give ${field} in ${known}.`);
    }
    if (field) columns.set(field, { position, heading, unit });
    else if (heading !== '') unknown.push(`"${excerpt(heading)}"`);
  }
  const missing = REQUIRED.filter((field) => !columns.has(field));
  if (missing.length > 0)
    throw badFile(`The file has no column for ${missing.join(' or ')}. It needs name, x and y.`);
  const ignored = `${unknown.slice(0, 10).join(', ')}${unknown.length > 10 ? ' and more' : ''}`;
  return {
    columns,
    rows,
    warnings: unknown.length > 0 ? [`Columns not imported: ${ignored}.`] : [],
  };
}
