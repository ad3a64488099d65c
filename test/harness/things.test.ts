import { expect, test } from 'vitest';
import { openLab, room, worldOf } from '../support/lab.ts';
import { refurnish } from '../support/months.ts';

const HOME = { x: 1, y: 1 };
/** The far end is out of a detector's range from home. */
const hall = (...furniture) => ({
  start: { at: [HOME.x, HOME.y], facing: 0 },
  walls: [room(0, 0, 12, 3)],
  furniture,
});
// Two, since the only one of a kind becomes a place.
const bins = [10, 10.9].map((x) => ({ kind: 'bin', at: [x, 2.6] }));

async function afterPassingBins() {
  const lab = await openLab(hall(...bins));
  await lab.run('far end', [{ point: { x: 9, y: 1 } }]);
  await lab.run('home', [{ point: HOME }]);
  return lab;
}

test('what an earlier task only passed is gone to without asking, after a restart', async () => {
  const lab = await afterPassingBins();
  await lab.restart();
  const task = await lab.run('Find a bin');
  expect(task).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(task.steps[0]).toMatchObject({
    tool: 'navigate_object',
    input: { detection: expect.stringMatching(/^O\d+$/) },
  });
  expect(lab.awayFrom({ x: 10, y: 2.6 })).toBeLessThan(1.2);
});

test('a thing that has gone is not claimed, and is forgotten', { tags: ['long'] }, async () => {
  const lab = await afterPassingBins();
  await refurnish(lab, await worldOf(hall()));
  const giveUp = () => lab.run('Find a bin', ["I don't know"]);
  const first = await giveUp();
  expect(first.status).toBe('failed');
  expect(first.steps[0].feedback).toMatchObject({ hasGone: true, verified: false });
  await lab.run('home');
  expect((await giveUp()).tools).not.toContain('navigate_object');
});

test('a retired place does not come back as a thing', async () => {
  const lab = await afterPassingBins();
  await lab.run('Find a bin');
  await lab.run('home');
  const [place] = await lab.call('places.search', { text: 'bin' });
  await lab.call('places.retire', { id: place.id });
  const task = await lab.run('Find a bin', [{ point: HOME }]);
  expect(task.tools[0]).toBe('ask');
});
