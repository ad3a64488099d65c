import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { buffer, json } from 'node:stream/consumers';
import { Refusal, type ErrorCode } from '../../api/errors.ts';
import type { ConsoleEvent } from '../../api/events.ts';
import type { Call, Input, MethodName, Result } from '../../api/methods.ts';
import { originOf, type Address } from './address.ts';

/** A console in another process, or in this one, through its HTTP API. */
export interface Client {
  call: Call;
  /** A stored JPEG. */
  photo: (hash: string) => Promise<Buffer>;
  /** Goes on until the caller stops reading. Rejects if the console goes away. */
  events: () => AsyncIterable<ConsoleEvent>;
}

export function clientOf(address: Address, signal?: AbortSignal): Client {
  const origin = originOf(address);
  const lost = (cause?: unknown) =>
    cause instanceof Refusal
      ? cause
      : new Refusal('unavailable', `The console at ${origin} has stopped answering.`, { cause });

  // Not `fetch`, which gives up on an event stream that stays quiet for five minutes.
  async function send(path: string, body?: string): Promise<IncomingMessage> {
    const sent = request(`${origin}/api/${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { Authorization: `Bearer ${address.token}`, 'Content-Type': 'application/json' },
      signal,
    });
    const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    if (response.statusCode === 200) return response;
    const { error } = (await json(response)) as { error: { code: ErrorCode; message: string } };
    throw new Refusal(error.code, error.message);
  }

  return {
    async call<M extends MethodName>(method: M, input: Input<M>) {
      try {
        return (await json(await send(method, JSON.stringify(input)))) as Result<M>;
      } catch (cause) {
        throw lost(cause);
      }
    },
    async photo(hash) {
      try {
        return await buffer(await send(`photos/${encodeURIComponent(hash)}`));
      } catch (cause) {
        throw lost(cause);
      }
    },
    async *events() {
      let response: IncomingMessage | undefined;
      try {
        response = await send('events');
        for await (const line of createInterface(response)) {
          if (line.startsWith('data: ')) yield JSON.parse(line.slice(6)) as ConsoleEvent;
        }
      } catch (cause) {
        throw lost(cause);
      } finally {
        response?.destroy();
      }
      throw lost();
    },
  };
}
