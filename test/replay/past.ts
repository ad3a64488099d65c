import sharp from 'sharp';
import { vi } from 'vitest';
import { filledGrid, FREE, OCCUPIED } from '../../src-main/geometry/grid.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { scratchFolder } from '../support/files.ts';

export const MARKUP = {
  goal: `<b>lift</b> & '"; %{pts} $(true)`,
  place: '<span size="99999">Lift',
  question: '<i>Which way?</u>',
  answer: '</span>&amp; 左边',
};
export const START = Date.UTC(2030, 0, 7, 9);
export const HOUR = 3_600_000;
export const COLOURS = { red: [220, 30, 30], green: [30, 200, 30] };

const picture = ([r, g, b]) =>
  sharp({ create: { width: 64, height: 48, channels: 3, background: { r, g, b } } })
    .jpeg()
    .toBuffer();

/** 10 × 6 m, with a wall along its bottom row. */
function hall() {
  const origin = { x: -1, y: -2, yaw: 0 };
  const grid = filledGrid({ width: 100, height: 60, resolution: 0.1, origin }, FREE);
  grid.cells.fill(OCCUPIED, 0, 100);
  return grid;
}

/**
 * A closed memory whose task T1 took what no test can wait for. Its robot drove 2 m on Ground and
 * saw red, waited two hours for an answer, and then drove `metres` on Roof and saw green.
 */
export async function pastTask({ metres = 2 } = {}): Promise<string> {
  const directory = scratchFolder();
  const [red, green] = await Promise.all(Object.values(COLOURS).map(picture));
  const memory = new Memory(memoryFile(directory));
  const { floors, maps, tasks, decisions, dialogue, recordings } = memory;
  const pass = (milliseconds: number) => vi.setSystemTime(Date.now() + milliseconds);
  vi.useFakeTimers({ toFake: ['Date'], now: START });

  const [ground, roof] = ['Ground', 'Roof'].map((name) => floors.ensure(name).id);
  for (const floorId of [ground, roof]) maps.publish(floors.mapOf(floorId), hall());
  const { id } = tasks.add({
    robotId: memory.roster.add('Ada', 'ws://127.0.0.1:9', {}).id,
    stages: [{ goal: MARKUP.goal, photo: null }],
    placeId: null,
    navigator: { name: 'Script', kind: 'model' },
    limits: { decisions: 10, questions: 10, seconds: 86_400 },
  });
  const decide = (number: number, tool: string, x: number) => {
    pass(10);
    const pose = { x, y: 0, yaw: 0 };
    decisions.add(id, { number, tool, input: {}, summary: `Do ${tool}`, reasoning: null, pose });
  };
  const drive = (number: number, floorId: string, length: number, jpeg: Buffer) => {
    const poseAt = (x, seconds) => ({ floorId, x, y: 0, yaw: 0, seconds, at: Date.now() });
    recordings.addPoses(id, [poseAt(0, null)]);
    recordings.addView(id, { camera: 'front', jpeg, x: 0, y: 0, at: Date.now() });
    decide(number, 'move', 0);
    const steps = Array.from(
      { length: 2 * length },
      (_, i) => (pass(1000), poseAt((i + 1) / 2, 1)),
    );
    recordings.addPoses(id, steps);
    decisions.conclude(id, { outcome: 'done', message: 'Moved.' });
    tasks.saveProgress(id, floorId, {});
  };

  drive(1, ground, 2, red);
  decide(2, 'ask', 2);
  const asked = dialogue.add({
    ...{ taskId: id, decision: 2, stage: 0, kind: 'direction', question: MARKUP.question },
    ...{ floorId: ground, pose: { x: 2, y: 0, yaw: 0 }, views: [], candidates: [], doorId: null },
  });
  pass(2 * HOUR);
  dialogue.answer({
    ...{ id: asked.id, text: MARKUP.answer, point: null, opened: null, answeredAt: Date.now() },
    ...{ author: 'Sam', life: 'lasting', expiresAt: null },
  });
  decisions.conclude(id, { outcome: 'answered', message: MARKUP.answer });
  pass(10);
  drive(3, roof, metres, green);
  decide(4, 'stop', metres);
  const place = { floorId: roof, pose: { x: 3, y: 1, yaw: 0 }, name: MARKUP.place };
  memory.journal.record('Test', 'Added', () =>
    memory.places.create({ ...place, description: '', origin: 'operator' }),
  );
  decisions.conclude(id, { outcome: 'done', message: 'Here.' });
  tasks.setStatus(id, 'succeeded', 'Here.');

  vi.useRealTimers();
  memory.close();
  return directory;
}
