import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clockAt, viewsAt, whereaboutsAt } from '../../src-main/api/playhead.ts';
import { Replay } from '../../src-main/api/replay-methods.ts';
import { pathLength } from '../../src-main/geometry/path.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { MOST_VIEWS } from '../../src-main/memory/recordings.ts';
import { replayOf } from '../../src-main/replay/replay.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { openOffline } from '../storage/helpers.ts';
import { eventually, openLab, room, scripted } from '../support/lab.ts';
import { HOUR, pastTask, START } from './past.ts';

const DEN = { start: { at: [1, 1], facing: 0 }, walls: [room(0, 0, 6, 4)] };
const FORWARD = ['move', { direction: 'forward', repeat: 6 }];
const WAY = ['ask', { kind: 'direction', question: 'Which way?' }];

const hashesOf = ({ cameras }) => cameras.flatMap(({ views }) => views.map(({ hash }) => hash));

function openMemory(directory: string): Memory {
  const memory = new Memory(memoryFile(directory));
  onTestFinished(() => memory.close());
  return memory;
}

function tamper(directory: string, sql: string): void {
  new Sqlite(memoryFile(directory)).exec(sql).close();
}

describe('recording', () => {
  test("in lockstep, a task replays at the robot's pace across a restart, and costs no picture", async () => {
    const lab = await openLab(DEN, {
      navigator: scripted(FORWARD, WAY, FORWARD),
      cameras: ['front'],
    });
    const [from, began] = [lab.simulation.pose, lab.simulation.time];
    const { id } = await lab.begin('far wall');
    const asked = await lab.question();
    await lab.restart();
    await lab.call('help.answer', { id: asked.id, text: 'Straight on' });
    await lab.finish(await lab.call('tasks.resume', { id }));

    const replay = Replay.parse(await lab.call('tasks.replay', { id }));
    expect(replay).toMatchObject({ isRecorded: true, recordedViews: 0, robot: { name: 'Rover' } });
    expect(hashesOf(replay)).toEqual([asked.views[0].hash]);
    const [first, second] = replay.track.map(({ poses }) => poses);
    expect(pathLength(first) + pathLength(second)).toBeCloseTo(lab.awayFrom(from), 1);
    expect(lab.awayFrom(whereaboutsAt(replay, replay.duration))).toBeLessThan(0.01);
    for (const { time, pose } of replay.decisions)
      expect(whereaboutsAt(replay, time).x).toBeCloseTo(pose.x, 1);

    const moves = replay.decisions.filter(({ tool }) => tool === 'move');
    const driving = moves.reduce((sum, { time, endTime }) => sum + endTime - time, 0);
    expect(driving / (lab.simulation.time - began)).toBeGreaterThan(0.8);
  });

  test("a running robot's cameras are recorded, and erased with a question's view or all together", async () => {
    const navigator = scripted(WAY, FORWARD, WAY);
    const lab = await openLab(DEN, { navigator, speed: 10, cameras: ['front', 'left'] });
    const { id } = await lab.begin('far wall');
    const replay = () => lab.call('tasks.replay', { id });
    const recorded = (count) => eventually(async () => (await replay()).recordedViews >= count);
    const asked = await lab.question();
    await recorded(2);
    const atStart = await replay();
    await expect(lab.call('tasks.eraseViews', { id })).rejects.toThrow(/still being recorded/);
    await lab.finish({ id }, ['On', async () => (await recorded(4), 'Here')]);

    // So that no picture is still on its way.
    await lab.restart();

    const front = asked.views.find(({ camera }) => camera === 'front');
    const before = hashesOf(await replay());
    await lab.call('photos.erase', { hash: front.hash });
    const after = hashesOf(await replay());
    for (const { name, views } of atStart.cameras) {
      expect(views).toHaveLength(2);
      for (const { hash } of views) expect(after.includes(hash), name).toBe(name !== 'front');
    }

    await lab.call('tasks.eraseViews', { id, author: 'Sam' });
    const bare = await replay();
    const ofQuestions = bare.questions.flatMap(({ views }) => views.map(({ hash }) => hash));
    expect(hashesOf(bare).sort()).toEqual(ofQuestions.sort());
    for (const hash of before.filter((hash) => !ofQuestions.includes(hash)))
      expect(() => lab.core.photo(hash)).toThrow(/no such photo/);
    expect((await lab.call('journal.list'))[0]).toMatchObject({ author: 'Sam', isFinal: true });
  });

  test('a recording that cannot be stored costs the task nothing, and is reported once', async () => {
    const navigator = scripted(FORWARD, FORWARD);
    const lab = await openLab(DEN, { navigator, speed: 10, cameras: ['front'] });
    for (const table of ['recording_poses', 'recording_photos']) {
      const refusal = `BEFORE INSERT ON ${table} BEGIN SELECT raise(ABORT, 'no room'); END`;
      tamper(lab.dataDirectory, `CREATE TRIGGER full_${table} ${refusal}`);
    }
    const warn = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { id, status } = await lab.run('far wall');
    expect(status).toBe('succeeded');
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/gaps: .*no room/));

    const replay = await lab.call('tasks.replay', { id });
    expect(replay.isRecorded).toBe(false);
    expect(lab.awayFrom(whereaboutsAt(replay, replay.duration))).toBeLessThan(0.1);
  });

  test('past the limit on views, a new one displaces the oldest', async () => {
    const directory = await pastTask();
    tamper(directory, `UPDATE recording_photos SET number = ${MOST_VIEWS} WHERE number = 2`);
    const { recordings, photos } = openMemory(directory);
    const [oldest, next] = recordings.views('T1');
    recordings.addView('T1', { camera: 'left', jpeg: Buffer.from('new'), x: 0, y: 0, at: START });
    expect(recordings.views('T1')).toMatchObject([next, { camera: 'left' }]);
    expect(photos.has(oldest.hash)).toBe(false);
  });
});

describe('a replay', () => {
  test('shortens a wait of hours, stands still through it, and follows the robot to another floor', async () => {
    const replay = replayOf(openMemory(await pastTask()), 'T1');
    const [{ time, endTime }] = replay.questions;
    expect(replay.waits).toEqual([{ time, endTime, seconds: 7200 }]);
    expect(endTime - time).toBeCloseTo(3);
    expect(replay.duration).toBeLessThan(16);
    expect(clockAt(replay, endTime) - clockAt(replay, time)).toBe(2 * HOUR);

    expect(whereaboutsAt(replay, 1.5)).toMatchObject({
      floor: 'Ground',
      x: expect.closeTo(0.75, 1),
    });
    expect(whereaboutsAt(replay, time + 2)).toMatchObject({ floor: 'Ground', x: 2 });
    expect(whereaboutsAt(replay, replay.duration)).toMatchObject({ floor: 'Roof', x: 2 });
    const [red, green] = hashesOf(replay);
    expect(viewsAt(replay, time)).toMatchObject([{ hash: red }]);
    expect(viewsAt(replay, replay.duration)).toMatchObject([{ hash: green }]);
    expect(replay.places).toMatchObject([{ floor: 'Roof', time: replay.duration }]);
  });

  test('whose recording has expired is made from its decisions, each on its own floor', async () => {
    const memory = openMemory(await pastTask());
    Array.from(memory.taskPictures.expire(START + HOUR));
    expect(replayOf(memory, 'T1')).toMatchObject({ isRecorded: true, recordedViews: 2 });
    Array.from(memory.taskPictures.expire(START + 3 * HOUR));

    const replay = replayOf(memory, 'T1');
    expect(replay).toMatchObject({ isRecorded: false, cameras: [] });
    expect(memory.photos.count()).toBe(0);
    expect(replay.decisions.map(({ time }) => whereaboutsAt(replay, time))).toMatchObject([
      { floor: 'Ground', x: 0 },
      { floor: 'Ground', x: 2 },
      { floor: 'Roof', x: 0 },
      { floor: 'Roof', x: 2 },
    ]);
  });
});

test('tasks of any age are found by their words, id and status, a page at a time', async () => {
  const { call } = openOffline(await pastTask());
  for (let i = 0; i < 3; i++)
    await call('tasks.cancel', await call('tasks.create', { robotId: 'R1', goal: `Room ${i}` }));
  const ids = async (filter) => (await call('tasks.search', filter)).map(({ id }) => id);
  expect(await ids({ limit: 2 })).toEqual(['T4', 'T3']);
  expect(await ids({ limit: 2, before: 'T3' })).toEqual(['T2', 'T1']);
  expect(await ids({ text: 'room 1' })).toEqual(['T3']);
  expect(await ids({ text: '%' })).toEqual(['T1']);
  expect(await ids({ text: 't2' })).toEqual(['T2']);
  expect(await ids({ status: 'succeeded', robotId: 'R1' })).toEqual(['T1']);
  expect(await ids({ robotId: 'R2' })).toEqual([]);
  await expect(ids({ before: 'T9' })).rejects.toThrow('There is no task T9.');

  expect(await call('tasks.replay', { id: 'T2' })).toMatchObject({ duration: 0, track: [] });
  await expect(call('exports.create', { taskId: 'T2', format: 'mcap' })).rejects.toThrow(
    /no decision/,
  );
});
