import { goalsOf, type ScoredGoal } from '../scores/episode.ts';
import { figure, METRICS } from '../scores/metrics.ts';
import type { ConditionResults } from '../scores/results.ts';
import { html, type Content, type Markup } from './markup.ts';

export type Scored = [name: string, results: ConditionResults];

const MAX_BINS = 24;
/** The plotting area of a small plot, and its whole size. */
const FRAME = { left: 36, right: 346, top: 22, bottom: 150, width: 360, height: 188 };

const tenths = (value: number): number => Number(value.toFixed(1));
const most = <T>(items: T[], of: (item: T) => number): number =>
  items.reduce((greatest, item) => Math.max(greatest, of(item)), 0);

/** The least of 1, 2, 5, 10, 20… that is at least this. */
function roundUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].find((factor) => factor * power >= least)! * power;
}

interface Axis {
  title: string;
  end: number;
  ticks: [at: number, label: number][];
}

function axisTo(greatest: number, title: string): Axis {
  const step = roundUp(greatest / 5);
  const steps = Math.max(1, Math.ceil(greatest / step));
  const ticks = Array.from({ length: steps + 1 }, (_, i): [number, number] => [i * step, i * step]);
  return { title, end: steps * step, ticks };
}

type Scale = (value: number) => number;

function plot(across: Axis, up: Axis, draw: (x: Scale, y: Scale) => Content): Markup {
  const { left, right, top, bottom, width, height } = FRAME;
  const x: Scale = (value) => tenths(left + (value / across.end) * (right - left));
  const y: Scale = (value) => tenths(bottom - (value / up.end) * (bottom - top));
  return html`<svg
    class="plot"
    viewBox="0 0 ${width} ${height}"
    role="img"
    aria-label="${up.title} against ${across.title}"
  >
    ${up.ticks.map(([at, label]) => html`<path class="rule" d="M${left} ${y(at)}H${right}" /><text class="before" x="${left - 6}" y="${y(at) + 4}">${label}</text>`)}
    ${across.ticks.map(([at, label]) => html`<text class="centred" x="${x(at)}" y="${bottom + 16}">${label}</text>`)}
    <text x="${left}" y="11">${up.title}</text>
    <text class="centred" x="${(left + right) / 2}" y="${height - 4}">${across.title}</text>
    ${draw(x, y)}
  </svg>`;
}

/** One for each set of goals, on the same axes. */
function histograms(sets: ScoredGoal[][], metric: 'nq' | 'nd', title: string): Markup[] {
  const greatest = most(sets.flat(), (goal) => goal[metric]);
  const size = roundUp((greatest + 1) / MAX_BINS);
  const count = Math.max(6, Math.floor(greatest / size) + 1);
  const binned = sets.map((goals) =>
    Array.from({ length: count }, (_, bin) =>
      goals.filter((goal) => Math.floor(goal[metric] / size) === bin),
    ),
  );
  // A bar for one value is labelled under its middle; one for a range, at its edges.
  const ticks = axisTo(count * size, title)
    .ticks.map(([at, label]): [number, number] => [size === 1 ? at + 0.5 : at, label])
    .filter(([at]) => at <= count * size);
  const up = axisTo(
    most(binned.flat(), (goals) => goals.length),
    'Goals',
  );
  return binned.map((bins) =>
    plot({ title, end: count * size, ticks }, up, (x, y) =>
      bins.map((goals, bin) => {
        const missed = goals.filter(({ success }) => !success).length;
        const from = bin * size;
        const bar = (kind: string, low: number, high: number) =>
          high > low &&
          html`<path
            class="${kind}"
            d="M${x(from) + 1} ${y(low)}V${y(high)}H${x(from + size) - 1}V${y(low)}z"
          />`;
        const range = size === 1 ? from : `${from} to ${from + size - 1}`;
        return (
          goals.length > 0 &&
          html`<g
            ><title>${range}: ${goals.length}, of which ${missed} failed</title
            >${bar('bar missed', 0, missed)}${bar('bar', missed, goals.length)}</g
          >`
        );
      }),
    ),
  );
}

function scatters(sets: Scored[]): Markup[] {
  const goals = sets.flatMap(([, { episodes }]) => episodes.flatMap(goalsOf));
  const across = axisTo(
    most(goals, ({ shortest }) => shortest),
    'Shortest path (m)',
  );
  const up = axisTo(
    most(goals, ({ length, shortest }) => Math.max(length, shortest)),
    'Path travelled (m)',
  );
  const equal = Math.min(across.end, up.end);
  return sets.map(([, { episodes }]) =>
    plot(across, up, (x, y) => [
      html`<path class="ideal" d="M${x(0)} ${y(0)}L${x(equal)} ${y(equal)}" />`,
      episodes
        .flatMap((episode) => goalsOf(episode).map((goal) => ({ id: episode.id, goal })))
        // Failures last, so that they are on top.
        .sort((a, b) => Number(b.goal.success) - Number(a.goal.success))
        .map(
          ({ id, goal }) =>
            html`<circle
              class="${goal.success ? 'dot' : 'dot missed'}"
              cx="${x(goal.shortest)}"
              cy="${y(goal.length)}"
              r="3.2"
              ><title>${id}</title></circle
            >`,
        ),
    ]),
  );
}

/** For each condition: questions, decisions, and path length against the shortest. */
export function distributions(conditions: Scored[]): Markup[] {
  const sets = conditions.map(([, { episodes }]) => episodes.flatMap(goalsOf));
  const columns = [
    histograms(sets, 'nq', 'Questions'),
    histograms(sets, 'nd', 'Decisions'),
    scatters(conditions),
  ];
  return conditions.map(
    ([name], row) =>
      html`<h3>${name}</h3>
        <div class="plots">${columns.map((plots) => plots[row])}</div>`,
  );
}

/** A rate for each condition, with its interval. */
export function ratePlot(conditions: Scored[], metric: 'sr' | 'spl'): Markup {
  const [width, row, right] = [540, 28, 484];
  const left = 16 + 8 * most(conditions, ([name]) => name.length);
  const bottom = conditions.length * row + 4;
  const x: Scale = (percent) => tenths(left + (percent / 100) * (right - left));
  const title = `${METRICS[metric].label} (%)`;
  return html`<figure>
    <figcaption>${title}</figcaption>
    <svg
      class="plot"
      viewBox="0 0 ${width} ${bottom + 20}"
      role="img"
      aria-label="${title} by condition"
    >
      ${[0, 25, 50, 75, 100].map((at) => html`<path class="rule" d="M${x(at)} 0V${bottom}" /><text class="centred" x="${x(at)}" y="${bottom + 16}">${at}</text>`)}
      ${conditions.map(([name, results], i) => {
        const y = i * row + 16;
        const [low, high] = results.intervals[metric].map(x);
        return html`<text class="named" x="0" y="${y + 4}">${name}</text>
          <path class="wash" d="M${left} ${y - 8}H${x(results[metric])}v16H${left}z" />
          <path class="whisker" d="M${low} ${y - 4}v8m0 -4H${high}m0 -4v8" />
          <circle class="estimate" cx="${x(results[metric])}" cy="${y}" r="3.5" />
          <text class="named before" x="${width - 4}" y="${y + 4}"
            >${figure(metric, results[metric])}</text
          >`;
      })}
    </svg>
  </figure>`;
}
