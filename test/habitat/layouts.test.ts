import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { benchOn, resultsOn } from './bench.ts';
import { sharedBridge, startBridge } from './bridge.ts';
import { INSTRUCTED, PUBLISHED, SCENE, withTruth } from './published.ts';
import { FLAT, writeScene } from './scenes.ts';

const bridge = sharedBridge((folder) => writeScene(folder, SCENE, FLAT));
const near = (value: number) => expect.closeTo(value, 1);

test.for([
  ['r2r', 'R2R-CE', 3, 15, { sdtw: expect.any(Number) }],
  ['rxr', 'RxR-CE', 3, 30, { sdtw: expect.any(Number) }],
  ['hm3d', 'HM3D ObjectNav v2', 0.1, 30, {}],
  ['ovon', 'HM3D-OVON', 0.25, 30, {}],
  ['vlln', 'VL-LN', 0.25, 30, {}],
  ['coin', 'CoIN', 0.25, 30, {}],
  ['lhpr', 'LHPR-VLN', 1, 30, { tar: 100, cgt: 100 }],
  ['goat', 'GOAT-Bench', 0.25, 30, { partial: 100, pooled: { count: 3 } }],
] as const)(
  'an episode of %s runs from its file to a report',
  async ([name, title, successDistance, degrees, own], context) => {
    const { url, isReal } = await bridge(context);
    const out = scratchFolder();
    const file = PUBLISHED[name](scratchFolder());
    const { first } = (await resultsOn(url, file, out, '--conditions', 'first')).conditions;
    expect(first).toMatchObject({ count: 1, sr: 100, crashes: 0, ...own });

    const [goal] = first.episodes[0].goals ?? first.episodes;
    expect(goal).toMatchObject({ goal: { successDistance }, stride: { metres: 0.25, degrees } });
    expect(goal.length).toBeGreaterThan(goal.shortest - successDistance - 0.1);
    if (name !== 'lhpr') expect(goal.trajectory[0]).toEqual([near(2), near(3.25)]);
    const report = readFileSync(join(out, 'report.html'), 'utf8');
    expect(report).toContain(title);
    expect(report.includes('stand-in')).toBe(!isReal);
  },
);

test('a first visit asks, and its revisit goes there without asking', async (context) => {
  const { url } = await bridge(context);
  const { conditions } = await resultsOn(url, PUBLISHED.ovon(scratchFolder()), scratchFolder());
  expect(conditions.first.nq).toBeGreaterThan(0);
  expect(conditions.revisit).toMatchObject({ sr: 100, nq: 0, tools: { navigate_place: 1 } });
  expect(conditions.revisit.nd).toBeLessThan(conditions.first.nd);
});

test(
  "an episode fails once its benchmark's steps are spent",
  { tags: ['long'] },
  async (context) => {
    const { url } = await bridge(context);
    // Turns that differ, or the harness would end it as a loop.
    const spin = [120, 119, 118, 117, 116]
      .map((repeat) => `evolife tool move '${JSON.stringify({ direction: 'left', repeat })}'`)
      .join('; ');
    const flags = ['--conditions', 'cold', '--agent', spin];
    const file = PUBLISHED.r2r(scratchFolder());
    const { cold } = (await resultsOn(url, file, scratchFolder(), ...flags)).conditions;
    expect(cold.episodes).toMatchObject([
      {
        stopped: false,
        steps: expect.closeTo(500, -1),
        summary: "The benchmark's steps were spent.",
      },
    ]);
  },
);

test('missing scenes are named before the run starts', async (context) => {
  const { url } = await bridge(context);
  const episodes = ['mp3d/attic/attic.glb', INSTRUCTED.scene_id, 'mp3d/barn/barn.glb'].map(
    (scene_id, episode_id) => ({ ...INSTRUCTED, scene_id, episode_id }),
  );
  const out = join(scratchFolder(), 'run');
  const { code, stderr } = await benchOn(url, withTruth(scratchFolder(), 'val', episodes), out);
  expect(stderr).toMatch(/lacks 2 of the 3 scenes under .*attic.glb, .*barn.glb/);
  expect([code, existsSync(out)]).toEqual([1, false]);
});

test('a bridge that has gone is named', async (context) => {
  const gone = await startBridge(context, ['--scenes', scratchFolder()]);
  await gone.kill();
  const file = PUBLISHED.r2r(scratchFolder());
  const { code, stderr } = await benchOn(gone.url, file, scratchFolder());
  expect(code).toBe(1);
  expect(stderr).toContain(`Nothing answers at ${gone.url}. Is evolife-habitat running?`);
});
