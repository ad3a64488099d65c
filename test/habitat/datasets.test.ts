import { execFile } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sampleOf } from '../../src-main/bench/datasets/sample.ts';
import { scratchFolder } from '../support/files.ts';
import {
  at,
  byName,
  facing,
  GOAT_GOALS,
  INSTRUCTED,
  LONG_TASK,
  PUBLISHED,
  START,
  withContent,
  withTruth,
  writeJson,
} from './published.ts';

const sample = (paths, wish = {}) =>
  sampleOf({ paths: [paths].flat(), seed: 1, ...wish }, new AbortController().signal);
const missionOf = async (name) => (await sample(PUBLISHED[name](scratchFolder()))).missions[0];
const idsOf = async (...args) => (await sample(...args)).missions.map(({ id }) => id);
const labelsOf = ({ wanted }) => wanted.targets.map(({ label }) => label);

const numbered = (count, more: (id: number) => object = () => ({})) =>
  Array.from({ length: count }, (_, id) => ({ ...INSTRUCTED, episode_id: id, ...more(id) }));

test.for([
  ['r2r', '7', ['Go straight on for 5 m. ']],
  ['rxr', '7', ['Go straight on for 5 m. ']],
  ['hm3d', 'flat0000000-0', ['Find a sofa.']],
  ['ovon', 'flat0000000-0', ['Find an appliance.']],
  ['vlln', 'flat0000000-0', ['Find the sofa.']],
  ['coin', 'flat0000000-0', ['Find the fridge']],
  [
    'lhpr',
    'batch_1-4',
    [1, 2].map((n) => `Go to target ${n} of 2 in this task: ${LONG_TASK['Task instruction']}`),
  ],
  [
    'goat',
    'flat0000000-0',
    ['Find the red sofa by the wall.', 'Find the thing in the photo.', 'Find a seat.'],
  ],
])('%s is known by its fields, from its file or its folder', async ([name, id, words]) => {
  const path = PUBLISHED[name](scratchFolder());
  const found = await sample(path);
  expect(found).toMatchObject({ benchmark: name, drawnFrom: 1, missions: [{ id }] });
  expect(found.missions[0].aims.map((aim) => aim.words)).toEqual(words);
  expect(await sample([path.replace(/\/[^/]+\.gz$/, ''), path])).toEqual(found);
});

test("positions and headings come out in ROS's axes, also where w is negative", async () => {
  const episode = {
    ...INSTRUCTED,
    start_position: [1, 2, 3],
    start_rotation: facing(0.5).map((part) => -part),
  };
  const [{ start, aims }] = (await sample(withTruth(scratchFolder(), 'val', [episode]))).missions;
  expect(start).toEqual({ x: -3, y: -1, z: 2, yaw: expect.closeTo(0.5) });
  expect(aims[0].wanted.targets[0].view_points).toEqual([{ x: 7, y: 3.25, z: 0 }]);
  // The ground truth's 21 positions, and not the 2 of `reference_path`.
  expect(aims[0].reference).toHaveLength(21);
});

test("a category's children count, and a picture goal has its own camera", async () => {
  expect(labelsOf((await missionOf('ovon')).aims[0])).toEqual(['fridge']);
  const [described, pictured, any] = (await missionOf('goat')).aims;
  expect([described, pictured, any].map(labelsOf)).toEqual([
    ['sofa'],
    ['fridge'],
    ['seat', 'sofa'],
  ]);
  expect(pictured.wanted.camera).toMatchObject({
    position: { x: 4.45, y: 2.5, z: 1.2 },
    rotation: { z: expect.closeTo(-Math.SQRT1_2), w: expect.closeTo(Math.SQRT1_2) },
    width: 320,
    height: 240,
  });
});

test("LHPR-VLN's goals are annotations, with no start, and Spot's camera is lower", async () => {
  const file = writeJson(join(scratchFolder(), 'batch_2.json.gz'), {
    0: {
      lh_task: {
        ...LONG_TASK,
        Robot: 'spot',
        'Subtask list': ["Move_to('tv_stand_12')"],
        gt_step: [9],
      },
    },
  });
  expect((await sample(file)).missions).toMatchObject([
    {
      start: null,
      cameraHeight: 0.5,
      aims: [
        { wanted: { annotation: { category: 'tv_stand', region: '12' } }, groundTruthSteps: 9 },
      ],
    },
  ]);
});

test('a sample is of 100 or of 50, by the seed alone, and holds any smaller one', async () => {
  const episodes = numbered(450);
  const file = withTruth(scratchFolder(), 'val', episodes);
  const ids = await idsOf(file);
  expect(new Set(ids).size).toBe(100);
  expect(ids.filter((id) => Number(id) < 225).length).toBeCloseTo(50, -1.5);
  expect(await idsOf(withTruth(scratchFolder(), 'val', episodes.toReversed()))).toEqual(ids);
  expect(ids).toEqual(expect.arrayContaining(await idsOf(file, { episodes: 10 })));
  expect(await idsOf(file, { seed: 2 })).not.toEqual(ids);
  expect(await idsOf(file, { episodeIds: ['30', '4'] })).toEqual(['4', '30']);

  const sequences = Array(60).fill({ ...START, tasks: [['seat', 'object', null]] });
  expect(
    await idsOf(withContent(scratchFolder(), { episodes: sequences, goals: GOAT_GOALS })),
  ).toHaveLength(50);
});

test("--language keeps RxR's instructions in a language, or in one of its regions", async () => {
  const languages = ['en-US', 'hi-IN', 'en-IN'];
  const instruction = (id) => ({ instruction_text: 'सीधे जाओ', language: languages[id] });
  const file = withTruth(
    scratchFolder(),
    'val_guide',
    numbered(3, (id) => ({ instruction: instruction(id) })),
  );
  expect(await idsOf(file, { language: 'EN' })).toEqual(['0', '2']);
  expect(await idsOf(file, { language: 'hi-in' })).toEqual(['1']);
  await expect(sample(file, { language: 'e' })).rejects.toThrow(/no episodes in the language "e"/);
});

test('an unpacked file, with a byte-order mark and indented, reads the same, and once', async () => {
  const folder = scratchFolder();
  const packed = await sample(PUBLISHED.r2r(folder));
  const text = `\uFEFF${JSON.stringify({ episodes: [INSTRUCTED] }, null, 2)}\r\n`;
  writeFileSync(join(folder, 'val_unseen.json'), text);
  writeFileSync(join(folder, '._val_unseen.json.gz'), 'What macOS leaves in an archive.');
  expect(await sample(folder)).toEqual(packed);
  expect(await sample(join(folder, 'val_unseen.json'))).toEqual(packed);
});

test('an id cannot lead out of a folder', async () => {
  const file = withTruth(scratchFolder(), 'val', [{ ...INSTRUCTED, episode_id: '../../x' }]);
  expect(await idsOf(file)).toEqual(['_x']);
});

const holding = (bytes) => (folder) => {
  writeFileSync(join(folder, 'val.json.gz'), bytes);
  return folder;
};
const instructed = (more) => (folder) => withTruth(folder, 'val', [{ ...INSTRUCTED, ...more }]);

test.for([
  [/There is no data set at .*absent/, (folder) => join(folder, 'absent')],
  [/Give one split: val\./, (folder) => (PUBLISHED.hm3d(folder), folder)],
  [/val.json.gz cannot be read as gzipped JSON: incorrect header/, holding('{"episodes": []}')],
  [/unexpected end of file/, holding(gzipSync('{"episodes": []}').subarray(0, 20))],
  [/cut short/, holding(gzipSync('{"episodes": [{'))],
  [/nested more than 32 deep/, holding(gzipSync('['.repeat(1e6)))],
  [/has no episodes.*content folder/, holding(gzipSync('{"episodes": []}'))],
  [/Episode 0 of .* none of these layouts: R2R-CE/, holding(gzipSync('{"episodes": [null]}'))],
  [/Episode 7 of .* goals: are missing, as in a test split/, instructed({ goals: undefined })],
  [/start_position/, instructed({ start_position: at(1, 2).slice(1) })],
  [/start_rotation: must be a unit quaternion/, instructed({ start_rotation: [0, 0, 0, 0] })],
  [/from 1 to 5000 characters/, instructed({ instruction: { instruction_text: ' ' } })],
  [/two episodes with the id "7"/, (folder) => withTruth(folder, 'val', [INSTRUCTED, INSTRUCTED])],
  [/Run one benchmark at a time/, (folder) => [PUBLISHED.r2r(folder), PUBLISHED.vlln(folder)]],
  [
    /has no val_unseen_gt.json.gz beside it/,
    (folder) => (PUBLISHED.r2r(folder), rmSync(join(folder, 'val_unseen_gt.json.gz')), folder),
  ],
  [
    /no goals for "bed"/,
    (folder) =>
      withContent(folder, {
        episodes: [{ ...START, object_category: 'bed' }],
        goals_by_category: byName({}),
      }),
  ],
  [
    /"sofa_1" has no such image/,
    (folder) =>
      withContent(folder, {
        episodes: [{ ...START, tasks: [['sofa', 'image', 'sofa_1', 3]] }],
        goals: GOAT_GOALS,
      }),
  ],
])('a data set is refused with %s', async ([cause, write]) => {
  await expect(sample(write(scratchFolder()))).rejects.toThrow(cause);
});

test('a named benchmark or episode that the file does not have is refused', async () => {
  const file = PUBLISHED.r2r(scratchFolder());
  await expect(sample(file, { benchmark: 'goat' })).rejects.toThrow(/tasks: .*expected array/);
  await expect(sample(file, { episodeIds: ['8'] })).rejects.toThrow(/no episode "8"/);
});

test('a data set that is far larger than the heap is sampled', { tags: ['long'] }, async () => {
  const folder = scratchFolder();
  const [episode] = JSON.parse(gunzipSync(readFileSync(PUBLISHED.vlln(folder)))).episodes;
  // Gzip members may follow one another.
  const many = gzipSync(`${JSON.stringify(episode)},`.repeat(100));
  const parts = [
    gzipSync('{"episodes": ['),
    ...Array(100).fill(many),
    gzipSync(`${JSON.stringify(episode)}]}`),
  ];
  const file = join(folder, 'large.json.gz');
  writeFileSync(file, Buffer.concat(parts));
  const module = JSON.stringify(import.meta.resolve('../../src-main/bench/datasets/sample.ts'));
  const script = `const { sampleOf } = await import(${module});
    const wish = { paths: [process.argv[1]], seed: 1, episodes: 5 };
    console.log((await sampleOf(wish, new AbortController().signal)).drawnFrom);`;
  const flags = ['--max-old-space-size=96', '--input-type=module', '-e', script, file];
  expect((await promisify(execFile)(process.execPath, flags)).stdout).toMatch(/10001/);
});
