import { expect, onTestFinished, test } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { DEMO_WORLD, loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { legsInWords } from '../../src-main/bench/guides/legs-in-words.ts';
import { scriptedGuide } from '../../src-main/bench/guides/scripted.ts';
import { faultIn, fitToSay } from '../../src-main/bench/guides/speech.ts';
import { RefereeLink } from '../../src-main/bench/referee-link.ts';
import { claim } from '../../src-main/hosts/console/ownership.ts';
import { startServer } from '../../src-main/hosts/server/server.ts';
import { forThisTest } from '../hosts/helpers.ts';
import { eventually, openLab, scripted } from '../support/lab.ts';
import { startModelServer } from '../support/model-server.ts';
import { start } from '../support/processes.ts';
import { flat } from './flat.ts';

test('legs are told in eight directions and whole metres, each turn from the last one told', () => {
  const corners = [
    { x: 0.4, y: 3.2, landmark: 'doorway' },
    { x: 3.4, y: 6.2, landmark: null },
    { x: 3.2, y: 6, landmark: 'red sofa' },
  ];
  expect(legsInWords({ x: 0, y: 0, yaw: 0 }, corners)).toBe(
    'Turn left and go 3 m, to the doorway. Then bear right and go 4 m. Then turn around and go 1 m, to the red sofa.',
  );
});

test('the scripted Guide tells two legs in 40 words, with no number but whole metres', async () => {
  const { world } = await loadWorld(DEMO_WORLD);
  const simulator = await startSimulator({ world, port: 0, lockstep: true });
  const referee = await RefereeLink.open(simulator.url, new AbortController().signal);
  onTestFinished(() => simulator.close());
  const ask = (kind, successDistance = 0.25) =>
    scriptedGuide.answer({ request: { kind }, referee, successDistance });

  for (const words of ['the print room', 'a bookshelf']) {
    expect((await referee.setGoal({ words })).success, words).toBe(true);
    for (const kind of ['direction', 'landmark', 'target', 'assist']) {
      const answer = await ask(kind, 0);
      expect(answer.split(' ').length, answer).toBeLessThanOrEqual(40);
      expect(answer.match(/ \d+ m\b/g).length, answer).toBeLessThanOrEqual(2);
      expect(answer.replaceAll(/ \d+ m\b/g, '')).toMatch(/^[a-z ,.]+$/i);
    }
  }
  expect(await ask('target', 0)).toMatch(/^No\. /);
  expect(await ask('target', 100)).toBe('Yes, you are there.');
  expect(await ask('door')).toBe('Every door near you is open.');
});

test("a model Guide's words are held to the same rules", () => {
  for (const tell of [
    'Go to (3, -4).',
    'It is at x=12.',
    'Drive 2.5 m.',
    'Turn 37 degrees.',
    'It is chair_12.',
    'Go on. '.repeat(21),
  ])
    expect(faultIn(tell), tell).not.toBeNull();
  expect(faultIn('Bear left and go 12 m, to room 625. Then ask again.')).toBeNull();
  expect(fitToSay('Go on. '.repeat(30))).toBe('Go on. '.repeat(20).trim());
  expect(fitToSay('It is at (3, 4).')).toBe('I cannot say.');
});

const WHICH_WAY = ['ask', { kind: 'direction', question: 'Which way?' }];

/** A console with a simulated robot and one that passes for real, and `evolife guide` beside it. */
async function guided(navigator, flags, others = []) {
  const lab = await openLab(flat(), { navigator });
  for (const { url } of others) await lab.call('robots.add', { name: 'Real', url });
  await lab.online();
  const { own } = await claim(lab.dataDirectory);
  const server = await startServer(lab.core, { port: 0, token: 'a-token' });
  own.publish(server.address);
  onTestFinished(() => server.close().finally(own.release));
  const guide = forThisTest(start(['guide', '--data', lab.dataDirectory, ...flags]));
  const ended = (task) =>
    eventually(async () => (await lab.call('tasks.get', { id: task.id })).endedAt);
  return { lab, guide, server, ended };
}

test('evolife guide answers simulated robots, and leaves the rest to people', async () => {
  // Its map must clearly be no floor that is known, or it would wait for an operator to align it.
  const { world } = await loadWorld(DEMO_WORLD);
  const real = await startSimulator({ world, port: 0, declares: false, robot: 'turtlebot' });
  onTestFinished(() => real.close());
  const navigator = scripted(WHICH_WAY);
  const { lab, guide, ended } = await guided(navigator, [], [real]);

  await ended(await lab.begin('Go to the sofa'));
  const [{ answer }] = await lab.call('dialogue.list');
  expect(answer).toMatchObject({ author: 'Guide', point: null });
  expect(answer.text).toMatch(/^Bear right and go 3 m, to the doorway\. .* red sofa is there\.$/);

  navigator.calls.push(WHICH_WAY, WHICH_WAY);
  await lab.begin('Go to the canteen');
  await guide.printed('stdout', /Left to people.*knows no way to "Go to the canteen"/);
  const { id } = await eventually(async () =>
    (await lab.call('robots.list')).find(({ name, localised }) => name === 'Real' && localised),
  );
  await lab.begin('Go to the sofa', { robotId: id });
  await guide.printed('stdout', /Real: Which way\?\n {2}Left to people.*not simulated/);
  expect(await lab.call('help.list')).toHaveLength(2);

  const { code, stdout } = await guide.kill('SIGINT');
  expect([code, stdout.match(/Which way/g).length]).toEqual([0, 3]);
});

test('evolife guide gives a model the views and the dialogue, and outlives its failure', async () => {
  const model = await startModelServer(['Through the door.', { status: 400, message: 'No.' }]);
  onTestFinished(() => model.close());
  const navigator = scripted(WHICH_WAY, ['ask', { kind: 'target', question: 'Am I there?' }]);
  const flags = ['--guide-model', 'openai-compatible:m', '--guide-model-url', model.url, '--json'];
  const { lab, guide, server } = await guided(navigator, flags);

  await lab.begin('Go to the sofa');
  const lines = (await guide.printed('stdout', /.*\n.*(?=\n)/)).split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { question: 'Which way?', answer: 'Through the door.', leftBecause: null },
    { question: 'Am I there?', answer: null, leftBecause: expect.stringContaining('No.') },
  ]);
  expect(model.requests[1].images).toHaveLength(6);
  expect(model.requests[1].text).toContain('It asked "Which way?" You said "Through the door."');
  expect(await lab.call('help.list')).toHaveLength(1);

  await server.close();
  expect(await guide.ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/error: .* has stopped answering\.\n$/),
  });
});
