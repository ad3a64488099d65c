import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { ALL_ROUND, ARRIVED, continues, drivenBy, keyOf, LEFT, PROVIDERS } from './rig.ts';

const thinking = (call) => ({ reasoning: 'It may be behind.', text: 'Turning.', calls: [call] });

async function secondRequest(provider, first = thinking(LEFT)) {
  const { lab, requests } = await drivenBy(provider, [first]);
  expect((await lab.run('Find the lift')).status).toBe('succeeded');
  return requests[1];
}

describe.each(PROVIDERS)('%s', (provider) => {
  test('drives the robot, with pictures as pictures and feedback as a result', async () => {
    const forward = ['move', { direction: 'forward', repeat: 4 }];
    const { lab, requests, model, transcript } = await drivenBy(
      provider,
      [thinking(forward)],
      ALL_ROUND,
    );
    const task = await lab.run('Find the lift');

    expect(task).toMatchObject({
      status: 'succeeded',
      navigator: `${provider}:${model.name}`,
      tools: ['move', 'stop'],
    });
    expect(lab.awayFrom({ x: 3, y: 4 })).toBeLessThan(0.1);
    expect(task.steps[0].reasoning).toBe('Turning.');

    const [first, second] = requests;
    expect(continues(second, first)).toBe(true);
    expect(Object.values(first.headers).join()).toContain(keyOf(provider));
    expect(first.tools).toEqual(expect.arrayContaining(['navigate_pixel', 'ask', 'stop']));
    expect(JSON.stringify(first.body)).not.toMatch(/\$schema|\$ref|anyOf|prefixItems|maxLength/);
    expect([first.images.length, second.images.length]).toEqual([5, 10]);
    expect(second.text).not.toContain(second.images[0].toString('base64').slice(0, 40));
    expect(JSON.stringify(second.turns)).toContain(task.steps[0].feedback.message);

    const { instructions, saw, said, images, usage } = await transcript(task, 2);
    expect(images.map(({ camera }) => camera)).toEqual(['front', 'left', 'back', 'right', 'map']);
    expect(images.map(({ hash }) => lab.core.photo(hash))).toEqual(second.images.slice(5));
    expect(instructions).toContain('You are the Navigator');
    expect(saw).toMatch(/^\[Result of move\]\n.+\n\nObservation 2\./);
    expect(second.text).toContain(/Observation 2\..*?(?=\nView "front")/s.exec(saw)[0]);
    expect(said).toBe('stop {"result":"arrived","summary":"Done."}');
    expect(usage).toMatchObject({
      calls: 1,
      inputTokens: 1000,
      cachedTokens: 200,
      outputTokens: 50,
    });
    expect((await transcript(task, 1)).said).toMatch(/It may be behind\.\s+Turning\.\nmove /);
  });

  test('runs only the first of several calls, and answers them all', async () => {
    const { lab, requests, transcript } = await drivenBy(provider, [
      { calls: [LEFT, ARRIVED, LEFT] },
    ]);
    const task = await lab.run('Find the lift');
    expect(task.steps.map(({ input }) => input)).toEqual([
      { direction: 'left' },
      { result: 'arrived', summary: 'Done.' },
    ]);
    expect(JSON.stringify(requests[1].turns).match(/only the first call/g)).toHaveLength(2);
    expect((await transcript(task, 2)).saw).toContain('[Result of stop]\nNot carried out');
  });

  test('is sent a large goal photo at a size that no provider shrinks', async () => {
    const create = { width: 3000, height: 3000, channels: 3, background: 'teal' };
    const photo = (await sharp({ create }).png().toBuffer()).toString('base64');
    const { lab, requests } = await drivenBy(provider);
    await lab.run('This chair', [], { photo });
    expect(requests[0].text).toContain('Picture "goal":');
    expect(await sharp(requests[0].images[0]).metadata()).toMatchObject({
      width: 768,
      height: 768,
    });
  });
});

test('OpenAI stores nothing, and gets its encrypted reasoning back', async () => {
  const { body, path } = await secondRequest('openai');
  expect(path).toBe('/v1/responses');
  expect(body).toMatchObject({
    store: false,
    include: ['reasoning.encrypted_content'],
    tool_choice: 'auto',
    parallel_tool_calls: false,
  });
  expect(body.tools.every(({ strict }) => strict === false)).toBe(true);
  expect(body.input.slice(2, 6)).toMatchObject([
    { type: 'reasoning', encrypted_content: 'sealed-1' },
    { role: 'assistant' },
    { type: 'function_call', call_id: 'call_1_0', arguments: '{"direction":"left"}' },
    { type: 'function_call_output', call_id: 'call_1_0', output: expect.any(String) },
  ]);
});

test('Anthropic gets its thinking back, and cache marks that reach the last request', async () => {
  const { body } = await secondRequest('anthropic');
  expect(body.tool_choice).toEqual({ type: 'auto', disable_parallel_tool_use: true });
  const [opening, reply, next] = body.messages;
  expect(reply.content[0]).toEqual({
    type: 'thinking',
    thinking: 'It may be behind.',
    signature: 'sealed-1',
  });
  expect(next.content[0]).toMatchObject({ type: 'tool_result', tool_use_id: 'call_1_0' });
  for (const blocks of [body.system, opening.content, next.content]) {
    expect(blocks.at(-1).cache_control).toEqual({ type: 'ephemeral' });
  }
  expect(JSON.stringify(body).match(/cache_control/g)).toHaveLength(3);
});

test('Gemini gets its thought signature back on the call', async () => {
  const { body, path } = await secondRequest('google');
  expect(path).toBe('/v1/models/gemini-3-pro-preview:generateContent');
  expect(body.toolConfig.functionCallingConfig.mode).toBe('AUTO');
  expect(body.contents[1].parts.at(-1)).toMatchObject({
    functionCall: { name: 'move', args: { direction: 'left' } },
    thoughtSignature: 'sealed-1',
  });
  expect(body.contents[2].parts[0].functionResponse.name).toBe('move');
});

test.each(['reasoning_content', 'reasoning'])(
  'a compatible server gets %s back in that field alone',
  async (reasoningField) => {
    const { body } = await secondRequest('openai-compatible', {
      ...thinking(LEFT),
      reasoningField,
    });
    expect(body).toMatchObject({ tool_choice: 'auto', parallel_tool_calls: false });
    expect(body.messages.map(({ role }) => role)).toEqual([
      'system',
      'user',
      'assistant',
      'tool',
      'user',
    ]);
    expect(body.messages[2]).toEqual({
      role: 'assistant',
      content: 'Turning.',
      [reasoningField]: 'It may be behind.',
      tool_calls: [expect.objectContaining({ id: 'call_1_0' })],
    });
  },
);

test('an address is understood with its endpoint or a slash on the end', async () => {
  const { lab, model, requests } = await drivenBy('openai-compatible');
  for (const ending of ['/', '/chat/completions']) {
    await lab.call('settings.save', { model: { ...model, url: model.url + ending }, caps: {} });
    await lab.run('Find the lift');
  }
  expect(requests.map(({ path }) => path)).toEqual([
    '/v1/chat/completions',
    '/v1/chat/completions',
  ]);
});

test('the reason shown to the operator is short, and without unparsed thinking', async () => {
  const { lab } = await drivenBy('openai-compatible', [
    { text: '<think>Hmm.</think>\n\nThe sign points\nleft.', calls: [LEFT] },
    { reasoning: '🙂'.repeat(5000), calls: [LEFT] },
  ]);
  const { steps } = await lab.run('Find the lift');
  expect(steps.map(({ reasoning }) => reasoning)).toEqual([
    'The sign points left.',
    `${'🙂'.repeat(149)}…`,
    null,
  ]);
});
