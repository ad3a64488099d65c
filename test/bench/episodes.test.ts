import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Ground } from '../../native-bridge/simulator/referee/ground.ts';
import { withChanges } from '../../src-main/bench/episodes/episode.ts';
import { planEpisode, slotsOf } from '../../src-main/bench/episodes/suite.ts';
import { worldsFor } from '../../src-main/bench/episodes/worlds.ts';
import { pathOf } from '../../src-main/bench/scores/paths.ts';
import { pathLength, samplePath } from '../../src-main/geometry/path.ts';
import { settingsFrom } from '../../src-main/hosts/cli/bench-settings.ts';
import { roomMap } from '../hosts/helpers.ts';
import { room } from '../support/lab.ts';
import { flat, flatFile } from './flat.ts';

async function suiteOf(files, flags) {
  const settings = await settingsFrom(flags);
  const worlds = await worldsFor(files, settings);
  const episodes = [];
  for (const slot of slotsOf(worlds, settings)) episodes.push(await planEpisode(slot, settings));
  return { world: worlds[0], episodes };
}

/** Two rooms of 6 × 6 m, which leaves floor for added and moved pieces. */
const house = () =>
  flatFile('house', {
    walls: [room(0, 0, 12, 6), room(0, 0, 6, 6)],
    doors: [{ name: 'middle', from: [6, 4.8], to: [6, 5.8] }],
    furniture: [
      { kind: 'side table', at: [11.5, 0.5] },
      { kind: 'table', at: [9, 0.6], facing: 90 },
      { kind: 'plant', at: [0.4, 0.4] },
      { kind: 'printer', at: [5.5, 0.45], facing: 90 },
    ],
  });

/** Checks a goal against the scene itself, and not against the field that planned it. */
async function expectFair({ goal, start, shortest, reference, wanted }, world) {
  const { scene } = await Ground.of(world);
  const pieces = (wanted.pieces ?? []).map((index) => world.furniture[index]);
  const path = pathOf(reference);
  expect(shortest).toBeGreaterThanOrEqual(5);
  expect(path[0]).toEqual({ x: start.x, y: start.y, z: 0 });
  const room = samplePath(path, 0.05).map((point) => scene.clearance(point, 1));
  // The robot's radius, less half a cell's diagonal.
  expect(Math.min(...room)).toBeGreaterThan(0.14);
  if (wanted.spot) {
    expect(scene.showsFloor(wanted.spot, start)).toBe(false);
    expect(goal.successDistance).toBe(3);
    return;
  }
  expect(pathLength(path)).toBeCloseTo(shortest);
  expect(pieces.filter((piece) => scene.shows(piece, start))).toEqual([]);
  expect(pieces.some((piece) => scene.shows(piece, path.at(-1)))).toBe(true);
  expect(goal.successDistance).toBe(0.25);
}

test.for(['route', 'object', 'instance', 'sequence'])(
  'every goal of the %s suite is 5 m away, out of sight and reachable',
  async (suite) => {
    const episodes = suite === 'sequence' ? 1 : 3;
    const drawn = await suiteOf([house()], { suite, episodes });
    const goals = drawn.episodes.flatMap(({ errand }) => errand);
    for (const goal of goals) await expectFair(goal, drawn.world);

    const words = {
      route: /^(?:[^.]+ \d+ m(?:, to the [a-z ]+)?\. )+Stop by the [a-z ]+\.$/,
      object: /^Find an? [a-z ]+\.$/,
      instance: /^Find the [a-z ]+ nearest to the [a-z ]+\.$/,
      // No photo, for the built-in policy.
      sequence: /^Find (?!the thing)[a-z ]+\.$/,
    }[suite];
    for (const { goal } of goals) expect(goal.words).toMatch(words);
    expect(goals.length).toBeGreaterThanOrEqual(suite === 'sequence' ? 5 : 3);
    expect(goals.length).toBeLessThanOrEqual(10);
    if (suite !== 'instance') return;
    for (const { goal } of goals) {
      const alike = drawn.world.furniture.filter(({ colour, kind }) =>
        goal.words.startsWith(`Find the ${colour} ${kind} `),
      );
      expect([goal.targets.length, alike.length > 1]).toEqual([1, true]);
    }
  },
);

test('a category includes its children, and a Navigator that can see gets photos too', async () => {
  const flags = { suite: 'sequence', episodes: 2, navigator: 'random' };
  const { episodes } = await suiteOf([house()], flags);
  const goals = episodes.flatMap(({ errand }) => errand.map(({ goal }) => goal));
  expect(new Set(goals.map(({ kind }) => kind))).toEqual(
    new Set(['category', 'description', 'picture']),
  );
  const { targets } = goals.find(({ words }) => words === 'Find a table.');
  expect(targets.map(({ label }) => label)).toEqual(['brown side table', 'brown table']);
});

test('--episodes is the total, dealt to the worlds in turn', async () => {
  const settings = await settingsFrom({ episodes: 5 });
  const worlds = await worldsFor([flatFile('a'), flatFile('b c'), flatFile('a')], settings);
  const ids = (more = {}) => slotsOf(worlds, { ...settings, ...more }).map(({ id }) => id);
  expect(ids()).toEqual(['a-1', 'b_c-1', 'a.2-1', 'a-2', 'b_c-2']);
  expect(ids({ episodeIds: ['b_c-40'] })).toEqual(['b_c-40']);
  expect(() => ids({ episodeIds: ['d-1'] })).toThrow('no episode "d-1". Ids are like a-1');
});

test('the seed and its id decide an episode, whatever else is run', async () => {
  const errands = async (flags) =>
    (await suiteOf([flatFile()], flags)).episodes.map(({ errand }) => errand);
  const [one, two] = await errands({ episodes: 2, seed: 7 });
  expect(one).not.toEqual(two);
  const alone = { episodeIds: ['flat-2'], conditions: ['transfer,changed'] };
  expect(await errands({ ...alone, seed: 7 })).toEqual([two]);
  expect(await errands({ ...alone, seed: 8 })).not.toEqual([two]);
});

test('`changed` moves the target and shuts doors, and `transfer` has a new start and goal', async () => {
  const flags = { episodes: 4, conditions: ['changed,transfer'] };
  const { world, episodes } = await suiteOf([house()], flags);
  for (const { errand, changed, transfer } of episodes) {
    const [[before], [after], [other]] = [errand, changed.errand, transfer];
    expect([after.start, after.goal.words]).toEqual([before.start, before.goal.words]);
    expect(after.goal.targets).not.toEqual(before.goal.targets);
    const { furniture } = withChanges(world, changed.changes);
    expect(furniture[after.wanted.pieces[0]]).toMatchObject({ x: after.goal.targets[0].x });
    expect(other.goal.words).not.toBe(before.goal.words);
    expect(other.start).not.toEqual(before.start);
    await expectFair(other, world);
  }
  const shut = episodes.map(({ changed }) => withChanges(world, changed.changes).doors[0].open);
  expect(new Set(shut)).toEqual(new Set([true, false]));
});

test('a ROS map is furnished, and serves as a world', async () => {
  const [width, height, file] = [140, 60, roomMap()];
  const isFree = (x, y) =>
    x > 0 && y > 0 && x < width - 1 && y < height - 1 && (x !== 70 || y < 14);
  const pixels = Uint8Array.from({ length: width * height }, (_, i) =>
    isFree(i % width, Math.floor(i / width)) ? 254 : 0,
  );
  const pgm = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
  writeFileSync(join(dirname(file), 'room.pgm'), pgm);

  const { world, episodes } = await suiteOf([file], { episodes: 2 });
  expect(episodes.map(({ id }) => id)).toEqual(['room-1', 'room-2']);
  for (const { errand } of episodes) await expectFair(errand[0], world);
});

test('a world with nowhere out of sight is refused by name', async () => {
  const cell = flatFile('cell', { walls: [room(0, 0, 3, 3)], furniture: [flat().furniture[2]] });
  await expect(suiteOf([cell], { episodes: 1 })).rejects.toThrow(
    'cell has no room for the object suite',
  );
});
