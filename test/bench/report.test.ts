import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Model } from '../../src-main/api/models.ts';
import { reportOf } from '../../src-main/bench/report/html.ts';
import { labelOf, summaryRows } from '../../src-main/bench/report/table.ts';
import { resultsOf } from '../../src-main/bench/scores/results.ts';
import type { Settings } from '../../src-main/bench/settings.ts';
import type { Run } from '../../src-main/bench/trial.ts';
import { FREE, OCCUPIED, UNKNOWN } from '../../src-main/geometry/grid.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { attempt, MISSED, NO_USAGE, run, trial } from './runs.ts';

// test/browser/bench-report.spec.ts has what needs a browser.

const report = (recorded: Run) => reportOf(resultsOf(recorded));
const textOf = (page: string) => page.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
const model = (name: string, url: string | null = null) =>
  Model.parse({ provider: 'openai', name, url });

test.each<[Partial<Settings>, RegExp]>([
  [{}, /by the built-in policy \(no model\) and guided by the scripted Guide/],
  [{ navigator: 'random' }, /by a random policy/],
  [{ navigator: 'agent' }, /by an outside agent/],
  [
    { navigator: 'model', model: model('big'), guideModel: model('small') },
    /by the model openai:big and guided by the model openai:small/,
  ],
])('the label says who navigated and who guided (%#)', (settings, label) => {
  expect(labelOf(run([], settings).settings)).toMatch(label);
});

test('the summary has a row for each condition, and no figures for one with no trials', () => {
  const trials = [trial('a'), trial('b', [attempt({ ...MISSED, error: 'crashed' })])];
  const rows = summaryRows(resultsOf(run(trials, { conditions: ['first', 'revisit'] })));
  expect(rows.map((row) => row.join(' '))).toEqual([
    'condition episodes SR OSR NE SPL nDTW NQ ND steps seconds crashes',
    'first 2 50.0 50.0 2.00 50.0 100.0 0.00 2.0 40.0 1.0 1',
    'revisit 0 - - - - - - - - - 0',
  ]);
});

test('a summary of sequences has their rates too', () => {
  const trials = [trial('s', [attempt(), attempt(MISSED)])];
  const rows = summaryRows(resultsOf(run(trials, { suite: 'sequence' })));
  expect(rows.map((row) => row.slice(2, 6).join(' '))).toEqual([
    'SR ISR CSR CGT',
    '0.0 50.0 50.0 50.0',
  ]);
});

test('the report gives intervals, prompts and each side of the cost, but no key in an address', async () => {
  const usage = (cost: number) => ({ ...NO_USAGE, calls: 3, inputTokens: 1200, seconds: 4, cost });
  const trials = [trial('a', [attempt({ navigator: usage(0.5), guide: usage(0.02) })])];
  const page = await report(
    run(trials, {
      navigator: 'model',
      model: model('big', 'https://me:hidden@models.example/v1?key=hidden'),
      prompts: { navigator: 'Drive with care.', guide: null },
    }),
  );
  const text = textOf(page);
  expect(text).toContain('not comparable with the paper&#39;s');
  expect(text).toContain('first 1 100.0 20.7–100.0');
  expect(text).toMatch(
    /Navigator Condition[^.]+ 4\.0 3\.0 1,200 0 0 0\.5000 0\.50 Guide .+? 0\.0200/,
  );
  expect(text).toContain('Drive with care.');
  expect(text).toContain('openai:big at models.example');
  expect(page).not.toMatch(/[:=]hidden[@"<;]/);
});

test('each map is there once, cell for cell, and every episode is drawn on its own', async () => {
  const recorded = run([trial('a'), trial('b'), trial('c', undefined, 'first', 'office')]);
  const cells = Int8Array.of(OCCUPIED, FREE, FREE, FREE, FREE, UNKNOWN);
  const origin = { x: -1, y: 2, yaw: Math.PI / 2 };
  recorded.worlds[1]!.map = packGrid({ width: 3, height: 2, resolution: 0.5, origin, cells });
  const page = await report(recorded);
  const pictures = [...page.matchAll(/data:image\/png;base64,([^"]+)/g)];
  expect(pictures).toHaveLength(2);
  const opacity = await sharp(Buffer.from(pictures[1]![1]!, 'base64'))
    .extractChannel('alpha')
    .raw()
    .toBuffer();
  expect([...opacity]).toEqual([210, 0, 0, 0, 0, 50]);
  expect(page).toContain('translate(-1 2) rotate(90.000) scale(0.5)');
  expect(page.match(/(?<=href="#)map-\d/g)).toEqual(['map-0', 'map-0', 'map-1']);
});

test.each([
  ['no trials', run([], { conditions: ['first'] })],
  ['no sequences', run([], { conditions: ['first'], suite: 'sequence' })],
  [
    'a crash before any move',
    run([
      trial('a', [
        attempt({
          trajectory: [],
          reference: [],
          shortest: 0,
          decisions: 0,
          tools: {},
          error: 'crashed',
        }),
      ]),
    ]),
  ],
  [
    'sequences',
    run([trial('s', [attempt(), attempt(MISSED)])], {
      suite: 'sequence',
      conditions: ['first', 'revisit'],
    }),
  ],
])('a report of %s has no holes', async (_, recorded) => {
  const page = await report(recorded);
  expect(page.replace(/base64,[^"]+|<script[^]*/g, '')).not.toMatch(
    /NaN|Infinity|undefined|\[object/,
  );
});
