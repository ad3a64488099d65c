import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Model } from '../../src-main/api/models.ts';
import { openCore } from '../../src-main/core/core.ts';
import { deleteKey, storeKey } from '../../src-main/navigators/model/keys.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually } from '../support/lab.ts';
import { drivenBy, keychain, keyOf, LEFT, PROVIDERS } from './rig.ts';

// Hosts other than this machine appear only on cores with no robot, which call no model.
const HOSTED = { provider: 'openai-compatible', name: 'big', url: 'https://models.example/v1' };

function coreWith(model, dataDirectory = scratchFolder()) {
  const core = openCore({ dataDirectory, connect: false, model: model && Model.parse(model) });
  onTestFinished(() => core.close());
  const save = (model, more) => core.call('settings.save', { model, caps: {}, ...more });
  const describe = (model) => core.call('model.describe', { model });
  return { ...core, dataDirectory, save, describe, info: () => core.call('console.info', {}) };
}

test.each([
  ['openai', null, 'api.openai.com'],
  ['anthropic', null, 'api.anthropic.com'],
  ['google', null, 'generativelanguage.googleapis.com'],
  ['openai', 'https://Proxy.Example:8443/v1', 'proxy.example:8443'],
  ['openai-compatible', 'http://gpu.example:8000/v1', 'gpu.example:8000'],
  ['openai-compatible', 'http://127.0.0.1.example/v1', '127.0.0.1.example'],
  ['openai-compatible', 'http://LOCALHOST:11434/v1', null],
  ['openai-compatible', 'http://0.0.0.0:8000/v1', null],
  ['anthropic', 'http://[::1]:4000/v1', null],
])('%s at %s sends pictures to %s', async (provider, url, picturesGoTo) => {
  expect(await coreWith().describe({ provider, name: 'any', url })).toMatchObject({
    picturesGoTo,
    picturesAccepted: picturesGoTo === null,
  });
});

test.each([
  ['openai-compatible', 'https://me:hunter2@models.example/v1', 'cannot hold'],
  ['google', 'https://models.example/v1?key=hunter2', 'cannot hold'],
  ['openai', 'http://models.example/v1', 'unencrypted'],
])('%s at %s is refused', async (provider, url, why) => {
  const core = coreWith();
  const model = { provider, name: 'any', url };
  const refusal = { code: 'invalid_input', message: expect.stringContaining(why) };
  await expect(core.describe(model)).rejects.toMatchObject(refusal);
  await expect(core.save(model, { acceptPictures: true })).rejects.toMatchObject(refusal);
  await expect(core.describe(model)).rejects.not.toThrow('hunter2');
  expect(() => coreWith(model)).toThrow(why);
});

test('a hosted model is refused until pictures are accepted for its host, which is remembered', async () => {
  const first = coreWith();
  await expect(first.save(HOSTED)).rejects.toThrow('go to models.example');
  expect((await first.info()).picturesGoTo).toBeNull();
  await first.save(HOSTED, { acceptPictures: true });
  expect(await first.info()).toMatchObject({
    navigator: 'openai-compatible:big',
    picturesGoTo: 'models.example',
  });
  await first.save(null);
  await first.close();

  const second = coreWith(undefined, first.dataDirectory);
  expect((await second.save({ ...HOSTED, name: 'bigger' })).model.name).toBe('bigger');
  await expect(second.save({ ...HOSTED, url: 'https://other.example/v1' })).rejects.toThrow(
    'other.example',
  );
});

test('a model from the command line is accepted, is not stored, and gives way to saved settings', async () => {
  const first = coreWith(HOSTED);
  expect(await first.call('settings.get', {})).toMatchObject({
    model: HOSTED,
    fromCommandLine: true,
  });
  expect((await first.describe(HOSTED)).picturesAccepted).toBe(true);
  await first.close();

  const second = coreWith(undefined, first.dataDirectory);
  expect((await second.call('settings.get', {})).model).toBeNull();
  expect((await second.describe(HOSTED)).picturesAccepted).toBe(false);
  expect(await coreWith(HOSTED).save(null)).toMatchObject({ model: null, fromCommandLine: false });
});

test('a model from the command line has the stored prices only if it is the stored model', async () => {
  const prices = { input: 1, cachedInput: null, output: 2 };
  const { lab, model, requests } = await drivenBy('openai', [], {
    model: { prices },
    caps: { dayCost: 5 },
  });
  const runWith = async (name) => {
    await lab.core.close();
    lab.core = openCore({
      dataDirectory: lab.dataDirectory,
      model: { ...model, name, prices: null },
    });
    await lab.online();
    return lab.run('Find the lift');
  };
  expect((await runWith(model.name)).usage.cost).toBeCloseTo(0.0011, 9);
  expect(await runWith('another')).toMatchObject({
    status: 'paused',
    reason: expect.stringContaining('no prices'),
  });
  expect(requests).toHaveLength(1);
});

test('a key comes from the environment, or else the keychain', async () => {
  const { lab, model, requests } = await drivenBy('google');
  const access = () => lab.call('model.describe', { model });
  keychain.entries = new Map();
  await storeKey('google', ' from-the-keychain\r\n');
  expect(await access()).toMatchObject({ keySource: 'environment', keyVariable: 'GEMINI_API_KEY' });
  vi.stubEnv('GEMINI_API_KEY', '');
  vi.stubEnv('GOOGLE_GENERATIVE_AI_API_KEY', 'from-the-other-variable\n');
  await lab.run('Find the lift');
  vi.stubEnv('GOOGLE_GENERATIVE_AI_API_KEY', undefined);
  expect((await access()).keySource).toBe('keychain');
  await lab.run('Find the lift');
  expect(requests.map(({ headers }) => headers['x-goog-api-key'])).toEqual([
    'from-the-other-variable',
    'from-the-keychain',
  ]);

  expect([await deleteKey('google'), await deleteKey('google')]).toEqual([true, false]);
  expect(await lab.run('Find the lift')).toMatchObject({
    status: 'paused',
    reason: expect.stringMatching(/no key for google.*GEMINI_API_KEY/),
  });
  expect(requests).toHaveLength(2);
});

test('with no keychain, storing and deleting are refused', async () => {
  await expect(storeKey('openai', 'sk-1')).rejects.toThrow(/no keychain.*OPENAI_API_KEY/);
  await expect(deleteKey('openai')).rejects.toThrow('no keychain');
});

test('a keychain that waits to be unlocked does not hold up Stop', async () => {
  const { lab } = await drivenBy('openai');
  vi.stubEnv('OPENAI_API_KEY', undefined);
  keychain.entries = { get: vi.fn(() => new Promise(() => {})) };
  const { id } = await lab.begin('Find the lift');
  await eventually(() => keychain.entries.get.mock.calls.length > 0);
  await lab.call('robots.stop');
  await lab.restart();
  expect((await lab.call('tasks.get', { id })).status).toBe('paused');
});

test('a mangled key is named as such, and is neither sent nor quoted', async () => {
  const { lab, requests } = await drivenBy('openai');
  vi.stubEnv('OPENAI_API_KEY', 'sk-first\nsecond');
  const { reason } = await lab.run('Find the lift');
  expect(reason).toContain('The key in OPENAI_API_KEY has');
  expect(reason).not.toContain('sk-first');
  expect(requests).toEqual([]);
});

test("a compatible server gets no other provider's key, and needs none", async () => {
  vi.stubEnv('OPENAI_COMPATIBLE_API_KEY', undefined);
  const { lab, requests } = await drivenBy('openai-compatible');
  expect((await lab.run('Find the lift')).status).toBe('succeeded');
  expect(requests[0].headers.authorization).toBeUndefined();
  expect(JSON.stringify(requests[0].headers)).not.toContain('planted');
});

test.each(PROVIDERS)(
  '%s: a key that the server echoes is in no result, log or stored byte',
  async (provider) => {
    const key = keyOf(provider);
    const logs = [
      ...['log', 'info', 'warn', 'error'].map((level) => vi.spyOn(console, level)),
      vi.spyOn(process, 'emitWarning'),
    ];
    const refusal = { status: 401, message: `Incorrect API key: ${key}, or sk-planted****77e2` };
    const echo = { text: key, reasoning: key, calls: [['search_memory', { query: key }]] };
    const { lab, model, transcript } = await drivenBy(provider, [
      key,
      echo,
      LEFT,
      refusal,
      { status: 200, body: `<p>${key}</p>` },
      refusal,
    ]);
    const task = await lab.run('Find the lift');
    expect(task.reason).toContain('Incorrect API key: [key], or [key]');

    const results = [
      task,
      await lab.finish(await lab.call('tasks.resume', { id: task.id })),
      await lab.call('model.test', { model }),
      await lab.call('model.describe', { model }),
      await lab.call('settings.get'),
      await lab.call('console.info'),
      await transcript(task, 1),
      await transcript(task, 2),
      logs.map(({ mock }) => mock.calls.flat().map(String)),
    ];
    const files = readdirSync(lab.dataDirectory).map((name) =>
      readFileSync(join(lab.dataDirectory, name), 'latin1'),
    );
    expect(files.join()).toContain('Find the lift');
    for (const text of [JSON.stringify(results), ...files])
      expect(/sk-planted|4f9a1c77e2/.test(text)).toBe(false);
  },
);

test('a console that calls no model loads neither the SDK nor the keychain', () => {
  const script = `
    import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
    const { openCore } = await import('./src-main/core/core.ts');
    const core = openCore({ dataDirectory: process.argv[1] });
    await core.call('console.info', {});
    await core.close();`;
  const loaded = execFileSync(
    process.execPath,
    ['--input-type=module', '-e', script, scratchFolder()],
    { encoding: 'utf8' },
  ).split('\n');
  expect(loaded).toContain('zod');
  expect(loaded.filter((name) => /^(ai$|@ai-sdk|@napi-rs)/.test(name))).toEqual([]);
});

test('a model that is dropped in mid-task is sent nothing more', async () => {
  const drop = async () => {
    await lab.call('settings.save', { model: null, caps: {} });
    return LEFT;
  };
  const { lab, requests } = await drivenBy('openai-compatible', [drop]);
  const task = await lab.run('kiosk', [{ point: { x: 3, y: 4 } }]);
  expect(task).toMatchObject({ status: 'succeeded', navigator: 'Built-in policy' });
  expect(requests).toHaveLength(1);
});
