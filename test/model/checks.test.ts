import { expect, onTestFinished, test, vi } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { scratchFolder } from '../support/files.ts';
import { coloursIn, startModelServer } from '../support/model-server.ts';
import { LEFT, PROVIDERS } from './rig.ts';

async function check(provider, script) {
  const server = await startModelServer(script);
  const core = openCore({ dataDirectory: scratchFolder(), connect: false });
  onTestFinished(() => Promise.all([core.close(), server.close()]));
  const checks = await core.call('model.test', { model: server.model(provider) });
  const results = checks.map(({ check, result }) => `${check} ${result}`).join(', ');
  const failure = checks.find(({ result }) => result === 'failed')?.message;
  return {
    results,
    failure,
    requests: server.requests,
    today: (await core.call('settings.get', {})).today,
  };
}

test.each(PROVIDERS)('%s passes, and its calls count towards the day', async (provider) => {
  const { results, requests, today } = await check(provider, []);
  expect(results).toBe('key passed, tools passed, vision passed');
  expect(requests.map(({ images }) => images.length)).toEqual([0, 0, 0, 1]);
  expect(requests[1].tools).toContain('navigate_object');
  expect(today.calls).toBe(4);
});

const NO_ANSWER = 'key failed, tools skipped, vision skipped';
const NO_TOOLS = 'key passed, tools failed, vision passed';
const NO_VISION = 'key passed, tools passed, vision failed';
const upToVision = ['Ready.', LEFT, 'Done.'];
const mistaken = async ({ images }) =>
  (await coloursIn(images[0])).map((name) => (name === 'red' ? 'blue' : 'red')).join(' ');

test.each([
  [[{ status: 401 }], NO_ANSWER, /did not accept the key/],
  [[{ status: 404 }], NO_ANSWER, /no such model/],
  [['drop'], NO_ANSWER, /connection to .* failed/],
  [['Ready.', 'Turn the wheel.'], NO_TOOLS, /^Tool calling is missing\..*"Turn the wheel\."/],
  [
    ['Ready.', { status: 400, message: 'does not support tools' }],
    NO_TOOLS,
    /^Tool calling is missing.*does not support tools/,
  ],
  [['Ready.', ['move', {}]], NO_TOOLS, /not valid: "direction/],
  [['Ready.', LEFT, { status: 400, message: 'Unknown role: tool' }], NO_TOOLS, /Unknown role/],
  [[...upToVision, 'I cannot see pictures.'], NO_VISION, /^Vision is missing.*I cannot see/],
  [[...upToVision, mistaken], NO_VISION, /^Vision is missing/],
  [
    [...upToVision, { status: 400, message: 'image_url is not allowed' }],
    NO_VISION,
    /^Vision is missing.*image_url/,
  ],
  [[...upToVision, { status: 429 }], NO_VISION, /^127\S+ is limiting requests/],
])('names what is missing: %#', async (script, results, failure) => {
  expect(await check('openai-compatible', [...script])).toMatchObject({
    results,
    failure: expect.stringMatching(failure),
  });
});

test('a missing key is named without a call', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', undefined);
  expect(await check('anthropic', [])).toMatchObject({
    results: NO_ANSWER,
    failure: expect.stringContaining('ANTHROPIC_API_KEY'),
    requests: [],
  });
});
