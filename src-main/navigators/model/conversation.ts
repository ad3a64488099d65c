import type { ModelMessage } from 'ai';
import type { Reply, ToolCall } from './exchange.ts';
import { asParts } from './pictures.ts';

/** Below the least that any provider allows in a request: 100 pictures, 20 MB and 128,000 tokens. */
const MOST = { pictures: 80, bytes: 12_000_000, tokens: 90_000 };

const NOT_RUN = 'Not carried out: only the first call of a reply runs. Make one call at a time.';

export interface Captioned {
  caption: string;
  jpeg: Buffer;
}

/**
 * Messages that are only ever added to. Editing one would spoil the provider's cache from there on,
 * and Claude rejects its own thinking if anything before it has changed.
 */
export class Conversation {
  readonly messages: ModelMessage[];
  /** How many observations it holds. */
  turns = 0;
  #lastCalls: ToolCall[] = [];
  #pictures = 0;
  #bytes = 0;
  #tokens = 0;

  constructor(instructions: string) {
    this.messages = [{ role: 'system', content: instructions }];
  }

  hasRoomFor(pictures: readonly Captioned[]): boolean {
    const bytes = pictures.reduce((sum, { jpeg }) => sum + (jpeg.length * 4) / 3, 0);
    return (
      this.#pictures + pictures.length <= MOST.pictures &&
      this.#bytes + bytes <= MOST.bytes &&
      this.#tokens <= MOST.tokens
    );
  }

  /** Pictures go in a user's message, because several providers turn those in a tool's result into text. */
  show(text: string, pictures: readonly Captioned[]): string {
    const parts = pictures.flatMap(({ caption, jpeg }) => asParts(caption, jpeg));
    this.#add({ role: 'user', content: [{ type: 'text', text }, ...parts] });
    this.turns++;
    this.#pictures += pictures.length;
    return [text, ...pictures.map(({ caption }) => `${caption} [picture]`)].join('\n');
  }

  hear({ message, calls, tokens }: Reply): void {
    this.#add(message);
    this.#lastCalls = calls;
    this.#tokens = tokens.inputTokens + tokens.outputTokens;
  }

  /** Answers the last reply: as the result of its first call, if it made any. Returns all that was sent. */
  answer(text: string): string {
    const calls = this.#lastCalls;
    if (calls.length === 0) {
      this.#add({ role: 'user', content: text });
      return text;
    }
    const content = calls.map(({ id, name }, index) => ({
      type: 'tool-result' as const,
      toolCallId: id,
      toolName: name,
      output: { type: 'text' as const, value: index === 0 ? text : NOT_RUN },
    }));
    this.#add({ role: 'tool', content });
    return content
      .map(({ toolName, output }) => `[Result of ${toolName}]\n${output.value}`)
      .join('\n\n');
  }

  #add(message: ModelMessage): void {
    this.messages.push(message);
    this.#bytes += Buffer.byteLength(JSON.stringify(message));
  }
}
