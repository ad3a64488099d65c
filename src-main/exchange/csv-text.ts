// Text in a CSV cell, both ways.

/** Also after a semicolon, where a spreadsheet in some languages starts a cell. */
const CELL_START = '(?<=^|;)';
const FORMULA = String.raw`(?='*[=+\-@\t\r＝＋－＠])`;
const RISKY = new RegExp(`${CELL_START}${FORMULA}`, 'g');
const DEFUSED = new RegExp(`${CELL_START}'${FORMULA}`, 'g');

/** An apostrophe makes a formula text. Text that had one there gets another, so that it comes back as it was. */
export const defuse = (text: string): string => text.replace(RISKY, "'");

export const undoDefusing = (cell: string): string => cell.replace(DEFUSED, '');

export const joinList = (items: readonly string[]): string =>
  items.map((item) => item.replace(/[\\|]/g, '\\$&')).join(' | ');

export const splitList = (cell: string): string[] =>
  (cell.match(/(?:\\[\\|]|[^|])+/g) ?? []).map((item) => item.replace(/\\([\\|])/g, '$1'));
