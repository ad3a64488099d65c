export interface OutputOptions {
  json?: boolean;
}

/** Names and questions come from robots, files and models; none of them may steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}

/** Prints the result itself for a program, or these lines for a person. */
export function printResult({ json }: OutputOptions, result: unknown, lines: string[]): void {
  console.log(json ? JSON.stringify(result, null, 2) : lines.map(printable).join('\n'));
}

/** Lines up rows of cells in columns. */
export function table(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
}

export const count = (number: number, noun: string): string =>
  `${number} ${noun}${number === 1 ? '' : 's'}`;
