import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test, vi } from 'vitest';
import { compareResults } from '../../src-main/bench/scores/compare.ts';
import { readResults, writeResults } from '../../src-main/bench/scores/files.ts';
import { mergeShards } from '../../src-main/bench/scores/merge.ts';
import { resultsOf } from '../../src-main/bench/scores/results.ts';
import { mcNemar, pairedProportions } from '../../src-main/bench/scores/statistics.ts';
import type { Condition, Settings } from '../../src-main/bench/settings.ts';
import type { Attempt, Run } from '../../src-main/bench/trial.ts';
import { addBenchResultCommands } from '../../src-main/hosts/cli/bench-results.ts';
import { scratchFolder } from '../support/files.ts';
import { attempt, MISSED, run, trial } from './runs.ts';

const near = (value: number) => expect.closeTo(value, 3);

/** One episode a character: 1 is a success and 0 a failure. */
const trialsOf = (outcomes: string, condition: Condition = 'first') =>
  [...outcomes].map((mark, i) =>
    trial(
      `e${i}`,
      [attempt(mark === '1' ? { decisions: i } : { ...MISSED, decisions: i })],
      condition,
    ),
  );
const runWith = (outcomes: string, settings?: Partial<Settings>) =>
  run(trialsOf(outcomes), settings);
const compare = (a: Run, b: Run, chosen?: [Condition, Condition]) =>
  compareResults(resultsOf(a), resultsOf(b), chosen);

/** Runs `evolife bench ARGS`, and returns what it printed. */
async function bench(...args: string[]) {
  using stdout = vi.spyOn(console, 'log').mockReturnValue();
  using stderr = vi.spyOn(console, 'error').mockReturnValue();
  const command = new Command('bench').exitOverride();
  addBenchResultCommands(command);
  await command.parseAsync(args, { from: 'user' });
  return { stdout: stdout.mock.calls.join('\n'), stderr: stderr.mock.calls.join('\n') };
}

async function stored(recorded: Run): Promise<string> {
  const folder = scratchFolder();
  await writeResults(folder, recorded);
  return folder;
}

describe('compare', () => {
  test("McNemar's p is the exact binomial one", () => {
    expect(mcNemar(0, 0)).toBe(1);
    expect(mcNemar(6, 0)).toBeCloseTo(2 / 64, 12);
    expect(mcNemar(1, 9)).toBeCloseTo((2 * 11) / 1024, 12);
    expect(mcNemar(1050, 950)).toBeCloseTo(0.0268, 3);
  });

  test('runs that agree on every episode still leave room for doubt', () => {
    // 1.96 √2 / 100.
    expect(pairedProportions(0, 0, 98)).toEqual([near(-0.0277), near(0.0277)]);
  });

  test('pairs by id, and scores only what both have', () => {
    const b = run(trialsOf('01111').reverse());
    const [pairing] = compare(runWith('100011'), b).pairings;
    expect(pairing).toMatchObject({
      count: 5,
      unpaired: { a: ['e5'], b: [] },
      metrics: {
        sr: { a: 40, b: 80, difference: 40 },
        // They vary between episodes, but not within a pair.
        nd: { a: 2, b: 2, difference: 0, interval: [0, 0] },
      },
      success: { gained: 3, lost: 1, p: near(10 / 16) },
    });
    expect(pairing!.changed.map(({ id, b }) => `${id} ${b}`)).toEqual([
      'e0 elsewhere',
      'e1 success',
      'e2 success',
      'e3 success',
    ]);
  });

  test('lists what differs', () => {
    const b = {
      ...runWith('1', { missRate: 0.5, prompts: { navigator: 'Go.', guide: null } }),
      version: '0.2.0',
    };
    expect(compare(runWith('1'), b).differences).toEqual([
      { setting: 'version', a: '0.1.0', b: '0.2.0' },
      { setting: 'prompts.navigator', a: null, b: 'Go.' },
      { setting: 'missRate', a: 0.1, b: 0.5 },
    ]);
  });

  const { goal } = attempt();
  const moved = { goal: { ...goal, targets: [{ ...goal.targets[0]!, x: 3 }] } };
  const altered = (changes: Partial<Attempt>) =>
    run([trial('e0', [attempt(changes)])], { seed: 2 });

  test.each([
    [altered({ start: { x: 1, y: 0, yaw: 0 } }), /"e0" has another start.*differ in seed/],
    [altered({ start: { x: 0, y: 0, yaw: 1 } }), /another start/],
    [altered({ goal: { ...goal, words: 'Find a bed' } }), /another goal/],
    [altered(moved), /another goal/],
    [run([trial('other')]), /share no episode/],
    [runWith('1', { suite: 'route' }), /A is of the object suite, and B of the route suite/],
    [run(trialsOf('1', 'cold')), /share no condition: A has first; B has cold/],
  ])('refuses runs that cannot be paired (%#)', (b, message) => {
    expect(() => compare(runWith('1'), b)).toThrow(message);
  });

  test('lets targets move between another condition and changed', () => {
    const both = run([trial('e0'), trial('e0', [attempt(moved)], 'changed')]);
    expect(compare(both, both, ['first', 'changed']).pairings).toMatchObject([{ count: 1 }]);
  });

  test('pairs sequences whose later goals began in different spots', () => {
    const sequence = (second: Partial<Attempt>) =>
      run([trial('s', [attempt(), attempt(second)])], { suite: 'sequence' });
    const b = sequence({ ...MISSED, start: { x: 5, y: 0, yaw: 0 } });
    expect(compare(sequence({}), b).pairings[0]!.metrics.isr).toMatchObject({
      a: 100,
      b: 50,
      difference: -50,
    });
  });

  test('the command pairs two conditions, from a folder or a file', async () => {
    const folder = await stored(
      run([...trialsOf('0001', 'reset'), ...trialsOf('1101', 'transfer')]),
    );
    const args = ['compare', folder, join(folder, 'results.json'), '--conditions'];
    const { stdout } = await bench(...args, 'reset,transfer');
    expect(stdout).toMatch(/^SR +25\.0 +75\.0 +\+50\.0 +-26\.3 to \+93\.0$/m);
    expect(stdout).toContain("2 gained, 0 lost; McNemar's exact p = 0.500");
    expect(stdout).toMatch(/e1 +A: Stopped too far away +B: Reached/);
    const json = JSON.parse((await bench(...args, 'reset,transfer', '--json')).stdout);
    expect(json.pairings).toMatchObject([{ conditions: { a: 'reset', b: 'transfer' }, count: 4 }]);
    await expect(bench(...args, 'reset')).rejects.toThrow('--conditions takes two');
    await expect(bench(...args, 'reset,cold')).rejects.toThrow('B has no cold condition');
  });
});

describe('merge', () => {
  const whole = run([...trialsOf('110101'), ...trialsOf('111101', 'revisit')]);
  const shard = (index: number, changes: Partial<Run> = {}): Run => ({
    ...whole,
    shard: { index, count: 3 },
    trials: whole.trials.filter(({ id }) => Number(id.slice(1)) % 3 === index - 1),
    ...changes,
  });
  const merge = (...runs: Run[]) => mergeShards(runs.map((run, i) => ({ path: `run${i}`, run })));

  test('gives what one run would have, whatever the order', async () => {
    const later = { startedAt: '2026-02-01T00:00:00.000Z' };
    const folders = await Promise.all([shard(3, later), shard(1), shard(2)].map(stored));
    const out = join(scratchFolder(), 'merged');
    const { stdout } = await bench('merge', ...folders, '--out', out, '--json');
    expect(JSON.parse(stdout)).toEqual(resultsOf(whole));
    expect(await readResults(out)).toEqual(resultsOf(whole));
    expect(readdirSync(out).sort()).toEqual(['report.html', 'results.json']);
  });

  test.each([
    [shard(1), /Shard 1 of 3 is given twice: run0 and run1/],
    [whole, /run1 is a whole run/],
    [shard(2, { version: '9' }), /differ in version/],
    [shard(2, { settings: { ...whole.settings, seed: 2 } }), /differ in seed/],
    [shard(2, { worlds: [{ ...whole.worlds[0]!, sha256: 'b' }] }), /differ in worlds\.house/],
    [shard(2, { shard: { index: 2, count: 4 } }), /differ in the number of shards/],
    [shard(2, { episodeIds: ['e1'] }), /differ in their episodes/],
    [shard(2, { shard: { index: 4, count: 3 } }), /shard 4 of 3/],
  ])('refuses what is not another shard of the run (%#)', (other, message) => {
    expect(() => merge(shard(1), other)).toThrow(message);
  });

  test('names what is missing, and goes on only when told to', async () => {
    const cutShort = shard(3, { trials: shard(3).trials.slice(0, -1) });
    const folders = await Promise.all([shard(1), cutShort].map(stored));
    const out = join(scratchFolder(), 'merged');
    const missing = /Missing shards, of 3: 2\.[^]*Missing episodes: e1, e4, e5 \(revisit\)\./;
    await expect(bench('merge', ...folders, '--out', out)).rejects.toThrow(missing);
    expect(existsSync(out)).toBe(false);
    expect((await bench('merge', ...folders, '--out', out, '--partial')).stderr).toMatch(missing);
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('it holds 7 of 12 trials');
  });

  test('writes over an earlier merge, but over no other run', async () => {
    const folders = await Promise.all([1, 2, 3].map((index) => stored(shard(index))));
    for (const out of [folders[0]!, await stored(runWith('1'))]) {
      await expect(bench('merge', ...folders, '--out', out)).rejects.toThrow('holds another run');
    }
    const { stdout } = await bench('merge', ...folders, '--out', await stored(whole));
    expect(stdout).toContain('Merged 3 shards');
  });
});

describe('files', () => {
  test('the report is written again from what was recorded, not from stored scores', async () => {
    const folder = await stored(runWith('10'));
    const [report, file] = [join(folder, 'report.html'), join(folder, 'results.json')];
    const before = readFileSync(report, 'utf8');
    rmSync(report);
    writeFileSync(file, readFileSync(file, 'utf8').replace('"sr":50', '"sr":99'));
    expect((await bench('report', file)).stdout).toBe(`Wrote ${report}.`);
    expect(readFileSync(report, 'utf8')).toBe(before);
  });

  const good = JSON.stringify(resultsOf(runWith('1')));
  test.each([
    [good.slice(0, 200), /is not JSON, or is cut short/],
    ['null', /does not hold benchmark results/],
    [good.replace('bench/1', 'bench/2'), /in the format evolife-bench\/1/],
    [good.replace('"shortest":10', '"shortest":"far"'), /conditions\.first\.episodes\.0\.shortest/],
    [good.replace('"trajectory":[[0,0]', '"trajectory":[[1e12,0]'), /"e0".* longer than 20 km/],
  ])('a bad file is refused by name (%#)', async (text, message) => {
    const file = join(scratchFolder(), 'results.json');
    writeFileSync(file, text);
    await expect(readResults(file)).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringContaining(file),
    });
    await expect(readResults(file)).rejects.toThrow(message);
  });

  test('so is a path with no results', async () => {
    await expect(readResults(join(scratchFolder(), 'nothing'))).rejects.toThrow(
      'There is no run at',
    );
    await expect(readResults(scratchFolder())).rejects.toThrow('has no results.json');
  });

  test('a failed write leaves no draft behind', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'report.html'));
    await expect(writeResults(folder, runWith('1'))).rejects.toThrow(/Cannot write .*report\.html/);
    expect(readdirSync(folder).sort()).toEqual(['report.html', 'results.json']);
  });
});
