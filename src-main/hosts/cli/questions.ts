import { createInterface } from 'node:readline';
import { messageOf } from '../../api/errors.ts';
import type { Call, Input } from '../../api/methods.ts';
import type { HelpRequest } from '../../api/records.ts';
import { numbersIn } from './arguments.ts';
import { printable } from './output.ts';

const isAboutTheWay = ({ kind }: HelpRequest): boolean => kind === 'door' || kind === 'assist';

/** What a typed line means: a point, whether the way was cleared, or just words. */
export function answerFrom(line: string, request: HelpRequest): Input<'help.answer'> {
  const { id } = request;
  const text = line.trim();
  const numbers = numbersIn(text.replace(/^\((.*)\)$/, '$1'));
  if (numbers?.length === 2) return { id, point: { x: numbers[0]!, y: numbers[1]! } };
  if (isAboutTheWay(request)) {
    if (/^y(es)?($|[\s,.!])/i.test(text)) return { id, text, opened: true };
    if (/^no?($|[,.!])/i.test(text)) return { id, text, opened: false };
  }
  return { id, text };
}

function prompt(request: HelpRequest): string {
  const { x, y } = request.pose;
  const how = isAboutTheWay(request)
    ? 'Answer yes once the way is clear, or no.'
    : `Answer in words, or with a point as "x, y". The robot is at ${x.toFixed(1)}, ${y.toFixed(1)}.`;
  return `\n${printable(request.question)}\n${how}`;
}

/** Puts a task's questions to the terminal, while anybody at the console may answer them too. */
export class Questions {
  readonly #call: Call;
  readonly #onUnanswerable: () => void;
  readonly #input = createInterface({ input: process.stdin });
  readonly #lines: string[] = [];
  #inputEnded = false;
  #open: HelpRequest | undefined;
  #answeredHere = false;

  /** `onUnanswerable` is called when a question is open and standard input has no more to give. */
  constructor(call: Call, onUnanswerable: () => void) {
    this.#call = call;
    this.#onUnanswerable = onUnanswerable;
    this.#input.on('line', (line) => {
      // A script's answers wait their turn; a person's late one must not answer the next question.
      const unasked = process.stdin.isTTY && (!this.#open || this.#answeredHere);
      if (line.trim() === '' || unasked) return;
      this.#lines.push(line);
      this.#answer();
    });
    this.#input.on('close', () => {
      this.#inputEnded = true;
      this.#answer();
    });
  }

  /** Follows which request is open, if any. */
  show(request: HelpRequest | undefined): void {
    if (request?.id === this.#open?.id) return;
    if (this.#open && !this.#answeredHere)
      console.error('That question no longer needs an answer.');
    this.#open = request;
    this.#answeredHere = false;
    if (request) console.error(prompt(request));
    this.#answer();
  }

  close(): void {
    this.#open = undefined;
    this.#input.close();
    process.stdin.destroy();
  }

  #answer(): void {
    const request = this.#open;
    if (!request || this.#answeredHere) return;
    const line = this.#lines.shift();
    if (line === undefined) {
      if (this.#inputEnded) this.#onUnanswerable();
      return;
    }
    this.#answeredHere = true;
    this.#call('help.answer', answerFrom(line, request)).catch((error: unknown) => {
      console.error(printable(messageOf(error)));
      if (this.#open !== request) return;
      this.#answeredHere = false;
      this.#answer();
    });
  }
}
