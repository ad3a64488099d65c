import { expect, test } from 'vitest';
import { NORTH_GAP, openLab, room, twoRooms } from '../support/lab.ts';
import { isNearStandingSpot } from '../support/truth.ts';

const plan = twoRooms({ openings: [NORTH_GAP] });
const fridge = { kind: 'fridge', at: [11.5, 1], facing: 180 };

test('goes to something in sight without asking, and remembers it once', async () => {
  const lab = await openLab({
    ...plan,
    furniture: [{ kind: 'sofa', colour: 'red', at: [5.4, 3], facing: 180 }],
  });
  const task = await lab.run('Find the red couch');
  expect(task.tools).toEqual(['navigate_object', 'remember_place', 'stop']);
  expect(task.steps[0].feedback.verified).toBe(true);
  expect(isNearStandingSpot(lab.simulation, lab.world.furniture[0], 0.1)).toBe(true);
  expect(await lab.call('places.list')).toMatchObject([{ name: 'red couch' }]);
});

test('asks which of two look-alikes is meant', async () => {
  const shelves = [2, 5].map((y) => ({ kind: 'bookshelf', at: [5.7, y], facing: 180 }));
  const lab = await openLab({ ...plan, furniture: shelves });
  const task = await lab.run('the bookshelf', ['No']);
  expect(task).toMatchObject({ status: 'succeeded', asked: [{ kind: 'target' }] });
  expect(isNearStandingSpot(lab.simulation, lab.world.furniture[1], 0.1)).toBe(true);
});

test('follows directions in words, and asks whether it has arrived', async () => {
  const lab = await openLab({ start: { at: [1, 1], facing: 0 }, walls: [room(0, 0, 8, 8)] });
  const task = await lab.run('meeting point', [
    'Go straight 4 m, then turn left and go three metres',
    'yes',
  ]);
  expect(task).toMatchObject({
    status: 'succeeded',
    asked: [{ kind: 'direction' }, { kind: 'target' }],
  });
  expect(lab.awayFrom({ x: 5, y: 4 })).toBeLessThan(0.15);
  expect(await lab.call('places.list')).toMatchObject([{ name: 'meeting point' }]);
});

test('takes a direction with no distance as far as it goes', async () => {
  const lab = await openLab({ start: { at: [1, 1], facing: 0 }, walls: [room(0, 0, 2, 7)] });
  await lab.run('end of the hall', ['It is on your left', 'yes']);
  expect(lab.simulation.pose.y).toBeGreaterThan(6);
});

test('follows a candidate named on its card', async () => {
  const lab = await openLab(plan);
  let chosen;
  const choose = ({ candidates }) => `try ${(chosen = candidates.at(-1)).id.toLowerCase()}`;
  expect(await lab.run('meeting point', [choose, 'Yes'])).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(chosen)).toBeLessThan(0.1);
});

test('goes to a place that the answer names, and sees the goal from there', async () => {
  const lab = await openLab({ ...plan, furniture: [fridge] });
  await lab.call('places.create', { name: 'Kitchen', floor: 'Lab', x: 9, y: 3 });
  const task = await lab.run('fridge', ["It's in the kitchen"]);
  expect(task.tools.slice(0, 4)).toEqual([
    'ask',
    'search_memory',
    'navigate_place',
    'navigate_object',
  ]);
  expect(isNearStandingSpot(lab.simulation, lab.world.furniture[0], 0.1)).toBe(true);
});

test('says so when it cannot follow an answer', async () => {
  const lab = await openLab(plan);
  const task = await lab.run('kiosk', ['Where the sun rises', { point: { x: 3, y: 3 } }]);
  expect(task.asked[1].question).toMatch(/could not follow that/);
});

test.each([true, false])('explores when it may not ask (published map: %s)', async (publishMap) => {
  const lab = await openLab({ ...plan, furniture: [fridge] }, { publishMap });
  const task = await lab.run('fridge', [], { limits: { questions: 0 } });
  expect(task).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(isNearStandingSpot(lab.simulation, lab.world.furniture[0], 0.1)).toBe(true);
  expect(lab.simulation.collisions).toBe(0);
});

test.each([true, false])(
  'gives up once it has seen everywhere (published map: %s)',
  { tags: ['long'] },
  async (publishMap) => {
    const lab = await openLab(plan, { publishMap });
    const task = await lab.run('unicorn', ["I don't know"]);
    expect(task).toMatchObject({ status: 'failed', questions: 1 });
    expect(task.reason).toMatch(/nowhere that the robot can reach/);
    expect(lab.simulation.pose.x).toBeGreaterThan(6);
    expect(task.decisions).toBeLessThan(20);
  },
);
