import type { Episode } from '../scores/episode.ts';
import { COMMON, figure, METRICS, ownMetricsOf, type Metric } from '../scores/metrics.ts';
import { conditionsOf, type Figures, type Results } from '../scores/results.ts';
import { mean } from '../scores/statistics.ts';
import { html, type Content, type Markup } from './markup.ts';
import { outcomeOf, OUTCOMES } from '../scores/outcome.ts';
import type { Scored } from './plots.ts';
import { NONE } from './table.ts';

const number = (value: number, digits = 0): string =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** The first cell of each row names it. */
const table = (label: string, header: Content[], rows: Content[][]): Markup =>
  html`<div class="table" role="region" aria-label="${label}" tabindex="0">
    <table>
      <thead>
        <tr>
          ${header.map((cell) => html`<th scope="col">${cell}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([name, ...cells]) =>
            html`<tr>
              <th scope="row">${name}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** Sets the filters over the episodes, and goes to them. */
const episodesLink = (text: Content, condition: string, outcome: string, world = ''): Markup =>
  html`<a
    href="#episodes"
    data-condition="${condition}"
    data-outcome="${outcome}"
    data-world="${world}"
    >${text}</a
  >`;

function figureTable(
  counted: string,
  metrics: readonly Metric[],
  rows: [string, Figures][],
): Markup {
  const cell = (figures: Figures, metric: Metric) => {
    if (figures.count === 0) return NONE;
    const [low, high] = figures.intervals[metric]!.map((end) => figure(metric, end));
    return html`<b>${figure(metric, figures[metric]!)}</b><small>${low}–${high}</small>`;
  };
  return table(
    `Scores over ${counted.toLowerCase()}`,
    ['Condition', counted, ...metrics.map((metric) => METRICS[metric].label)],
    rows.map(([name, figures]) => [
      name,
      figures.count,
      ...metrics.map((metric) => cell(figures, metric)),
    ]),
  );
}

export const scoreTable = (results: Results): Markup =>
  figureTable(
    'Episodes',
    [...COMMON.slice(0, 5), ...ownMetricsOf(results.settings), ...COMMON.slice(5)],
    conditionsOf(results),
  );

export const sequenceTable = (conditions: Scored[]): Markup =>
  figureTable('Sequences', ['sr', 'isr', 'csr', 'cgt'], conditions);

export const pooledTable = (conditions: Scored[]): Markup =>
  figureTable(
    'Goals',
    COMMON,
    conditions.map(([name, { pooled }]) => [name, pooled!]),
  );

export const outcomeTable = (conditions: Scored[]): Markup =>
  table(
    'Outcomes',
    ['Condition', ...Object.values(OUTCOMES), 'Collisions an episode'],
    conditions.map(([name, { episodes, collisions }]) => [
      name,
      ...Object.keys(OUTCOMES).map((outcome) => {
        const { length } = episodes.filter((episode) => outcomeOf(episode) === outcome);
        return length > 0
          ? episodesLink(length, name, outcome)
          : html`<span class="muted">0</span>`;
      }),
      number(collisions, 2),
    ]),
  );

export function worldTable(conditions: Scored[], worlds: string[]): Markup {
  const cell = (condition: string, world: string, all: Episode[]) => {
    const episodes = all.filter((episode) => episode.world === world);
    if (episodes.length === 0) return NONE;
    const reached = episodes.filter(({ success }) => success).length;
    const spl = 100 * mean(episodes, (episode) => episode.spl);
    const share = ((100 * reached) / episodes.length).toFixed(1);
    const count = `${reached} of ${episodes.length}`;
    return html`<div class="meter">
      ${episodesLink(count, condition, reached < episodes.length ? 'failure' : '', world)}
      <svg viewBox="0 0 100 6" preserveAspectRatio="none" aria-hidden="true">
        <path class="bar missed" d="M${share} 0H100v6H${share}z" />
        <path class="bar" d="M0 0H${share}v6H0z" />
      </svg>
      <span>SPL ${spl.toFixed(0)}</span>
      <svg viewBox="0 0 100 6" preserveAspectRatio="none" aria-hidden="true">
        <path class="bar soft" d="M0 0H${spl.toFixed(1)}v6H0z" />
      </svg>
    </div>`;
  };
  return table(
    'Scores by world',
    ['World', ...conditions.map(([name]) => name)],
    worlds.map((world) => [
      world,
      ...conditions.map(([name, { episodes }]) => cell(name, world, episodes)),
    ]),
  );
}

export const usageTable = (conditions: Scored[], who: 'navigator' | 'guide'): Markup =>
  table(
    `Time and cost of the ${who}`,
    [
      'Condition',
      'Seconds',
      'Calls',
      'Input tokens',
      'Of them cached',
      'Output tokens',
      'Cost',
      'Cost in all',
    ],
    conditions.map(([name, { [who]: usage, count }]) => [
      name,
      number(usage.seconds, 1),
      number(usage.calls, 1),
      number(usage.inputTokens),
      number(usage.cachedTokens),
      number(usage.outputTokens),
      usage.cost === null ? NONE : number(usage.cost, 4),
      usage.cost === null ? NONE : number(usage.cost * count, 2),
    ]),
  );

export function toolTable(conditions: Scored[]): Markup {
  const counts = conditions.map(([, { tools }]) => new Map(Object.entries(tools)));
  const tools = new Set(counts.flatMap((calls) => [...calls.keys()]));
  return table(
    'Tool use',
    ['Tool', ...conditions.map(([name]) => name)],
    [...tools].map((tool) => [
      html`<code>${tool}</code>`,
      ...conditions.map(([, { count }], i) => {
        const calls = counts[i]!.get(tool);
        return calls
          ? html`<b>${number(calls / count, 2)}</b><small>${number(calls)}</small>`
          : html`<span class="muted">0</span>`;
      }),
    ]),
  );
}
