import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { digestOf } from '../../src-main/geometry/digest.ts';
import { unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { distance } from '../../src-main/geometry/pose.ts';
import { openLab, room, scripted } from '../support/lab.ts';
import { floorAt, VIEWS } from '../support/truth.ts';

const HALL = { start: { at: [3, 4], facing: 0 }, walls: [room(0, 0, 8, 8)] };
const ask = (question = 'Which way?', kind = 'direction') => ['ask', { kind, question }];
const goWherePointed = ({ candidates }) => [
  'navigate_waypoint',
  { candidate: candidates.find(({ kind }) => kind === 'pointed').id },
];

describe.for(['with depth', 'without'])('a spot on a photo, %s', (kind) => {
  test('is the floor that it shows, or the floor before a wall, also after a restart', async () => {
    const lab = await openLab(HALL, { navigator: scripted(ask()) });
    if (kind === 'without') {
      const { profile } = await lab.call('robots.profile', { id: lab.robotId });
      const cameras = profile.cameras.map(({ name, colour, colourInfo }) => ({
        name,
        colour,
        colourInfo,
      }));
      await lab.call('robots.update', { id: lab.robotId, corrections: { cameras } });
      await lab.online();
    }
    await lab.begin('the far side');
    const { id } = await lab.question();
    await lab.restart();
    const locate = (camera, across, down) =>
      lab.call('help.locate', { id, inPhoto: { camera, across, down } });

    let checked = 0;
    const pixel = fc.tuple(
      fc.constantFrom(...VIEWS),
      fc.nat(639),
      fc.integer({ min: 255, max: 479 }),
    );
    for (const [camera, column, row] of await fc.sample(fc.noBias(pixel), {
      seed: 1,
      numRuns: 200,
    })) {
      const truth = floorAt(lab.simulation, camera, [column, row]);
      const isByAWall = truth && Math.min(truth.x, truth.y, 8 - truth.x, 8 - truth.y) < 0.4;
      if (!truth || isByAWall) continue;
      const point = await locate(camera, (column + 0.5) / 640, (row + 0.5) / 480);
      expect(distance(point, truth)).toBeLessThan(0.05);
      checked++;
    }
    expect(checked).toBeGreaterThan(100);

    for (const down of [0, 0.3, 0.5]) {
      const { x, y } = await locate('front', 0.5, down);
      expect(x, `${down} down`).toBeLessThan(7.8);
      expect(x, `${down} down`).toBeGreaterThan(down === 0 ? 4 : 7.4);
      expect(y).toBeCloseTo(4, 1);
    }
    await expect(locate('roof', 0.5, 0.5)).rejects.toThrow(/no such view. It has: front, left/);
    await expect(locate('front', 1.5, 0.5)).rejects.toMatchObject({ code: 'invalid_input' });

    // Each of these may wait for the map, and still only one is taken.
    const inPhoto = { camera: 'front', across: 0.5, down: 0.9 };
    const answers = await Promise.allSettled(
      ['Desk', 'Phone'].map((author) => lab.call('help.answer', { id, inPhoto, author })),
    );
    expect(answers.map(({ reason }) => reason?.code).sort()).toEqual(['conflict', undefined]);
  });
});

test('a spot on a thing lies at the thing, and sends the robot there', async () => {
  const plan = {
    ...HALL,
    furniture: [{ kind: 'cabinet', at: [3, 6.5], size: { depth: 0.6, width: 0.6, height: 1.8 } }],
  };
  const lab = await openLab(plan, { navigator: scripted(ask(), goWherePointed) });
  const inPhoto = { camera: 'left', across: 0.5, down: 0.4 };
  const task = await lab.run('the cabinet', [{ inPhoto }]);

  expect(task.status).toBe('succeeded');
  const { answer } = await lab.call('help.get', { id: task.asked[0].id });
  expect(distance(answer.point, { x: 3, y: 5.9 })).toBeLessThan(0.1);
  expect(lab.awayFrom(answer.point)).toBeLessThan(0.3);
});

test('a robot with no map has drawn what it sees by its first question', async () => {
  const lab = await openLab(HALL, { navigator: scripted(ask()), publishMap: false });
  await lab.begin('somewhere');
  await lab.question();
  const [floor] = await lab.call('floors.list');
  expect(digestOf(unpackGrid(await lab.call('floors.map', floor))).knownArea).toBeGreaterThan(20);
});

test('the first answer wins, and a second is told who was first and moves nothing', async () => {
  const lab = await openLab(HALL, { navigator: scripted(ask(), goWherePointed, ask('And now?')) });
  const task = await lab.begin('somewhere');
  const { id } = await lab.question();
  const [first, second] = await Promise.allSettled([
    lab.call('help.answer', { id, point: { x: 5, y: 4 }, author: 'Desk' }),
    lab.call('help.answer', { id, point: { x: 1, y: 1 }, author: 'Phone' }),
  ]);
  expect(first.status).toBe('fulfilled');
  expect(second.reason).toMatchObject({
    code: 'conflict',
    message: 'That question has been answered. Desk was first: a point at 5.0, 4.0',
  });

  const next = await lab.question();
  expect(lab.awayFrom({ x: 5, y: 4 })).toBeLessThan(0.1);
  await lab.call('tasks.cancel', task);
  await expect(lab.call('help.answer', { id: next.id, text: 'Left' })).rejects.toThrow(
    'That question needs no answer any more. The operator cancelled it.',
  );
  expect(await lab.call('dialogue.list')).toMatchObject([
    { answer: null },
    { answer: { author: 'Desk' } },
  ]);
});

test('a card is offered the standing answers that are near, and points for its goal from anywhere', async () => {
  const navigator = scripted();
  const lab = await openLab(
    { start: { at: [1, 2], facing: 0 }, walls: [room(0, 0, 12, 4)] },
    { navigator },
  );
  async function answered(goal, question, answer, ...then) {
    navigator.calls.push(ask(question, 'landmark'), ...then);
    return (await lab.run(goal, [answer])).asked[0].id;
  }
  await answered('the lift', 'Is it red?', 'The lift is red');
  const pointed = await answered(
    'the lift',
    'Is it this far?',
    { point: { x: 10, y: 2 } },
    goWherePointed,
  );
  const sameGoal = await answered('the lift', 'Has it a sign?', 'It has a sign');
  const otherGoal = await answered('the kitchen', 'Any sink here?', 'The sink is next door');
  await answered('the kitchen', 'Any kettle?', "I don't know");
  await answered('the kitchen', 'Any mugs?', { text: 'Only today', life: 'once' });
  const wrong = await answered('the kitchen', 'Any milk?', 'Under the stairs');
  await lab.call('answers.retract', { id: wrong });

  navigator.calls.push(ask('Am I close?', 'target'));
  await lab.begin('The lift');
  const { id } = await lab.question();
  const nearby = await lab.call('help.nearby', { id });
  expect(nearby.map((earlier) => earlier.id)).toEqual([pointed, sameGoal, otherGoal]);
});
