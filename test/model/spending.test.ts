import { expect, test } from 'vitest';
import { drivenBy, LEFT, PROVIDERS } from './rig.ts';

const prices = { input: 3, cachedInput: 0.5, output: 20 };
/** 800 fresh, 200 cached and 50 out. */
const CALL = { tokens: 1050, cost: 0.0035 };

test.each(PROVIDERS)('%s: every call is counted and priced, repairs too', async (provider) => {
  const { lab } = await drivenBy(provider, ['Hello.', LEFT], { model: { prices } });
  const { usage } = await lab.run('Find the lift');
  expect(usage).toMatchObject({
    calls: 3,
    inputTokens: 3000,
    cachedTokens: 600,
    outputTokens: 150,
  });
  expect(usage.cost).toBeCloseTo(3 * CALL.cost, 9);
  expect(usage.seconds).toBeGreaterThan(0);
  expect((await lab.call('settings.get')).today).toEqual(usage);
});

test("writing to Anthropic's cache costs a quarter more", async () => {
  const body = {
    type: 'message',
    content: [
      { type: 'tool_use', id: 'a', name: 'stop', input: { result: 'arrived', summary: 'Here.' } },
    ],
    usage: { input_tokens: 100, cache_creation_input_tokens: 1000, output_tokens: 10 },
  };
  const { lab } = await drivenBy('anthropic', [{ status: 200, body }], { model: { prices } });
  expect((await lab.run('Find the lift')).usage.cost).toBeCloseTo((1350 * 3 + 10 * 20) / 1e6, 9);
});

test('with no prices there is no cost, and with no reported tokens they are estimated', async () => {
  const { lab, requests } = await drivenBy('openai-compatible', [{ calls: [LEFT], usage: {} }], {
    caps: { taskTokens: 2000 },
  });
  const { status, usage } = await lab.run('Find the lift');
  expect({ status, ...usage }).toMatchObject({ status: 'failed', calls: 1, cost: null });
  const [{ body, images }] = requests;
  const characters = JSON.stringify(body).replace(/base64,[^"]+/g, '').length;
  const sent = characters / 4 + 1000 * images.length;
  expect(Math.abs(usage.inputTokens / sent - 1)).toBeLessThan(0.15);
});

test.each([
  [
    { taskTokens: 2 * CALL.tokens },
    'failed',
    'The task reached its cap of 2,100 tokens (2,100 used).',
  ],
  [{ taskCost: 0.005 }, 'failed', 'The task reached its cost cap of 0.005 (0.007 spent).'],
  [{ dayTokens: 1500 }, 'paused', "the day's cap of 1,500 tokens"],
  [{ dayCost: 0.005 }, 'paused', "the day's cost cap of 0.005"],
])('%o is checked before each call, even a repair', async (caps, status, reason) => {
  const { lab, requests } = await drivenBy('openai', [LEFT, 'Hello.'], { model: { prices }, caps });
  expect(await lab.run('Find the lift')).toMatchObject({
    status,
    reason: expect.stringContaining(reason),
  });
  expect(requests).toHaveLength(2);
});

test("the day's cap spans tasks, tests and restarts, and raising it lets a task go on", async () => {
  const { lab, requests, model } = await drivenBy('openai', [], { caps: { dayTokens: 1000 } });
  expect((await lab.run('First')).status).toBe('succeeded');
  await lab.restart();
  const { id, status } = await lab.run('Second');
  expect(status).toBe('paused');
  await expect(lab.call('model.test', { model })).rejects.toThrow("the day's cap");
  expect(requests).toHaveLength(1);
  await lab.call('settings.save', { model, caps: { dayTokens: 5000 } });
  expect((await lab.finish(await lab.call('tasks.resume', { id }))).status).toBe('succeeded');
});

test('a cap and prices that are set during a task reach it', async () => {
  const { lab, server, model } = await drivenBy('openai');
  server.script.push(async () => {
    await lab.call('settings.save', { model: { ...model, prices }, caps: { taskCost: 0.001 } });
    return LEFT;
  });
  expect(await lab.run('Find the lift')).toMatchObject({ status: 'failed', usage: { calls: 1 } });
});

test.each(['taskCost', 'dayCost'])('%s without prices is refused', async (cap) => {
  const { lab, model } = await drivenBy('openai');
  await expect(lab.call('settings.save', { model, caps: { [cap]: 1 } })).rejects.toThrow(
    "needs the model's prices",
  );
  expect((await lab.call('settings.get')).caps[cap]).toBeNull();
});
