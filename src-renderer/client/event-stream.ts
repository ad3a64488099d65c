import type { ConsoleEvent } from '../../src-main/api/events.ts';
import { request } from './http.ts';

/** Reads server-sent events through fetch, because `EventSource` cannot send the token. */
export async function* consoleEvents(signal: AbortSignal): AsyncGenerator<ConsoleEvent> {
  const response = await request('events', { signal });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop()!;
    for (const line of lines) {
      if (line.startsWith('data:')) yield JSON.parse(line.slice('data:'.length)) as ConsoleEvent;
    }
  }
}
