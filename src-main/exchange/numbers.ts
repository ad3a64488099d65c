/** A cell that cannot be used. Its message follows the value: `"n/a" is not a number.` */
export class BadCell extends Error {}

/** The decimal marks that a file is seen to use. */
export type Marks = ReadonlySet<string>;

const PLAIN = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/;
/** 1,234 and 1.234 are each a little over one in some languages, and over a thousand in others. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^[+-]?\d{1,3}([., '’])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$/;
const LONGEST = 60;

/** Parts "(9.08 m)" into "-9.08" and "m". */
function splitUnit(cell: string): { digits: string; unit: string | null } {
  const [, digits = '', unit] = /^(.*?) ?([a-z]+|°)?$/s.exec(
    cell
      .slice(0, LONGEST)
      .normalize('NFKC')
      .trim()
      .toLowerCase()
      .replace(/[−–]/g, '-')
      .replace(/^\((.*)\)$|^(.*\d)-$/, '-$1$2'),
  )!;
  return { digits, unit: unit ?? null };
}

/** The decimal mark of a number that can be read only one way. */
export function markOf(cell: unknown): string | undefined {
  if (typeof cell !== 'string') return undefined;
  const { digits } = splitUnit(cell);
  const isClear = (PLAIN.test(digits) && !EITHER_WAY.test(digits)) || GROUPED.test(digits);
  return isClear ? /[.,](?=[^.,]*$)/.exec(digits)?.[0] : undefined;
}

export function numberIn(cell: unknown, marks: Marks): { value: number; unit: string | null } {
  if (typeof cell === 'number' && Number.isFinite(cell)) return { value: cell, unit: null };
  if (typeof cell !== 'string' || cell.length > LONGEST) throw new BadCell('is not a number.');
  const { digits, unit } = splitUnit(cell);
  const plain = digits.replaceAll(GROUPED.exec(digits)?.[1] ?? '', '');
  const value = Number(plain.replace(',', '.'));
  if (!PLAIN.test(plain) || !Number.isFinite(value)) throw new BadCell('is not a number.');
  if (EITHER_WAY.test(digits) && !isDecimal(digits, marks)) {
    const whole = digits.replace(/[.,]/, '');
    throw new BadCell(`could mean ${value} or ${whole}. Write ${digits}0 or ${whole}.`);
  }
  return { value, unit };
}

/** By the file's other numbers. With none to go by, a point is decimal. */
const isDecimal = (digits: string, marks: Marks): boolean =>
  digits.includes(',') ? marks.has(',') && !marks.has('.') : !marks.has(',');
