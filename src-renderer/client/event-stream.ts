import { on } from 'svelte/events';
import type { ConsoleEvent } from '../../src-main/api/events.ts';
import { access } from './access.svelte.ts';
import { isPhone } from './device.ts';
import { pause, request } from './http.ts';

const RETRY_MS = 1000;
/** Three of the console's heartbeats. */
const SILENCE_MS = 15_000;

export type News = ConsoleEvent | { type: 'offline' };

/** Reads server-sent events through fetch, because `EventSource` cannot send the token. */
async function* consoleEvents(signal: AbortSignal): AsyncGenerator<ConsoleEvent> {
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

async function listen(tell: (news: News) => void, signal: AbortSignal): Promise<void> {
  while (true) {
    try {
      for await (const event of consoleEvents(signal)) if (!signal.aborted) tell(event);
    } catch {
      // However the stream ends, the remedy is to connect again.
    }
    if (signal.aborted) return;
    tell({ type: 'offline' });
    await pause(RETRY_MS);
  }
}

/** Follows the console's events, reconnecting for ever. Returns the way to stop. */
export const followEvents = (hear: (news: News) => void): (() => void) =>
  isPhone ? followWhileVisible(hear) : followWithOtherTabs(hear);

/**
 * A phone has no locks on plain HTTP, and freezes the tabs that it hides. So only the tab on the
 * screen holds a stream, and it starts afresh whenever it comes back.
 */
function followWhileVisible(hear: (news: News) => void): () => void {
  let stream: AbortController | undefined;
  let silence: ReturnType<typeof setTimeout> | undefined;

  function hangUp(): void {
    stream?.abort();
    clearTimeout(silence);
  }

  function expectNews(): void {
    clearTimeout(silence);
    silence = setTimeout(() => {
      hear({ type: 'offline' });
      begin();
    }, SILENCE_MS);
  }

  function begin(): void {
    hangUp();
    if (document.hidden) return;
    stream = new AbortController();
    expectNews();
    void listen((news) => {
      expectNews();
      hear(news);
    }, stream.signal);
  }

  const unlisten = on(document, 'visibilitychange', begin);
  begin();
  return () => {
    unlisten();
    hangUp();
  };
}

/**
 * A browser opens only six connections to a host, so a stream for each tab would leave none for
 * Stop. One tab holds the stream, under a lock, and passes it on to the rest. A new tab takes it
 * over, which brings it a snapshot. So does a tab that hears nothing, since the fault may be the
 * holder's.
 */
function followWithOtherTabs(hear: (news: News) => void): () => void {
  const name = `evolife.events.${access.token}`;
  const otherTabs = new BroadcastChannel(name);
  let claim: AbortController | undefined;
  let silence: ReturnType<typeof setTimeout> | undefined;

  function receive(news: News): void {
    expectNews();
    hear(news);
  }

  function share(news: News): void {
    otherTabs.postMessage(news);
    receive(news);
  }

  function expectNews(): void {
    clearTimeout(silence);
    silence = setTimeout(() => {
      receive({ type: 'offline' });
      hold('now');
    }, SILENCE_MS);
  }

  function hold(when: 'now' | 'in turn'): void {
    claim?.abort();
    const { signal } = (claim = new AbortController());
    navigator.locks
      .request(name, when === 'now' ? { steal: true } : { signal }, () => listen(share, signal))
      .catch((error: unknown) => {
        const wasTaken = (error as Error).name === 'AbortError' && !signal.aborted;
        if (wasTaken) hold('in turn');
      });
  }

  otherTabs.onmessage = ({ data }: MessageEvent<News>) => receive(data);
  expectNews();
  hold('now');
  return () => {
    claim?.abort();
    clearTimeout(silence);
    otherTabs.close();
  };
}
