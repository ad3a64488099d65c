import { isMet, type Figure } from './figure.ts';

const amount = (value: number, unit: string): string =>
  `${value.toLocaleString('en-GB', { maximumSignificantDigits: 3 })} ${unit}`;

function cellsOf(figure: Figure): string[] {
  const { what, value, unit, target, baseline } = figure;
  const bound =
    target &&
    ('atMost' in target ? `≤ ${amount(target.atMost, unit)}` : `≥ ${amount(target.atLeast, unit)}`);
  return [
    what,
    amount(value, unit),
    bound ?? '',
    { true: 'met', false: 'MISSED', null: '' }[`${isMet(figure)}` as const],
    baseline ? `${amount(baseline.value, baseline.unit ?? unit)}: ${baseline.what}` : '',
  ];
}

export function tableOf(figures: Figure[]): string {
  const rows = [['Work', 'Measured', 'Target', '', 'Baseline'], ...figures.map(cellsOf)];
  const widthOf = (column: number) => Math.max(...rows.map((cells) => cells[column]!.length));
  return rows
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
