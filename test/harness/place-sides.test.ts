import { expect, test } from 'vitest';
import { openLab, room } from '../support/lab.ts';
import { refurnish } from '../support/months.ts';
import { isNearStandingSpot } from '../support/truth.ts';

const FAR_SIDE = { x: 8.5, y: 2, yaw: Math.PI };
const hall = (...furniture) => ({
  start: { at: [1, 2], facing: 0 },
  walls: [room(0, 0, 9, 4)],
  furniture: [{ kind: 'fridge', at: [3.5, 2], facing: 180 }, ...furniture],
});

/** The fridge has been found from the west, and the robot is now east of it. */
async function comingFromBehind() {
  const lab = await openLab(hall());
  await lab.run('the fridge');
  const [place] = await lab.call('places.list');
  await refurnish(lab, lab.world, { start: FAR_SIDE });
  return { lab, place };
}

test('a place that a robot made at a piece of furniture is reached at its near side', async () => {
  const { lab, place } = await comingFromBehind();
  expect((await lab.run('the fridge')).tools).toEqual(['navigate_place', 'stop']);
  expect(lab.simulation.pose.x).toBeGreaterThan(4);
  expect(isNearStandingSpot(lab.simulation, lab.world.furniture[0], 0.1)).toBe(true);
  expect(await lab.call('places.get', { id: place.id })).toMatchObject({
    doubt: null,
    visitedAt: expect.any(Number),
  });
});

test('a place that an operator picked is gone to exactly', async () => {
  const { lab, place } = await comingFromBehind();
  await lab.run('the fridge', [], { placeId: place.id });
  expect(lab.awayFrom(place)).toBeLessThan(0.05);
});

test('so is one that an operator moved, on the second visit too', { tags: ['long'] }, async () => {
  const { lab, place } = await comingFromBehind();
  const spot = { x: 3.5, y: 3 };
  await lab.call('places.update', { id: place.id, ...spot });
  for (let visits = 0; visits < 2; visits++) {
    await lab.run('the fridge');
    expect(lab.awayFrom(spot)).toBeLessThan(0.05);
    await refurnish(lab, lab.world, { start: FAR_SIDE });
  }
});

test('"a fridge" is the one in sight, and not the far one that is remembered', async () => {
  const lab = await openLab(hall({ kind: 'fridge', at: [8.5, 3.6], facing: -90 }));
  await lab.call('places.create', { name: 'Fridge', floor: 'Lab', x: 8.5, y: 2.5 });
  expect((await lab.run('Find a fridge')).tools[0]).toBe('navigate_object');
  expect(lab.simulation.pose.x).toBeLessThan(3.5);
});
