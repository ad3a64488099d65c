import type { AssistantModelMessage, JSONValue, LanguageModel, ModelMessage } from 'ai';
import { z } from 'zod';
import type { Provider } from '../../api/models.ts';

interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
}

/** All that differs between providers. */
interface Dialect {
  /** Imports the provider's package, so that a console with no model never loads one. */
  open(name: string, connection: Connection): Promise<LanguageModel>;
  options(hasTools: boolean): Record<string, Record<string, JSONValue>>;
  /** How many decisions a conversation lasts. */
  window: number;
  callSeconds: number;
  /** Reasoning included. */
  replyTokens: number;
  /** The price of writing a token to the cache, as a multiple of the input price. */
  cacheWritePrice?: number;
  markForCache?(messages: ModelMessage[]): ModelMessage[];
  /** Mends a reply, given the body that it came in, so that it goes back as it came. */
  asReceived?(reply: AssistantModelMessage, body: unknown): AssistantModelMessage;
}

const HOSTED = { window: 12, callSeconds: 120, replyTokens: 16_000 };

/** Servers differ on the field, and each wants its own back. */
const ChatReasoning = z.object({
  choices: z.array(
    z.object({
      message: z.object({
        reasoning_content: z.string().nullish(),
        reasoning: z.string().nullish(),
        reasoning_details: z.json().optional(),
      }),
    }),
  ),
});

export const DIALECTS: Record<Provider, Dialect> = {
  openai: {
    ...HOSTED,
    open: async (name, connection) =>
      (await import('@ai-sdk/openai')).createOpenAI(connection).responses(name),
    // Unstored, so the SDK asks for reasoning in encrypted form and sends that back.
    options: (hasTools) => ({
      openai: { store: false, ...(hasTools && { parallelToolCalls: false }) },
    }),
  },

  anthropic: {
    ...HOSTED,
    open: async (name, connection) =>
      (await import('@ai-sdk/anthropic')).createAnthropic(connection).languageModel(name),
    options: () => ({ anthropic: { disableParallelToolUse: true } }),
    cacheWritePrice: 1.25,
    // The instructions outlast a window. The last call's end is marked as well as this one's,
    // because the cache looks back only 20 blocks and one turn's pictures can make more.
    markForCache(messages) {
      const marked = [messages[0], ...messages.filter(({ role }) => role === 'user').slice(-2)];
      const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
      return messages.map((it) => (marked.includes(it) ? { ...it, providerOptions } : it));
    },
  },

  google: {
    ...HOSTED,
    open: async (name, connection) =>
      (await import('@ai-sdk/google')).createGoogle(connection).languageModel(name),
    options: () => ({}),
  },

  'openai-compatible': {
    window: 6,
    // A server with no GPU is slow, and Node's fetch gives up by itself at 300 s.
    callSeconds: 280,
    replyTokens: 8000,
    open: async (name, connection) =>
      (await import('@ai-sdk/openai-compatible'))
        .createOpenAICompatible({ name: 'server', ...connection })
        .chatModel(name),
    options: (hasTools) => ({ server: { ...(hasTools && { parallel_tool_calls: false }) } }),
    asReceived(reply, body) {
      const fields = ChatReasoning.safeParse(body).data?.choices[0]?.message;
      const openaiCompatible = { reasoning_content: undefined, ...fields };
      return { ...reply, providerOptions: { openaiCompatible } };
    },
  },
};
