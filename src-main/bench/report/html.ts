import { hash } from 'node:crypto';
import { CONDITION_MEANINGS, isRealHabitat, taskOf, titleOf } from '../meanings.ts';
import { conditionsOf, type Results } from '../scores/results.ts';
import { sum } from '../scores/statistics.ts';
import type { Benchmark, Settings } from '../settings.ts';
import { episodeBrowser } from './episodes.ts';
import { mapLibrary } from './maps.ts';
import { html, Markup, type Content } from './markup.ts';
import { distributions, ratePlot, type Scored } from './plots.ts';
import { SCRIPT } from './script.ts';
import { setupOf } from './setup.ts';
import { STYLE } from './style.ts';
import { labelOf } from './table.ts';
import {
  outcomeTable,
  pooledTable,
  scoreTable,
  sequenceTable,
  toolTable,
  usageTable,
  worldTable,
} from './tables.ts';

/** The report can reach no network, and runs no script but its own. */
const POLICY = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', SCRIPT, 'base64')}'`;

const SDTW = ' SDTW: success weighted by nDTW.';
const OWN_NOTES: Partial<Record<Benchmark, string>> = {
  r2r: SDTW,
  rxr: SDTW,
  vlln: ' OSR is within 3 m here.',
  lhpr: ' SPL goes by steps here. TAR: how much of the way to each goal was covered.',
  goat: " partial: the share of an episode's goals that were reached.",
};

function caveatOf({ dataset }: Settings): string {
  if (!dataset) return "These simulator figures are not comparable with the paper's.";
  return isRealHabitat(dataset)
    ? "These figures are of a seeded sample, with four views and a true pose. They are not a leaderboard's."
    : 'Habitat-Sim was not run, so these figures are no score on the benchmark.';
}

const note = (text: string): Markup => html`<p class="note">${text}</p>`;

const meanings = ({ settings }: Results): Markup =>
  html`<ul class="note meanings">
    ${settings.conditions.map((name) => html`<li><b>${name}</b>: ${CONDITION_MEANINGS[name]}</li>`)}
  </ul>`;

function scores(results: Results, measured: Scored[]): Content {
  const { suite, dataset } = results.settings;
  const isSequence = suite === 'sequence';
  return [
    scoreTable(results),
    meanings(results),
    note(
      'Under each figure is its 95% interval. SR: stopped at the goal. OSR: was there at any time. ' +
        'SPL: success weighted by path length. nDTW: likeness to the reference path. These are in percent; ' +
        'the rest are means an episode. NE: metres from the goal at the end. NQ: questions. ' +
        'ND: tool decisions. ' +
        (dataset
          ? `A step is one of the robot's moves or turns.${OWN_NOTES[dataset.benchmark] ?? ''}`
          : 'A step is 0.25 m or 15°.') +
        (isSequence ? ' An episode is a whole sequence here, and SR needs its every goal.' : ''),
    ),
    measured.length > 0 && [
      html`<div class="pair">${ratePlot(measured, 'sr')}${ratePlot(measured, 'spl')}</div>`,
      isSequence && [
        html`<h3>Goals in their order</h3>`,
        sequenceTable(measured),
        note(
          'ISR is the share of goals reached. CSR favours unbroken runs of them, and CGT weighs those by their length.',
        ),
        html`<h3>Pooled over goals</h3>`,
        pooledTable(measured),
      ],
      html`<h3>How the episodes ended</h3>`,
      outcomeTable(measured),
    ],
  ];
}

function costs({ settings }: Results, measured: Scored[]): Content {
  const part = (who: 'navigator' | 'guide', title: string, hasModel: boolean) => [
    html`<h3>${title}</h3>`,
    hasModel || measured.some(([, { [who]: usage }]) => usage.calls > 0 || usage.seconds > 0)
      ? usageTable(measured, who)
      : note('The console called no model for it, so there are no tokens and no cost.'),
  ];
  return [
    note(
      "Means an episode. Seconds are those spent waiting for each; cost is in the prices' currency.",
    ),
    part('navigator', 'Navigator', settings.model !== null),
    part('guide', 'Guide', settings.guideModel !== null),
  ];
}

function sectionsOf(results: Results): [title: string, content: Content][] {
  const measured = conditionsOf(results).filter(([, { count }]) => count > 0);
  const worlds = results.worlds.map(({ name }) => name);
  const details: [string, Content][] = [
    [
      'Worlds',
      [note('Successes and SPL. A count leads to its failures.'), worldTable(measured, worlds)],
    ],
    [
      'Distributions',
      [
        note(
          'Each goal counts once, and failures are red. On the dashed line a path is the shortest.',
        ),
        distributions(measured),
      ],
    ],
    ['Tools', [note('Calls an episode, and beside them calls in all.'), toolTable(measured)]],
  ];
  const { model, guideModel } = results.settings;
  const isMetered = ([, { navigator, guide }]: Scored) => navigator.calls + guide.calls > 0;
  if (model || guideModel || measured.some(isMetered))
    details.push(['Cost', costs(results, measured)]);
  return [
    ['Scores', scores(results, measured)],
    ...(measured.length > 0 ? details : []),
    ['Settings', setupOf(results)],
    ['Episodes', episodeBrowser(results)],
  ];
}

/** Says so if these are not all of the run's episodes. */
function partNotice(results: Results): Content {
  const { shard, episodeIds, settings } = results;
  const done = sum(conditionsOf(results), ([, { count }]) => count);
  const planned = episodeIds.length * settings.conditions.length;
  const which = shard ? `This is shard ${shard.index} of ${shard.count}` : 'This run is incomplete';
  return (
    done < planned && html`<p class="notice">${which}: it holds ${done} of ${planned} trials.</p>`
  );
}

/** One file that needs nothing else. */
export async function reportOf(results: Results): Promise<string> {
  const { settings, version, startedAt, worlds } = results;
  const sections = sectionsOf(results);
  const started = `${startedAt.slice(0, 16).replace('T', ' ')} UTC`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>EvoLife benchmark: ${titleOf(settings)}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <p class="muted">EvoLife Console ${version} · ${started} · seed ${settings.seed}</p>
          <h1>Benchmark: ${titleOf(settings)}</h1>
          <p class="label">The task: ${taskOf(settings)}.<br />${labelOf(settings)}</p>
          <p class="notice">
            ${caveatOf(settings)}
            ${settings.navigator === 'built-in' && 'They measure the harness, not language understanding.'}
          </p>
          ${partNotice(results)}
        </header>
        <nav>
          ${sections.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}
        </nav>
        <main>
          ${sections.map(
            ([title, content]) =>
              html`<section id="${title.toLowerCase()}">
                <h2>${title}</h2>
                ${content}
              </section>`,
          )}
          ${await mapLibrary(worlds)}
        </main>
        ${new Markup(`<script type="module">${SCRIPT}</script>`)}
      </body>
    </html>`.source;
}
