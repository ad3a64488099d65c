import type { Results } from '../scores/results.ts';
import { html } from './markup.ts';
import { labelOf, summaryRows } from './table.ts';

export function reportOf(results: Results): Promise<string> {
  const rows = summaryRows(results).map(
    (row) =>
      html`<tr>
        ${row.map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  const page = html`<!doctype html><meta charset="utf-8" /><title>EvoLife benchmark</title>
    <p>${labelOf(results.settings)}</p>
    <table>
      ${rows}
    </table>`;
  return Promise.resolve(page.source);
}
