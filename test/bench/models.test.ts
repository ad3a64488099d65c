import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { PAPER_INSTRUCTIONS } from '../../src-main/navigators/instructions.ts';
import { scratchFolder } from '../support/files.ts';
import { startModelServer } from '../support/model-server.ts';
import { firstVisit, flat, SOFA } from './flat.ts';

const WHICH_WAY = ['ask', { kind: 'direction', question: 'Which way?' }];
const AM_I_THERE = ['ask', { kind: 'target', question: 'Am I there?' }];
const GIVE_UP = ['stop', { result: 'gave_up', summary: 'Enough.' }];

async function serverFor(script) {
  const server = await startModelServer([...script]);
  onTestFinished(() => server.close());
  return server;
}

/** A first visit by a model that makes these calls, and with a model Guide if it has `replies`. */
async function visit({ calls, replies, flags, world, aim }) {
  const [navigator, guide] = [await serverFor(calls), replies && (await serverFor(replies))];
  const models = {
    ...{ model: 'openai-compatible:pilot', modelUrl: navigator.url },
    ...(guide && { guideModel: 'openai-compatible:guide', guideModelUrl: guide.url }),
  };
  const attempt = await firstVisit({ ...models, ...flags }, world, aim);
  expect(attempt.error).toBeNull();
  return { attempt, navigator: navigator.requests, guide: guide?.requests };
}

test('nothing of the truth reaches the Navigator but what the Guide says', async () => {
  const said = 'Go through the doorway on your right.';
  const script = {
    calls: [WHICH_WAY, GIVE_UP],
    replies: [{ text: said, reasoning: 'Its true place is a secret.' }],
  };
  const one = await visit(script);
  // The same as far as the robot can see, but its goal is another sofa, in another place.
  const other = await visit({
    ...script,
    world: flat({ ...SOFA, at: [6.5, 0.55], facing: 90, colour: 'purple' }),
  });

  expect(one.guide[0].text).toContain('the red sofa');
  expect(other.guide[0].text).toContain('the purple sofa');
  expect(one.guide[0].images).toHaveLength(6);
  expect(one.guide[0].images.slice(4)).not.toEqual(other.guide[0].images.slice(4));
  expect(one.attempt.shortest).not.toBeCloseTo(other.attempt.shortest, 1);

  // So whatever came from the truth, in words or in a picture, would differ here.
  const bodies = ({ navigator }) => navigator.map(({ body }) => body);
  expect(bodies(one)).toEqual(bodies(other));
  expect(one.navigator).toHaveLength(2);
  expect(one.navigator[1].text).toContain(said);
  expect(JSON.stringify(bodies(one))).not.toMatch(/secret|shortest way|you are a person/i);
});

test('a model Guide that gives too much away is asked again, and then cut short', async () => {
  const guidePrompt = join(scratchFolder(), 'guide.txt');
  writeFileSync(guidePrompt, 'Tell it everything.');
  const { attempt, navigator, guide } = await visit({
    calls: [AM_I_THERE, GIVE_UP],
    replies: ['It is at (7.45, 1.1).', 'Turn right at the door. Its x = 7.45.'],
    flags: { guidePrompt, guidePrices: '1,2' },
  });
  expect(guide[0].turns[0]).toEqual({ role: 'system', content: 'Tell it everything.' });
  expect(guide[1].text).toContain('Give no coordinates.');
  expect(attempt.dialogue[0].answer).toBe('Turn right at the door.');
  expect(navigator[1].text).not.toContain('7.45');
  // Each of its two calls has 1,000 tokens in and 50 out. The Navigator has no prices.
  expect(attempt.guide).toMatchObject({ calls: 2, cost: expect.closeTo(0.0022, 6) });
  expect(attempt.navigator).toMatchObject({ calls: 2, inputTokens: 2000, cost: null });
  // `unconfirmed` is the same visit as it stood at that question, taken as a claim.
  expect(attempt).toMatchObject({ stopped: false, decisions: 2 });
  expect(attempt.unconfirmed).toMatchObject({ stopped: true, decisions: 1, dialogue: [] });
});

test("the paper's profile gives four views, single moves, and none of our additions", async () => {
  const { attempt, navigator } = await visit({
    calls: [['move', { direction: 'forward', repeat: 4 }], GIVE_UP],
    flags: { profile: 'paper' },
  });
  const [{ tools, text, images, body }] = navigator;
  expect(text).toContain(PAPER_INSTRUCTIONS);
  expect(text).toContain('10 questions left');
  expect(tools).toContain('navigate_waypoint');
  expect(JSON.stringify(body.tools)).not.toMatch(/navigate_directions|look_around|"repeat"/);
  // With the map.
  expect(images).toHaveLength(5);
  // Both stand in plain view.
  expect(text).not.toMatch(/printer|plant/);
  expect(attempt.trajectory.at(-1)).toEqual([2, 1]);
});

test('a model gets its prompt, its reasoning effort and a photo of its goal, and is priced', async () => {
  const prompt = join(scratchFolder(), 'prompt.txt');
  writeFileSync(prompt, '\uFEFFDrive well.\r\nStop soon.\r\n');
  const { attempt, navigator } = await visit({
    calls: [GIVE_UP],
    flags: { prompt, reasoningEffort: 'low', prices: '2,10,0.5', maxQuestions: 0 },
    aim: { kind: 'picture', words: 'Find the thing in the photo.', wanted: { pieces: [0] } },
  });
  const [{ body, turns, text, tools, images }] = navigator;
  expect(turns[0].content).toMatch(/^Drive well\.\nStop soon\./);
  expect(body).toMatchObject({ model: 'pilot', reasoning_effort: 'low' });
  expect(tools).not.toContain('ask');
  expect(text).toContain('printer');
  expect(text).not.toContain('sofa');
  // 800 fresh tokens at 2, 200 cached at 0.5 and 50 out at 10, for a million.
  expect(attempt.navigator.cost).toBeCloseTo(0.0022, 6);

  const redIn = async (jpeg) => {
    const pixels = await sharp(jpeg).resize(64, 48).raw().toBuffer();
    const reds = pixels.filter((red, i) => i % 3 === 0 && red > 2 * pixels[i + 1] + 10);
    return reds.length / (64 * 48);
  };
  const shares = await Promise.all(images.map(redIn));
  expect(shares.map((share) => share > 0.05)).toEqual([true, false, false, false, false, false]);
});

test('a model that never answers fails its goal by the time limit', async () => {
  const { url } = await serverFor(['hang']);
  const flags = { model: 'openai-compatible:pilot', modelUrl: url, timeout: 0.3 };
  expect(await firstVisit(flags)).toMatchObject({
    error: 'It timed out after 0.3 s.',
    stopped: false,
  });
});
