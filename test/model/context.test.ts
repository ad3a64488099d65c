import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Conversation } from '../../src-main/navigators/model/conversation.ts';
import { ALL_ROUND, ARRIVED, continues, drivenBy, LEFT, PROVIDERS } from './rig.ts';

const search = ({ number }) => ['search_memory', { query: `thing ${number}` }];
/** Three windows of these fill the recap. */
const wordy = ({ number }) => ['search_memory', { query: `thing ${number} `.repeat(18) }];
const ASK = ['ask', { kind: 'direction', question: 'Which way?' }];
const sizeOf = ({ headers }) => Number(headers['content-length']);
const isFresh = ({ text }) => text.match(/Observation \d+\./g).length === 1;

const photo = async () =>
  (
    await sharp({ create: { width: 64, height: 48, channels: 3, background: 'teal' } })
      .png()
      .toBuffer()
  ).toString('base64');

async function expectBounded(decisions: number) {
  const seen = [];
  let before;
  const otherwise = (request) => {
    const { number, text, images } = request;
    seen.push({
      size: sizeOf(request),
      words: text.length,
      isFresh: isFresh(request),
      continues: before !== undefined && continues(request, before),
      hasAnswer: text.includes('behind the blue curtain'),
      goalPhoto: images[0].toString('base64'),
    });
    before = request;
    const call =
      { 1: ASK, [decisions]: ARRIVED }[number] ?? (number % 25 === 0 ? LEFT : wordy(request));
    return { reasoning: `Thought ${number}`, calls: [call] };
  };
  const { lab } = await drivenBy('anthropic', [], { server: { otherwise, keep: false } });
  const task = await lab.run('This chair', ['It is behind the blue curtain'], {
    photo: await photo(),
  });

  expect(task).toMatchObject({ status: 'succeeded', decisions, usage: { calls: decisions } });
  expect(seen.map((it) => it.isFresh)).toEqual(seen.map((_, index) => index % 12 === 0));
  expect(seen.filter((it) => it.continues === it.isFresh)).toEqual([]);
  expect(seen.slice(1).every(({ hasAnswer }) => hasAnswer)).toBe(true);
  expect(new Set(seen.map(({ goalPhoto }) => goalPhoto)).size).toBe(1);
  const most = (field, from, to) => Math.max(...seen.slice(from, to).map((it) => it[field]));
  expect(most('size')).toBeLessThan(2_000_000);
  expect(most('words', decisions / 2)).toBeLessThan(most('words', 0, decisions / 2) * 1.1);
}

test('96 decisions stay bounded, only add to each window, and keep what matters', () =>
  expectBounded(96));
test('so do 500', { tags: ['long'] }, () => expectBounded(500));

test.each(PROVIDERS)('%s starts afresh from a recap when its window is full', async (provider) => {
  const window = provider === 'openai-compatible' ? 6 : 12;
  const { lab, requests } = await drivenBy(provider, Array(window + 1).fill(search));
  const { steps } = await lab.run('Find the lift');
  expect(requests.slice(1).map((request, index) => continues(request, requests[index]))).toEqual([
    ...Array(window - 1).fill(true),
    false,
    true,
  ]);
  const { text, body } = requests[window];
  for (const { summary } of steps.slice(0, window)) expect(text).toContain(summary);
  expect(JSON.stringify(body)).not.toMatch(/sealed-|call_\d/);
});

test('a window ends early when the model reports many tokens', async () => {
  const usage = { input: 95_000, cached: 0, output: 10 };
  const { lab, requests } = await drivenBy('openai', [LEFT, { calls: [LEFT], usage }]);
  await lab.run('Find the lift');
  expect(requests.map(isFresh)).toEqual([true, false, true]);
});

test("a conversation keeps within every provider's limits on pictures and bytes", () => {
  const fill = (bytes) => {
    const conversation = new Conversation('');
    const pictures = Array(9).fill({ caption: '', jpeg: Buffer.alloc(bytes) });
    while (conversation.hasRoomFor(pictures)) conversation.show('', pictures);
    return conversation;
  };
  expect(fill(10).turns * 9).toBe(72);
  expect(fill(400_000).turns).toBe(2);
});

test('a later stage and a resumed task start afresh, with the answers and messages so far', async () => {
  const { lab, server, requests } = await drivenBy('google', [ASK, LEFT, ARRIVED, { status: 400 }]);
  const goals = ['The lift', { goal: 'This chair', photo: await photo() }];
  const task = await lab.run(goals, ['Past the blue curtain']);
  for (let n = 1; n <= 7; n++) await lab.call('tasks.message', { id: task.id, text: `Note ${n}` });
  server.script.push(LEFT);
  expect((await lab.finish(await lab.call('tasks.resume', { id: task.id }))).status).toBe(
    'succeeded',
  );

  expect(requests.map(isFresh)).toEqual([true, false, false, true, true, false]);
  expect(requests.map(({ text }) => text.includes('Picture "goal"'))).toEqual([
    false,
    false,
    false,
    true,
    true,
    true,
  ]);
  const resumed = requests[4].text;
  expect(resumed).toContain('Past the blue curtain');
  expect(resumed).toContain('Goal: "This chair"');
  expect(resumed.match(/Note \d/g)).toEqual([1, 2, 3, 4, 5, 6, 7].map((n) => `Note ${n}`));
});

test.each([
  ['openai', 400, 'Your input exceeds the context window of this model.'],
  ['anthropic', 400, 'prompt is too long: 210000 tokens > 200000 maximum'],
  ['anthropic', 413, 'Too big'],
  [
    'google',
    400,
    'The input token count (9000) exceeds the maximum number of tokens allowed (8192).',
  ],
  [
    'openai-compatible',
    400,
    'request (9000 tokens) exceeds the available context size (8192 tokens)',
  ],
  ['openai-compatible', 400, 'At most 6 image(s) may be provided in one prompt.'],
])('%s: after %i "%s" the window shrinks for good', async (provider, status, message) => {
  const otherwise = (request) =>
    request.images.length > 6
      ? { status, message }
      : request.number < 9
        ? search(request)
        : ARRIVED;
  const { lab, requests, transcript } = await drivenBy(provider, [], { server: { otherwise } });
  const task = await lab.run('Find the lift');
  expect(task).toMatchObject({ status: 'succeeded', decisions: 8 });
  expect(requests.map(({ images }) => images.length / 2)).toEqual([1, 2, 3, 4, 1, 2, 1, 2, 1]);
  expect((await transcript(task, 4)).saw).toMatch(/^Decisions so far/);
});

test('a context too small for one decision gets small pictures, and failing that a pause', async () => {
  const overflow = { status: 400, message: "This model's maximum context length is 4096 tokens." };
  const point = ['navigate_pixel', { view: 'front', point: [224, 294] }];
  const { lab, requests } = await drivenBy(
    'openai-compatible',
    [overflow, point, overflow],
    ALL_ROUND,
  );
  const task = await lab.run('Find the lift');
  expect(await sharp(requests[1].images[0]).metadata()).toMatchObject({ width: 448, height: 336 });
  expect(requests[1].body.max_tokens).toBeLessThan(requests[0].body.max_tokens);
  expect(task.steps[0].input.point).toEqual([320, 420]);
  expect(task).toMatchObject({
    status: 'paused',
    reason: expect.stringMatching(/not the robot.*context of 32,768 tokens.*4096/),
  });
  expect(requests).toHaveLength(3);
});
