import type { AssistantModelMessage, JSONSchema7, LanguageModelUsage, ModelMessage } from 'ai';
import type { Model } from '../../api/models.ts';
import { bounded } from './bounded.ts';
import { addressOf } from './address.ts';
import type { Tokens } from './meter.ts';
import { DIALECTS } from './providers.ts';

export interface ToolOffer {
  name: string;
  description: string;
  schema: JSONSchema7;
}

export interface Request {
  /** The instructions come first. */
  messages: ModelMessage[];
  tools: ToolOffer[];
  /** In place of the provider's usual allowance. */
  replyTokens?: number;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Text, if it was not JSON. */
  input: unknown;
}

/** What the model said, for people and the harness. */
export interface Words {
  text: string;
  reasoning: string;
  calls: ToolCall[];
}

export interface Reply extends Words {
  /** The same, with its signatures, to be sent back. */
  message: AssistantModelMessage;
  isCutShort: boolean;
  tokens: Tokens;
}

/** For a server that reports no usage, so that the caps still hold. */
const ESTIMATES = { charactersPerToken: 4, pictureTokens: 1000 };

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** One request and its reply, through the SDK. */
export async function exchange(
  model: Model,
  apiKey: string | undefined,
  request: Request,
  signal: AbortSignal,
): Promise<Reply> {
  const { generateText, jsonSchema } = await import('ai');
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const dialect = DIALECTS[model.provider];
  const { messages, tools, replyTokens = dialect.replyTokens } = request;

  const { finalStep, responseMessages } = await generateText({
    model: await dialect.open(model.name, {
      baseURL: addressOf(model).href,
      apiKey,
      // A redirect would take the key and the pictures to a host that nobody agreed to.
      fetch: (url, options) => fetch(url, { ...options, redirect: 'manual' }).then(bounded),
    }),
    messages: dialect.markForCache?.(messages) ?? messages,
    allowSystemInMessages: true,
    tools: Object.fromEntries(
      tools.map(({ name, description, schema }) => [
        name,
        { description, inputSchema: jsonSchema(schema) },
      ]),
    ),
    // Several models refuse a forced call while they are thinking.
    toolChoice: 'auto',
    reasoning: model.reasoningEffort,
    maxOutputTokens: replyTokens,
    providerOptions: dialect.options(tools.length > 0),
    maxRetries: 0,
    abortSignal: signal,
    include: { responseBody: true },
  });

  const words: Words = {
    text: finalStep.text.trim(),
    reasoning: finalStep.reasoningText?.trim() ?? '',
    calls: finalStep.toolCalls.map((call) => ({
      id: call.toolCallId,
      name: call.toolName,
      input: call.input as unknown,
    })),
  };
  const message = acceptable(
    responseMessages.find((it) => it.role === 'assistant'),
    words,
  );
  return {
    ...words,
    message: dialect.asReceived?.(message, finalStep.response.body) ?? message,
    isCutShort: finalStep.finishReason === 'length',
    tokens: tokensOf(finalStep.usage, dialect.cacheWritePrice ?? 1, request, words),
  };
}

/** Providers reject a history with an empty turn, reasoning that led to nothing, or arguments that are not an object. */
function acceptable(
  message: AssistantModelMessage | undefined,
  { text, calls }: Words,
): AssistantModelMessage {
  if (!Array.isArray(message?.content) || (text === '' && calls.length === 0)) {
    return { role: 'assistant', content: '(No reply.)' };
  }
  const content = message.content.map((part) =>
    part.type === 'tool-call' && !isRecord(part.input) ? { ...part, input: {} } : part,
  );
  return { ...message, content };
}

function tokensOf(
  usage: LanguageModelUsage,
  writePrice: number,
  { messages, tools }: Request,
  words: Words,
): Tokens {
  // An offer may carry its validator too, which is never sent.
  const sent = tools.map(({ name, description, schema }) => ({ name, description, schema }));
  const { cacheReadTokens = 0, cacheWriteTokens = 0 } = usage.inputTokenDetails;
  return {
    inputTokens: usage.inputTokens || estimate({ messages, tools: sent }),
    cachedTokens: cacheReadTokens,
    outputTokens: usage.outputTokens || estimate(words),
    surcharge: cacheWriteTokens * (writePrice - 1),
  };
}

function estimate(content: Request | Words): number {
  let pictures = 0;
  const text = JSON.stringify(content, (_key, value: unknown) =>
    isRecord(value) && value.type === 'file' ? ++pictures : value,
  );
  return Math.ceil(text.length / ESTIMATES.charactersPerToken) + pictures * ESTIMATES.pictureTokens;
}
