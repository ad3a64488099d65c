import { describe, expect, test } from 'vitest';
import type { SequenceEpisode } from '../../src-main/bench/scores/episode.ts';
import { resultsOf, runOf } from '../../src-main/bench/scores/results.ts';
import { bootstrap, wilson } from '../../src-main/bench/scores/statistics.ts';
import type { Attempt, Spot } from '../../src-main/bench/trial.ts';
import { attempt, MISSED, NO_USAGE, run, trial } from './runs.ts';

const near = (value: number) => expect.closeTo(value, 3);
const along = (...xs: number[]): Spot[] => xs.map((x) => [x, 0]);
const ASKED = { kind: 'direction', question: 'Which way?', answer: 'Ahead.' } as const;

const singles = (...changes: Partial<Attempt>[]) =>
  resultsOf(run(changes.map((change, i) => trial(`e${i}`, [attempt(change)])))).conditions.first!;
const scored = (changes: Partial<Attempt>) => singles(changes).episodes[0]!;

describe('an episode', () => {
  test.each([
    ['a stop just inside', { finalDistance: 0.249 }, true, true],
    ['a stop on the line', { finalDistance: 0.25, leastDistance: 0.25 }, false, false],
    ['being there with no stop', { stopped: false }, false, true],
    ['a crash at the goal', { error: 'timed out' }, false, true],
    ['passing by', { finalDistance: 3, leastDistance: 0.1 }, false, true],
  ])('%s', (_, changes, success, oracleSuccess) => {
    expect(scored(changes)).toMatchObject({ success, oracleSuccess, spl: Number(success) });
  });

  test('SPL is the shortest path over the one taken, and at most 1', () => {
    const trajectory: Spot[] = [
      [0, 0],
      [5, 12],
      [10, 0],
    ];
    expect(scored({ trajectory })).toMatchObject({ length: 26, spl: near(10 / 26) });
    expect(scored({ trajectory: along(0, 9.8) }).spl).toBe(1);
    expect(scored({ shortest: 0, trajectory: along(0) }).spl).toBe(1);
  });

  test('a step is 0.25 m or 15°', () => {
    expect(scored({ turned: 90 }).steps).toBe(40 + 6);
  });

  test('the ground truth counts turns to either side, the first one included', () => {
    const reference: Spot[] = [
      [0, 0],
      [0, 3],
      [0, 3],
      [4, 3],
    ];
    expect(scored({ reference })).toMatchObject({ referenceSteps: near(28 + 6 + 6) });
  });

  test.each<[string, Spot[], Spot[], number]>([
    ['the same line, recorded otherwise', along(0, 0.1, 0.1, 0.37, 6, 10), along(0, 10), 1],
    // 41 pairs, each 1.5 m apart.
    [
      'a line alongside',
      [
        [0, 1.5],
        [10, 1.5],
      ],
      along(0, 10),
      Math.exp(-1.5 / 3),
    ],
    // The last of three points answers for 0.75 m and 1 m too, of the reference's five.
    ['stopping half way', along(0, 0.5), along(0, 1), Math.exp(-(0.25 + 0.5) / 15)],
    ['overshooting', along(0, 1), along(0, 0.5), Math.exp(-(0.25 + 0.5) / 9)],
    ['never moving', [], along(0, 1), Math.exp(-(0.25 + 0.5 + 0.75 + 1) / 15)],
    ['going the wrong way along it', along(0.5, 0), along(0, 0.5), Math.exp(-(0.5 + 0.5) / 9)],
  ])('nDTW of %s', (_, trajectory, reference, ndtw) => {
    expect(scored({ trajectory, reference }).ndtw).toBeCloseTo(ndtw, 9);
  });
});

describe('a condition', () => {
  test('gives rates in percent, and the rest as means or counts', () => {
    const navigator = {
      calls: 8,
      inputTokens: 4000,
      cachedTokens: 400,
      outputTokens: 40,
      cost: 2,
      seconds: 6,
    };
    expect(
      singles(
        { dialogue: [ASKED, ASKED], navigator, seconds: 9 },
        { trajectory: along(0, 15, 10), dialogue: [ASKED], decisions: 6, collisions: 2 },
        { finalDistance: 2, tools: { constructor: 3 } },
        { ...MISSED, error: 'crashed' },
      ),
    ).toMatchObject({
      count: 4,
      sr: 50,
      osr: 75,
      spl: 37.5,
      ne: 1.5,
      nq: 0.75,
      nd: 3,
      steps: 50,
      seconds: 3,
      navigator: {
        calls: 2,
        inputTokens: 1000,
        cachedTokens: 100,
        outputTokens: 10,
        cost: 0.5,
        seconds: 1.5,
      },
      guide: NO_USAGE,
      crashes: 1,
      collisions: 0.5,
      tools: { navigate: 3, stop: 3, constructor: 3 },
      intervals: { sr: [near(15.004), near(84.996)] },
    });
  });

  test('has no cost if some calls had no price', () => {
    const usage = (cost: number | null) => ({ guide: { ...NO_USAGE, calls: 1, cost } });
    expect(singles(usage(1), usage(null)).guide.cost).toBeNull();
  });

  test.each(['object', 'sequence'] as const)('of %s with no trials yet has no NaN', (suite) => {
    const results = resultsOf(run([], { suite, conditions: ['first'] }));
    expect(JSON.parse(JSON.stringify(results))).toEqual(results);
    expect(results.conditions.first).toMatchObject({
      count: 0,
      sr: 0,
      intervals: { sr: [0, 100] },
    });
  });

  test('comes in the order of the settings, with its episodes in order and each once', () => {
    const trials = [
      trial('b', [attempt(MISSED)]),
      trial('a'),
      trial('a', undefined, 'cold'),
      trial('b'),
    ];
    const { conditions } = resultsOf({
      ...run(trials, { conditions: ['cold', 'first'] }),
      episodeIds: ['a', 'b'],
    });
    expect(Object.keys(conditions)).toEqual(['cold', 'first']);
    expect(conditions.first!.episodes).toMatchObject([{ id: 'a' }, { id: 'b', success: true }]);
  });
});

describe('sequences', () => {
  /** Goals one after another along x: how far each is, and whether it is reached. */
  function sequence(id: string, ...goals: [metres: number, reached: boolean][]) {
    let x = 0;
    const attempts = goals.map(([shortest, reached]) => {
      const start = { x, y: 0, yaw: 0 };
      const path = along(x, (x += shortest));
      return attempt({
        start,
        shortest,
        reference: path,
        trajectory: path,
        dialogue: [ASKED],
        ...(reached ? {} : MISSED),
      });
    });
    return trial(id, attempts);
  }
  // LH-VLN's example: s = [1, 0, 1] and P = [5, 10, 5].
  const broken = sequence('broken', [1.25, true], [2.5, false], [1.25, true]);
  const whole = sequence('whole', [1, true], [3, true]);
  const recorded = run([broken, whole], { suite: 'sequence' });
  const first = resultsOf(recorded).conditions.first!;

  test('each has its rates and totals', () => {
    const [one, other] = first.episodes as SequenceEpisode[];
    expect(one).toMatchObject({
      success: false,
      isr: near(2 / 3),
      csr: near(4 / 9),
      cgt: near(1 / 3),
      spl: near(2 / 3),
      shortest: 5,
      length: 5,
      trajectory: along(0, 1.25, 3.75, 5),
      nq: 3,
      nd: 6,
      goals: [{ spl: 1 }, { spl: 0, referenceSteps: 10 }, { spl: 1, start: { x: 3.75 } }],
    });
    expect(other).toMatchObject({ success: true, isr: 1, csr: 1, cgt: 1 });
  });

  test('CGT weighs a long goal more than a short one', () => {
    const trials = [sequence('s', [3, true], [1, false])];
    const { first } = resultsOf(run(trials, { suite: 'sequence' })).conditions;
    expect(first).toMatchObject({ csr: 50, cgt: 75 });
  });

  test('ISR is pooled over goals, and the other rates are means over sequences', () => {
    expect(first).toMatchObject({
      sr: 50,
      whole: 50,
      isr: 80,
      csr: near((100 * (4 / 9 + 1)) / 2),
      cgt: near((100 * (1 / 3 + 1)) / 2),
      spl: near((100 * (2 / 3 + 1)) / 2),
      nq: 2.5,
      pooled: { count: 5, sr: 80, spl: 80, nq: 1, nd: 2 },
    });
    // Wilson's lower end for 4 of 5, and the upper end of drawing the whole sequence twice.
    expect(first.intervals.isr).toEqual([near(37.553), 100]);
  });

  test('results give their run back', () => {
    expect(runOf(JSON.parse(JSON.stringify(resultsOf(recorded))))).toEqual(recorded);
  });
});

test('results give their run back, and hold a trajectory once', () => {
  const recorded = run([
    trial('a', [attempt({ trajectory: along(0, 1.2345, 10), dialogue: [ASKED] })]),
    trial('a', [attempt({ error: 'crashed' })], 'revisit'),
  ]);
  const json = JSON.stringify(resultsOf(recorded));
  expect(runOf(JSON.parse(json))).toEqual(recorded);
  expect(json.match(/\[1\.2345,0\]/g)).toHaveLength(1);
});

describe('intervals', () => {
  test("Wilson's match Newcombe's examples", () => {
    expect(wilson(81, 263)).toEqual([near(0.2553), near(0.3662)]);
    expect(wilson(0, 20)).toEqual([0, near(0.1611)]);
    expect(wilson(29, 29)).toEqual([near(0.883), 1]);
  });

  test('the bootstrap is repeatable, and agrees with the normal interval of a large sample', () => {
    // 0 to 399: a mean of 199.5, and 1.96 standard errors of 11.3.
    const samples = Array.from({ length: 400 }, (_, total) => ({ total, weight: 1 }));
    const [low, high] = bootstrap(samples);
    expect(Math.abs(low - 188.2)).toBeLessThan(1);
    expect(Math.abs(high - 210.8)).toBeLessThan(1);
    expect(bootstrap(samples)).toEqual([low, high]);
  });
});

describe("a data set's own measures", () => {
  const firstOf = (benchmark, suite, ...trials: Attempt[][]) => {
    const dataset = { benchmark, language: null, habitat: '0.3.3', sha256: 'a'.repeat(64) };
    const recorded = trials.map((attempts, i) => trial(`e${i}`, attempts));
    return resultsOf(run(recorded, { suite, dataset })).conditions.first!;
  };
  const goalWith = (changes) => ({ ...attempt().goal, ...changes });

  test("SDTW is nDTW where it succeeded, against the ground truth's own points", () => {
    const followed = {
      goal: goalWith({ kind: 'instruction', successDistance: 3 }),
      trajectory: along(0, 0.25, 0.5),
      reference: along(0, 0.25, 0.5).map(([x]): Spot => [x, 1]),
      referenceHeights: [0, 0, 0],
    };
    const first = firstOf(
      'r2r',
      'route',
      [attempt(followed)],
      [attempt({ ...followed, ...MISSED })],
    );
    // Each of three points is 1 m off: exp(−3 / (3 × 3)).
    expect(first).toMatchObject({ ndtw: near(71.653), sdtw: near(71.653 / 2) });
  });

  test('a path over stairs is as long as their slope', () => {
    const climbed = { shortest: 4, trajectory: along(0, 4), trajectoryHeights: [0, 3] };
    expect(scored(climbed)).toMatchObject({ length: 5, spl: 0.8 });
  });

  test("VL-LN's OSR has a distance of its own", () => {
    const passed = { goal: goalWith({ oracleDistance: 3 }), finalDistance: 5, leastDistance: 2.9 };
    expect(firstOf('vlln', 'instance', [attempt(passed)])).toMatchObject({ sr: 0, osr: 100 });
  });

  test("LHPR-VLN's SPL is by the whole task's steps, and its TAR is pooled", () => {
    const goal = goalWith({ successDistance: 1, groundTruthSteps: 30 });
    const reached = attempt({ goal });
    const first = firstOf(
      'lhpr',
      'sequence',
      [reached],
      [reached, reached, attempt({ goal, ...MISSED })],
    );
    // 30 steps of the 40 taken, in one task of two. The miss left 3 m of its 10.
    expect(first).toMatchObject({ spl: 37.5, tar: near((100 * 3.7) / 4) });
  });

  test("GOAT-Bench's partial success is a mean over sequences", () => {
    const first = firstOf('goat', 'sequence', [attempt()], [attempt(), attempt(MISSED)]);
    expect(first).toMatchObject({ partial: 75, isr: near(200 / 3), whole: 50 });
  });
});
