import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../support/lab.ts';
import { startModelServer } from '../support/model-server.ts';
import { ARRIVED, continues, drivenBy, LEFT, PROVIDERS } from './rig.ts';

// Waits between attempts are noted, and skipped unless a test needs them.
const waits = vi.hoisted(() => ({ asked: [], areReal: false }));
vi.mock('node:timers/promises', async (original) => {
  const timers = await original();
  const setTimeout = (ms, value, options) => {
    const isRetry = new Error().stack.includes('ModelClient');
    if (isRetry) waits.asked.push(ms);
    return timers.setTimeout(isRetry && !waits.areReal ? 0 : ms, value, options);
  };
  return { ...timers, setTimeout };
});

function noteWaits(areReal = false) {
  return Object.assign(waits, { asked: [], areReal }).asked;
}

const BLAME = /^The model failed, not the robot\. /;

describe.each(PROVIDERS)('%s', (provider) => {
  test('each kind of bad reply is repaired, and is neither a decision nor success', async () => {
    const faults = [
      ['I have arrived.', 'called no tool'],
      [['teleport', {}], 'no tool "teleport"'],
      [['move', { direction: 'up' }], 'direction: '],
      [['stop', { result: 'arrived' }], 'summary: '],
      [{ reasoning: 'Hmm.' }, 'called no tool'],
      [{ calls: [ARRIVED], cutShort: true }, 'cut off'],
      ...(provider.startsWith('openai')
        ? [
            [['move', '{"direction": "le'], 'not a JSON object'],
            [['move', '["left"]'], 'not a JSON object'],
          ]
        : []),
    ];
    const script = faults.flatMap(([reply]) => [reply, LEFT]);
    const { lab, requests, transcript } = await drivenBy(provider, script);
    const task = await lab.run('Find the lift');

    expect(task.tools).toEqual([...faults.map(() => 'move'), 'stop']);
    expect(task.usage.calls).toBe(2 * faults.length + 1);
    for (const [index, [, told]] of faults.entries()) {
      const { saw, said, usage } = await transcript(task, index + 1);
      const repair = /Nothing was done\..*$/s.exec(saw)[0];
      expect(repair).toContain(told);
      expect(JSON.stringify(requests[2 * index + 1].turns)).toContain(JSON.stringify(repair));
      expect(continues(requests[2 * index + 1], requests[2 * index])).toBe(true);
      expect(said).toMatch(/\[After repair 1\]\n\nmove /);
      expect(usage.calls).toBe(2);
    }
    expect((await transcript(task, 1)).said).toContain('I have arrived.');
    // Hosted APIs reject reasoning that led to nothing, and DeepSeek wants all of its own back.
    expect(JSON.stringify(requests[9].turns).includes('Hmm.')).toBe(
      provider === 'openai-compatible',
    );
  });

  test('when repairs run out the task pauses, and can be resumed', async () => {
    const { lab, requests } = await drivenBy(provider, Array(3).fill('Goal reached!'));
    const task = await lab.run('Find the lift');
    expect(task).toMatchObject({
      status: 'paused',
      decisions: 0,
      usage: { calls: 3, outputTokens: 150 },
    });
    expect(task.reason).toMatch(BLAME);
    expect(task.reason).toContain(
      'no usable tool call in 3 tries. Its last reply was "Goal reached!"',
    );
    expect(requests).toHaveLength(3);
    expect((await lab.finish(await lab.call('tasks.resume', { id: task.id }))).status).toBe(
      'succeeded',
    );
  });

  test('429, 5xx and a cut connection are retried with the same request', async () => {
    const asked = noteWaits();
    const { lab, requests } = await drivenBy(provider, [
      { status: 429 },
      { status: 529 },
      'drop',
      { status: 502, body: '<html>Bad gateway</html>' },
    ]);
    expect(await lab.run('Find the lift')).toMatchObject({
      status: 'succeeded',
      usage: { calls: 5, inputTokens: 1000 },
    });
    expect(asked).toEqual([500, 1000, 2000, 4000]);
    expect(requests[4].body).toEqual(requests[0].body);
  });

  test('a lasting refusal is not retried, and pauses the task with its cause', async () => {
    const { lab, server, requests } = await drivenBy(provider);
    const meanings = {
      400: 'rejected the request',
      401: 'did not accept the key',
      403: 'refused access',
      404: 'no such model',
    };
    for (const [status, meaning] of Object.entries(meanings)) {
      server.script.push({ status: Number(status), message: 'Computer says no' });
      const task = await lab.run('Find the lift');
      expect(task.status).toBe('paused');
      expect(task.reason).toMatch(BLAME);
      expect(task.reason).toContain(meaning);
      expect(task.reason).toContain(`HTTP ${status}: "Computer says no"`);
      await lab.call('tasks.cancel', { id: task.id });
    }
    expect(requests).toHaveLength(4);
  });

  test('Stop hangs up on a call in flight', async () => {
    const { lab, requests } = await drivenBy(provider, ['hang']);
    const task = await lab.begin('Find the lift');
    const request = await eventually(() => requests[0]);
    await lab.call('robots.stop');
    await request.closed;
    expect(await lab.finish(task)).toMatchObject({
      status: 'paused',
      decisions: 0,
      reason: expect.stringContaining('Stop'),
    });
  });
});

test('a retry waits as long as the server asks, however it asks', async () => {
  const asked = noteWaits();
  const date = 'Tue, 03 Mar 2026 10:00:00 GMT';
  const retryInfo = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '41.5s' };
  const { lab } = await drivenBy('google', [
    { status: 429, headers: { 'retry-after': '7' } },
    { status: 503, headers: { date, 'retry-after': date.replace(':00 ', ':30 ') } },
    { status: 429, headers: { 'retry-after-ms': '250', 'retry-after': '1' } },
    { status: 429, details: [retryInfo] },
    LEFT,
    { status: 429, headers: { 'retry-after': 'soon' } },
    { status: 429, headers: { 'retry-after': '0' } },
  ]);
  expect((await lab.run('Find the lift')).status).toBe('succeeded');
  expect(asked).toEqual([7000, 30_000, 250, 41_500, 500, 0]);
});

test.each([
  [
    Array(5).fill({ status: 500, message: 'Oops' }),
    /had an error \(HTTP 500: "Oops"\)\. It was tried 5 times\.$/,
  ],
  [Array(5).fill('drop'), /The connection to 127\.0\.0\.1:\d+ failed: .* It was tried 5 times\.$/],
  [
    [{ status: 429, headers: { 'retry-after': '3600' } }],
    /limiting requests .* a wait of 60 minutes\.$/,
  ],
  [[{ status: 200, body: '<html>Welcome</html>' }], /not a model's reply: "<html>Welcome/],
  [[{ status: 200, body: { error: { message: 'No credit' } } }], /No credit/],
  [[{ status: 400, message: 'x'.repeat(100_000) }], /^.{300,500}$/],
])('giving up names the cause: %#', async (script, reason) => {
  noteWaits();
  const { lab, requests } = await drivenBy('openai-compatible', [...script]);
  const task = await lab.run('Find the lift');
  expect(task).toMatchObject({ status: 'paused', reason: expect.stringMatching(reason) });
  expect(task.reason).toMatch(BLAME);
  expect(requests).toHaveLength(script.length);
});

test('a call that outlasts its time limit is dropped and made again', async () => {
  noteWaits();
  const { lab, requests } = await drivenBy('openai', ['hang']);
  const limit = new AbortController();
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  const signals = [limit.signal];
  vi.spyOn(AbortSignal, 'timeout').mockImplementation(
    (ms) => (ms === 120_000 && signals.pop()) || timeout(ms),
  );
  const task = await lab.begin('Find the lift');
  const request = await eventually(() => requests[0]);
  limit.abort();
  await request.closed;
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded', usage: { calls: 2 } });
});

test('Stop ends a wait between attempts', async () => {
  const asked = noteWaits(true);
  const { lab, requests } = await drivenBy('openai', [
    { status: 429, headers: { 'retry-after': '119' } },
  ]);
  const { id } = await lab.begin('Find the lift');
  await eventually(() => asked.length > 0);
  await lab.call('robots.stop');
  await lab.call('robots.release');
  expect((await lab.finish(await lab.call('tasks.resume', { id }))).status).toBe('succeeded');
  expect(requests).toHaveLength(2);
});

test('closing the console ends calls in flight', async () => {
  const { lab, requests, model } = await drivenBy('openai', ['hang', 'hang']);
  const logged = vi.spyOn(console, 'error');
  const { id } = await lab.begin('Find the lift');
  const refused = expect(lab.call('model.test', { model })).rejects.toThrow(
    'The console is closing.',
  );
  await eventually(() => requests[1]);
  await lab.restart();
  await Promise.all([refused, ...requests.map(({ closed }) => closed)]);
  expect((await lab.call('tasks.get', { id })).status).toBe('interrupted');
  expect(logged).not.toHaveBeenCalled();
});

test('a redirect is not followed', async () => {
  const elsewhere = await startModelServer();
  onTestFinished(() => elsewhere.close());
  const { lab } = await drivenBy('anthropic', [
    { status: 307, headers: { location: `${elsewhere.url}/messages` } },
  ]);
  expect((await lab.run('Find the lift')).reason).toContain('redirects elsewhere (HTTP 307)');
  expect(elsewhere.requests).toEqual([]);
});

test('a model that repeats itself is warned, and then its task is ended', async () => {
  const { lab, requests } = await drivenBy(
    'openai-compatible',
    Array(9).fill(['search_memory', { query: 'lift' }]),
  );
  expect(await lab.run('Find the lift')).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('in a loop'),
  });
  expect(requests.at(-1).text).toContain('Warning: You have chosen');
});
