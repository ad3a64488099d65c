import { expect, test } from 'vitest';
import { DEMO_STORY } from '../../native-bridge/simulator/demo-story.ts';
import type { HelpRequest } from '../../src-main/api/records.ts';
import { answerFrom } from '../../src-main/hosts/cli/questions.ts';
import { scratchFolder } from '../support/files.ts';
import { evolife, start, startServe } from '../support/processes.ts';
import { expectRefusal, forThisTest } from './helpers.ts';

const { goal, hint } = DEMO_STORY[0]!;
const demo = () => ['--demo', '--speed', '20', '--port', '0', '--data', scratchFolder()];
const QUESTION = /Answer in words/;

test.for([
  ['direction', ' 12.5, -3 ', { point: { x: 12.5, y: -3 } }],
  ['direction', '(1,2)', { point: { x: 1, y: 2 } }],
  ['direction', '625', { text: '625' }],
  ['direction', 'left, then right', { text: 'left, then right' }],
  ['target', 'yes', { text: 'yes' }],
  ['door', 'Y', { text: 'Y', opened: true }],
  ['door', 'yes, go on', { text: 'yes, go on', opened: true }],
  ['door', 'No, it is locked', { text: 'No, it is locked', opened: false }],
  ['door', 'no problem', { text: 'no problem' }],
  ['assist', 'n', { text: 'n', opened: false }],
] as const)('to a %s question, "%s" is %j', ([kind, line, answer]) => {
  expect(answerFrom(line, { id: '1', kind } as HelpRequest)).toEqual({ id: '1', ...answer });
});

test('it asks once in the terminal, and the next time goes straight there', async () => {
  const args = ['run', goal, ...demo()];
  // The first line is off any map, so it is refused and the second is tried.
  const first = await evolife(args, { input: `1e9, 0\r\n\r\n${hint!.x}, ${hint!.y}\r\n` });
  expect(first.stderr).toMatch(QUESTION);
  expect(first.stdout).toMatch(/^1\. .*\n {3}\S/);
  expect(first.stdout).toMatch(/\nTask succeeded after \d+ decisions and 1 question\..*\n$/);
  expect(first.code).toBe(0);

  const second = await evolife([...args, '--json']);
  expect(JSON.parse(second.stdout)).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(second.stderr).toMatch(/^1\. /m);
});

test('with no console and no input, a question cancels the task', async () => {
  const { code, stdout, stderr } = await evolife(['run', goal, '--json', ...demo()]);
  expect(stderr).toContain('Standard input is closed');
  expect(JSON.parse(stdout)).toMatchObject({ status: 'cancelled' });
  expect(code).toBe(1);
});

test('with a console running, a question may be answered there', { tags: ['long'] }, async () => {
  const args = demo();
  const { call } = forThisTest(await startServe(args));
  expectRefusal(await evolife(['run', goal, '--robot', 'Rover', ...args]), /"Rover".*Scout/);

  const run = forThisTest(start(['run', goal, '--robot', 'scout', ...args]));
  run.child.stdin.end();
  await run.printed('stderr', /Answer in the console/);
  const [request] = await call('help.list', {});
  await call('help.answer', { id: request!.id, point: hint });
  expect(await run.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/succeeded/) });
});

test('Stop is reported, and Ctrl-C cancels the task but not the console', async () => {
  const args = demo();
  const { call } = forThisTest(await startServe(args));
  const run = forThisTest(start(['run', goal, ...args]));
  await run.printed('stderr', QUESTION);
  await call('robots.stop', {});
  await run.printed('stderr', /Paused/);
  expect(await run.kill('SIGINT')).toMatchObject({ code: 130 });
  expect(await call('tasks.list', {})).toMatchObject([{ status: 'cancelled' }]);
});

test('a console that dies is reported', async () => {
  const args = demo();
  const { kill } = forThisTest(await startServe(args));
  const run = forThisTest(start(['run', goal, ...args]));
  await run.printed('stderr', QUESTION);
  await kill();
  const { code, stderr } = await run.ended;
  expect(stderr).toMatch(/\nerror: The console at \S+ has stopped answering\.\n$/);
  expect(code).toBe(1);
});
