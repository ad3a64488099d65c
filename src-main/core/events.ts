import type { ConsoleEvent, LiveState, Telemetry, Topic } from '../api/events.ts';

/** Changes this close together reach a client as one. A question does not wait for others. */
const GATHER_MS = 40;
/** Telemetry is sent this often even if nothing moves, so that a client can tell quiet from dead. */
const HEARTBEAT_MS = 5000;

type Change = Topic | 'telemetry';

export interface EventSources {
  state: { [Part in keyof LiveState]: () => LiveState[Part] };
  telemetry(): Telemetry[];
}

/** Tells clients what has changed. Each is owed a set of topics and never a queue of events. */
export class Broadcast {
  readonly #listeners = new Set<(change: Change) => void>();

  constructor(observer?: (change: Change) => void) {
    if (observer) this.#listeners.add(observer);
  }

  announce(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }

  async *events(sources: EventSources, signal: AbortSignal): AsyncGenerator<ConsoleEvent> {
    const read = (wanted: (part: string) => boolean): Partial<LiveState> =>
      Object.fromEntries(
        Object.entries(sources.state)
          .filter(([part]) => wanted(part))
          .map(([part, get]) => [part, get()]),
      );
    let owed = new Set<Change>();
    let due = Promise.withResolvers<undefined>();
    let gathering: NodeJS.Timeout | undefined;
    const wake = (): void => due.resolve(undefined);
    const listener = (change: Change): void => {
      if (owed.size === 0) gathering = setTimeout(wake, GATHER_MS);
      owed.add(change);
      if (change === 'help') wake();
    };
    listener('telemetry');
    const heartbeat = setInterval(() => listener('telemetry'), HEARTBEAT_MS).unref();
    this.#listeners.add(listener);
    signal.addEventListener('abort', wake);

    try {
      let number = 0;
      yield { type: 'snapshot', number, state: read(() => true) as LiveState };
      for (;;) {
        await due.promise;
        if (signal.aborted) return;
        clearTimeout(gathering);
        const changes = owed;
        [owed, due] = [new Set(), Promise.withResolvers()];
        const telemetry = changes.delete('telemetry') ? sources.telemetry() : null;
        if (changes.size > 0) {
          const state = read((part) => changes.has(part as Topic));
          yield { type: 'changed', number: ++number, topics: [...changes] as Topic[], state };
        }
        if (telemetry) yield { type: 'telemetry', robots: telemetry };
      }
    } finally {
      clearInterval(heartbeat);
      clearTimeout(gathering);
      this.#listeners.delete(listener);
      signal.removeEventListener('abort', wake);
    }
  }
}
