import { randomInt } from 'node:crypto';
import type { ModelMessage } from 'ai';
import sharp from 'sharp';
import { Refusal } from '../../api/errors.ts';
import type { Model, ModelCheck } from '../../api/models.ts';
import { TOOLS } from '../../harness/tools/tools.ts';
import { ModelClient } from './client.ts';
import { clip } from './clip.ts';
import { Conversation } from './conversation.ts';
import type { Reply, ToolOffer } from './exchange.ts';
import { ModelFailure } from './failures.ts';
import type { Meter } from './meter.ts';
import { sightOf, type Sight } from './pictures.ts';
import { offersOf, readCall } from './toolbox.ts';

const SYSTEM = "This is a test of a robot's Navigator. Do exactly as asked, and be brief.";
const COLOURS = { red: '#e00', green: '#0a0', blue: '#00e', yellow: '#fe0', black: '#000' };
const SQUARES = 5;
const SQUARE_SIDE = 128;

type Ask = (messages: ModelMessage[], tools?: ToolOffer[]) => Promise<Reply>;

/** Three checks, each with calls of its own so that a failure names one thing. None is retried. */
export async function checkModel(
  model: Model,
  meter: Meter,
  signal: AbortSignal,
): Promise<ModelCheck[]> {
  const client = new ModelClient(model, meter);
  const ask: Ask = (messages, tools = []) => client.askOnce({ messages, tools }, signal);

  const key = await run('key', '', async () => {
    await ask(opening('Reply with the word "ready".').messages);
    const key = await client.key();
    return key
      ? `The model answers, with the key from ${key.variable ?? 'the keychain'}.`
      : 'The model answers, and needs no key.';
  });
  if (key.result === 'failed') {
    const message = 'Not tried, as the model did not answer.';
    return [
      key,
      { check: 'tools', result: 'skipped', message },
      { check: 'vision', result: 'skipped', message },
    ];
  }
  return [
    key,
    await run('tools', 'Tool calling is missing.', () => checkTools(ask, sightOf(model))),
    await run('vision', 'Vision is missing or too weak.', () => checkVision(ask)),
  ];
}

async function run(
  check: ModelCheck['check'],
  verdict: string,
  attempt: () => Promise<string>,
): Promise<ModelCheck> {
  try {
    return { check, result: 'passed', message: await attempt() };
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    // A busy server says nothing about what the model can do.
    const message = error.kind === 'lasting' ? `${verdict} ${error.why}`.trim() : error.why;
    return { check, result: 'failed', message };
  }
}

function opening(text: string, jpeg?: Buffer): Conversation {
  const conversation = new Conversation(SYSTEM);
  conversation.show(text, jpeg ? [{ caption: 'The picture:', jpeg }] : []);
  return conversation;
}

const quoted = (text: string): string => JSON.stringify(clip(text, 120));

/** Offers the real tools and returns a result, so that the schemas and the way back are tried too. */
async function checkTools(ask: Ask, sight: Sight): Promise<string> {
  const tools = offersOf({ tools: Object.keys(TOOLS), profile: 'full' }, sight);
  const conversation = opening('Call the tool "move" to turn left twice.');
  const reply = await ask(conversation.messages, tools);
  const [call] = reply.calls;
  if (!call) {
    throw new ModelFailure(
      `Asked to call a tool, it said ${quoted(reply.text)}. Choose a model that calls tools, and turn tool calling on in its server.`,
    );
  }
  try {
    readCall(call, tools, [], sight);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new ModelFailure(`Its call was not valid: ${quoted(error.message)}.`);
  }
  conversation.hear(reply);
  conversation.answer('done: The robot has turned.');
  conversation.show('Reply with the word "done".', []);
  await ask(conversation.messages, tools);
  return 'It called a tool correctly, and took its result.';
}

/** The order is drawn afresh each time: a guess is right once in 1,280. */
async function checkVision(ask: Ask): Promise<string> {
  const palette = Object.entries(COLOURS);
  let index = randomInt(palette.length);
  const row = Array.from(
    { length: SQUARES },
    () => palette[(index += randomInt(1, palette.length)) % palette.length]!,
  );
  const squares = row.map(
    ([, fill], at) => `<rect x="${at + 0.1}" y="0.1" width="0.8" height="0.8" fill="${fill}"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SQUARES * SQUARE_SIDE}" height="${SQUARE_SIDE}" viewBox="0 0 ${SQUARES} 1">${squares.join('')}</svg>`;
  const jpeg = await sharp(Buffer.from(svg)).flatten({ background: 'white' }).jpeg().toBuffer();

  const names = Object.keys(COLOURS);
  const question = `The picture shows ${SQUARES} squares in a row. Name the colour of each from left to right, and say nothing else. Use these words: ${names.join(', ')}.`;
  const { text } = await ask(opening(question, jpeg).messages);
  const named = text.toLowerCase().match(new RegExp(`\\b(?:${names.join('|')})\\b`, 'g')) ?? [];
  const truth = row.map(([name]) => name).join(', ');
  if (named.slice(-SQUARES).join(', ') !== truth) {
    throw new ModelFailure(
      `Shown squares of ${truth}, it said ${quoted(text)}. Check that its server has loaded its vision part, or choose a stronger model.`,
    );
  }
  return 'It read a drawn picture correctly.';
}
