import { expect, test } from 'vitest';
import { openLab, room } from '../support/lab.ts';

const hall = { start: { at: [1, 2], facing: 0 }, walls: [room(0, 0, 12, 4)] };
const forward = { tool: 'move', input: { direction: 'forward', repeat: 4 } };

async function started() {
  const lab = await openLab(hall);
  const first = await lab.call('agent.start', { goal: 'the far end' });
  return { lab, first, metres: () => Math.round(lab.awayFrom({ x: 1, y: 2 })) };
}

test("an agent gets a model's observation, and its transcript is exactly that", async () => {
  const { lab, first } = await started();
  expect(first).toMatchObject({ state: 'your_turn', turn: 1, feedback: null });
  expect(first.images.map(({ label }) => label)).toEqual(['front', 'left', 'back', 'right', 'map']);

  const second = await lab.call('agent.call', { ...forward, reasoning: 'It is ahead.' });
  expect(second).toMatchObject({ state: 'your_turn', turn: 2, feedback: { outcome: 'arrived' } });
  const transcript = await lab.call('tasks.transcript', { id: first.taskId, decision: 1 });
  expect(transcript).toMatchObject({
    saw: first.text,
    said: 'It is ahead.\nmove {"direction":"forward","repeat":4}',
  });
  expect(lab.core.photo(transcript.images[4].hash).toString('base64')).toBe(first.images[4].jpeg);
});

test('the same call moves the robot again only once its feedback has been given', async () => {
  const { lab, metres } = await started();
  expect(await lab.call('agent.call', { ...forward, waitSeconds: 0 })).toMatchObject({
    state: 'busy',
  });
  expect(await lab.call('agent.call', forward)).toMatchObject({ turn: 2, refused: false });
  expect(metres()).toBe(1);
  await lab.call('agent.call', forward);
  expect(metres()).toBe(2);
});

test('a call for a turn that has passed moves nothing', async () => {
  const { lab, metres } = await started();
  await Promise.all([1, 2].map(() => lab.call('agent.call', { ...forward, turn: 1 })));
  expect(await lab.call('agent.call', { ...forward, turn: 1 })).toMatchObject({
    turn: 2,
    refused: false,
  });
  const stale = await lab.call('agent.call', {
    tool: 'navigate_waypoint',
    input: { candidate: 'C1' },
    turn: 1,
  });
  expect(stale.refused).toBe(true);
  expect(stale.text).toMatch(/chosen for turn 1, and this is turn 2/);
  expect(metres()).toBe(1);
});

test('a question keeps the agent busy until it is answered', async () => {
  const { lab } = await started();
  const question = {
    tool: 'ask',
    input: { kind: 'direction', question: 'Where?' },
    waitSeconds: 0,
  };
  await lab.call('agent.call', question);
  const { id } = await lab.question();
  expect(await lab.call('agent.call', question)).toMatchObject({
    state: 'busy',
    status: 'waiting',
  });
  expect(await lab.call('agent.call', forward)).toMatchObject({ refused: true });
  await lab.call('help.answer', { id, text: 'Straight on' });
  expect((await lab.call('agent.observe')).text).toContain('The operator says: "Straight on"');
});

test('after Stop an agent can move nothing until the operator resumes its task', async () => {
  const { lab, first, metres } = await started();
  await lab.call('robots.stop');
  expect(await lab.call('agent.call', forward)).toMatchObject({ state: 'paused', refused: true });
  await lab.call('robots.release');
  await lab.call('tasks.resume', { id: first.taskId });
  expect(await lab.call('agent.observe')).toMatchObject({ state: 'your_turn' });
  expect(metres()).toBe(0);
});

test('starting the same task twice starts one, and another must wait for its end', async () => {
  const { lab, first } = await started();
  expect(await lab.call('agent.start', { goal: 'the far end' })).toMatchObject({
    taskId: first.taskId,
  });
  await expect(lab.call('agent.start', { goal: 'elsewhere' })).rejects.toThrow(
    /already has the agent's task T1/,
  );
  const ended = await lab.call('agent.call', {
    tool: 'stop',
    input: { result: 'gave_up', summary: 'Too far.' },
  });
  expect(ended).toMatchObject({ state: 'ended', status: 'failed' });
  expect(await lab.call('agent.start', { goal: 'elsewhere', robot: 'rover' })).toMatchObject({
    taskId: 'T2',
  });
});
