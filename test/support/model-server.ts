import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import sharp from 'sharp';

// A scripted model on 127.0.0.1 that speaks each provider's wire format, chosen by the path asked
// for. It imports no test runner.
//
//   const server = await startModelServer([
//     ['move', { direction: 'left' }],                       // a tool call
//     { text: 'It is near.', calls: [['look_around', {}]] }, // with words, `reasoning` or `usage`
//     'Try the second door.',                                // prose alone
//     { status: 429, headers: { 'retry-after': '1' }, message: 'Slow down' },
//     'hang',                                                // or 'drop', to cut the connection
//     (request) => ['stop', { result: 'arrived', summary: request.text }],
//   ]);
//
// Then use `server.model()` as the setting, or `--model openai-compatible:NAME --model-url
// server.url`. Once the script has run out it stops each task as arrived, and passes "Test this
// model". `server.script.push(…)` adds replies, and `server.requests` holds what was asked.

export const USAGE = { input: 1000, cached: 200, output: 50 };
const ARRIVED = ['stop', { result: 'arrived', summary: 'Done.' }];

const asJson = (input) => (typeof input === 'string' ? input : JSON.stringify(input));

const WIRES = {
  openai: {
    path: /\/responses$/,
    turns: (body) => body.input,
    tools: (body) => body.tools?.map(({ name }) => name),
    error: (message) => ({ error: { message, type: 'error', param: null, code: null } }),
    reply: ({ text, reasoning, calls, usage, cutShort }, n) => ({
      id: `resp_${n}`,
      object: 'response',
      created_at: 1,
      model: 'scripted',
      incomplete_details: cutShort ? { reason: 'max_output_tokens' } : null,
      output: [
        reasoning && {
          type: 'reasoning',
          id: `rs_${n}`,
          encrypted_content: `sealed-${n}`,
          summary: [{ type: 'summary_text', text: reasoning }],
        },
        text && {
          type: 'message',
          id: `msg_${n}`,
          role: 'assistant',
          content: [{ type: 'output_text', text, annotations: [] }],
        },
        ...calls.map(([name, input], index) => ({
          type: 'function_call',
          id: `fc_${n}_${index}`,
          call_id: `call_${n}_${index}`,
          name,
          arguments: asJson(input),
        })),
      ].filter(Boolean),
      usage: {
        input_tokens: usage.input,
        input_tokens_details: { cached_tokens: usage.cached },
        output_tokens: usage.output,
      },
    }),
  },

  anthropic: {
    path: /\/messages$/,
    turns: (body) => body.messages,
    tools: (body) => body.tools?.map(({ name }) => name),
    error: (message) => ({ type: 'error', error: { type: 'api_error', message } }),
    reply: ({ text, reasoning, calls, usage, cutShort }, n) => ({
      type: 'message',
      id: `msg_${n}`,
      role: 'assistant',
      model: 'scripted',
      content: [
        reasoning && { type: 'thinking', thinking: reasoning, signature: `sealed-${n}` },
        text && { type: 'text', text },
        ...calls.map(([name, input], index) => ({
          type: 'tool_use',
          id: `call_${n}_${index}`,
          name,
          input,
        })),
      ].filter(Boolean),
      stop_reason: cutShort ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn',
      usage: {
        input_tokens: usage.input - usage.cached,
        cache_read_input_tokens: usage.cached,
        cache_creation_input_tokens: 0,
        output_tokens: usage.output,
      },
    }),
  },

  google: {
    path: /:generateContent$/,
    turns: (body) => body.contents,
    tools: (body) => body.tools?.[0].functionDeclarations.map(({ name }) => name),
    error: (message, code, details) => ({ error: { code, message, status: 'ERROR', details } }),
    reply: ({ text, reasoning, calls, usage, cutShort }, n) => ({
      candidates: [
        {
          content: {
            role: 'model',
            parts: [
              reasoning && { text: reasoning, thought: true },
              text && { text },
              ...calls.map(([name, args], index) => ({
                functionCall: { name, args },
                thoughtSignature: index === 0 ? `sealed-${n}` : undefined,
              })),
            ].filter(Boolean),
          },
          finishReason: cutShort ? 'MAX_TOKENS' : 'STOP',
        },
      ],
      usageMetadata: {
        promptTokenCount: usage.input,
        cachedContentTokenCount: usage.cached,
        candidatesTokenCount: usage.output,
      },
    }),
  },

  'openai-compatible': {
    path: /\/chat\/completions$/,
    turns: (body) => body.messages,
    tools: (body) => body.tools?.map((tool) => tool.function.name),
    error: (message, code) => ({ error: { message, code } }),
    reply: ({ text, reasoning, reasoningField, calls, usage, cutShort }, n) => ({
      id: `chatcmpl-${n}`,
      object: 'chat.completion',
      created: 1,
      model: 'scripted',
      choices: [
        {
          index: 0,
          message: {
            role: 'assistant',
            content: text ?? null,
            [reasoningField ?? 'reasoning_content']: reasoning,
            tool_calls: calls.map(([name, input], index) => ({
              id: `call_${n}_${index}`,
              type: 'function',
              function: { name, arguments: asJson(input) },
            })),
          },
          finish_reason: cutShort ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop',
        },
      ],
      usage: {
        prompt_tokens: usage.input,
        prompt_tokens_details: { cached_tokens: usage.cached },
        completion_tokens: usage.output,
      },
    }),
  },
};

/** A request's words and pictures. A picture counts only in the form that its provider reads as one. */
function contentOf(turns) {
  const [texts, images] = [[], []];
  const visit = (node) => {
    if (node === null || typeof node !== 'object') return;
    const url = node.image_url?.url ?? node.image_url;
    const image = url?.split('base64,')[1] ?? node.source?.data ?? node.inlineData?.data;
    if (image) images.push(Buffer.from(image, 'base64'));
    texts.push(...[node.text, node.content, node.output].filter((it) => typeof it === 'string'));
    Object.values(node).forEach(visit);
  };
  visit(turns);
  return { text: texts.join('\n'), images };
}

/** Reads the test picture as a model would: the colour of each of its squares, left to right. */
export async function coloursIn(jpeg) {
  const { data, info } = await sharp(jpeg).raw().toBuffer({ resolveWithObject: true });
  const names = { 100: 'red', '010': 'green', '001': 'blue', 110: 'yellow', '000': 'black' };
  const side = info.height;
  return Array.from({ length: info.width / side }, (_, square) => {
    const at = ((side / 2) * info.width + (square + 0.5) * side) * info.channels;
    return names[[...data.subarray(at, at + 3)].map((level) => Number(level > 110)).join('')];
  });
}

async function unscripted({ text, tools, images }) {
  if (text.includes('Goal: ')) return ARRIVED;
  if (images.length > 0) return (await coloursIn(images[0])).join(', ');
  return tools.length > 0 ? ['move', { direction: 'left', repeat: 2 }] : 'Ready.';
}

/** `otherwise` answers once the script has run out. With `keep: false`, requests are not kept. */
export async function startModelServer(
  script = [],
  { otherwise = unscripted, keep = true, port = 0 } = {},
) {
  const requests = [];
  let count = 0;

  const server = createServer(async (incoming, response) => {
    const send = (status, body, headers) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(asJson(body));
    };
    const [provider, wire] =
      Object.entries(WIRES).find(([, { path }]) => path.test(incoming.url)) ?? [];
    if (!wire) return send(404, { error: { message: 'No such path.' } });
    const body = await json(incoming).catch(() => null);
    if (!body) return response.destroy();

    const turns = wire.turns(body);
    const request = {
      provider,
      number: ++count,
      path: incoming.url,
      headers: incoming.headers,
      body,
      turns,
      tools: wire.tools(body) ?? [],
      ...contentOf(turns),
      at: performance.now(),
      /** Settles once it has been answered, or its caller has hung up. */
      closed: once(response, 'close'),
    };
    if (keep) requests.push(request);

    const next = script.shift() ?? otherwise;
    const step = typeof next === 'function' ? await next(request) : next;
    if (step === 'hang') return;
    if (step === 'drop') return response.destroy();
    if (step.status) {
      const failure = step.body ?? wire.error(step.message ?? 'Failed.', step.status, step.details);
      return send(step.status, failure, step.headers);
    }
    const reply =
      typeof step === 'string' ? { text: step } : Array.isArray(step) ? { calls: [step] } : step;
    send(200, wire.reply({ calls: [], usage: USAGE, ...reply }, request.number));
  });

  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    url,
    script,
    requests,
    /** The setting that points at this server. */
    model: (provider = 'openai-compatible', more = {}) => ({
      provider,
      name: 'scripted',
      url,
      pixels: 'auto',
      prices: null,
      ...more,
    }),
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
