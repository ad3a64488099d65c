import { expect, onTestFinished, test } from 'vitest';
import { modelFrom } from '../../src-main/hosts/cli/model-flags.ts';
import { scratchFolder } from '../support/files.ts';
import { startModelServer } from '../support/model-server.ts';
import { evolife, startServe } from '../support/processes.ts';
import { expectRefusal, forThisTest, photoFile, roomMap } from './helpers.ts';

// With a key in the environment, nothing looks in this machine's keychain.
const env = { OPENAI_COMPATIBLE_API_KEY: 'test-key' };
const LOCAL = 'http://127.0.0.1:1/v1';

test.for([
  ['openai:gpt-5', undefined, { provider: 'openai', name: 'gpt-5', url: null }],
  ['Gemini:gemini-3-pro', undefined, { provider: 'google', name: 'gemini-3-pro' }],
  ['openai-compatible:org/vl:8b', LOCAL, { name: 'org/vl:8b', url: LOCAL }],
] as const)('--model %s', ([flag, url, model]) => {
  expect(modelFrom(flag, url)).toMatchObject(model);
});

test.for([
  ['serve --model gpt-5', 'PROVIDER:NAME'],
  ['serve --model openai:', 'PROVIDER:NAME'],
  ['--model qwen3:8b', 'openai-compatible'],
  ['run x --model openai-compatible:qwen', /--model-url: .*needs its address/],
  ['serve --model openai:x --model-url localhost:1', /--model-url: .*http/],
  [`serve --model-url ${LOCAL}`, '--model-url needs --model'],
  [`--model-url ${LOCAL} serve`, 'Put --model-url after "serve"'],
] as const)('evolife %s is refused', async ([line, cause]) => {
  expectRefusal(await evolife(line.split(' '), { env: { EVOLIFE_DATA: scratchFolder() } }), cause);
});

test('a hosted model is announced, and a running console keeps its own', async () => {
  // This console has no robot and gets no task, so the address is never called.
  const url = 'https://models.invalid/v1';
  const args = ['--data', scratchFolder(), '--model', 'openai-compatible:x', '--model-url', url];
  const serve = forThisTest(await startServe(args, { env }));
  expect(serve.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await serve.printed('stderr', /Camera pictures will be sent to models\.invalid/);
  expect(await serve.call('settings.get', {})).toMatchObject({ fromCommandLine: true });
  expectRefusal(await evolife(['serve', ...args], { env }), /already running.*--model/);
});

test(
  'run gives a model a photo and a list, and reports its stages and usage',
  { tags: ['long'] },
  async () => {
    const server = await startModelServer([
      ['move', { direction: 'left' }],
      ['stop', { result: 'arrived', summary: 'At the chair.' }],
    ]);
    onTestFinished(() => server.close());
    const demo = ['--demo', '--speed', '20', '--port', '0', '--data', scratchFolder()];
    const model = ['--model', 'openai-compatible:org/vl:8b', '--model-url', server.url];
    const goals = ['this', 'chair', '--then', 'the desk', '--then', 'the door'];
    const run = (photo: string) =>
      evolife(['run', ...goals, '--photo', photo, ...model, ...demo], { env });
    expectRefusal(await run('nowhere.jpg'), /no photo at nowhere\.jpg/);
    expectRefusal(await run(roomMap()), /photo/);

    const { code, stdout, stderr } = await run(await photoFile());
    expect(stderr).not.toContain('will be sent');
    expect(stdout.split('\n').filter((line) => line.startsWith('Goal'))).toEqual([
      'Goal 1 of 3: this chair',
      'Goal 1 of 3 reached.',
      'Goal 2 of 3: the desk',
      'Goal 2 of 3 reached.',
      'Goal 3 of 3: the door',
      'Goal 3 of 3 reached.',
    ]);
    expect(stdout).toMatch(
      /\nModel: 4 calls, 4000 tokens in \(800 cached\) and 200 out, cost unknown.*, [\d.]+ s\.\n$/,
    );
    expect(server.requests[0].body.model).toBe('org/vl:8b');
    // Four views, the map and the photo.
    expect(server.requests[0].images).toHaveLength(6);
    expect(code).toBe(0);
  },
);
