import type { ConsoleEvent, LiveState, Telemetry, Topic } from '../../src-main/api/events.ts';
import type { Door, Floor, HelpRequest, Robot, Task } from '../../src-main/api/records.ts';
import { consoleEvents } from './event-stream.ts';
import { pause } from './http.ts';

const RETRY_MS = 1000;

/** What the console last said. It is kept while the connection is down, so the screen stays. */
class Live implements LiveState {
  robots = $state.raw<Robot[]>([]);
  tasks = $state.raw<Task[]>([]);
  help = $state.raw<HelpRequest[]>([]);
  floors = $state.raw<Floor[]>([]);
  doors = $state.raw<Door[]>([]);
  telemetry = $state.raw<Record<string, Telemetry>>({});

  offline = $state(false);
  /** Counts connections. After each, anything may have changed. */
  snapshots = $state(0);
  /** The number of the event that last changed each topic. */
  changes = $state<Partial<Record<Topic, number>>>({});

  robot(id: string | null): Robot | undefined {
    return this.robots.find((robot) => robot.id === id);
  }

  /** A robot's link, which cannot be vouched for while the console itself is out of reach. */
  linkOf(robot: Robot): Robot['link'] | 'unknown' {
    return this.offline ? 'unknown' : robot.link;
  }

  /** Follows the console's events, reconnecting for ever. Returns the way to stop. */
  follow(): () => void {
    const following = new AbortController();
    void this.#listen(following.signal);
    return () => following.abort();
  }

  async #listen(signal: AbortSignal): Promise<void> {
    while (true) {
      try {
        for await (const event of consoleEvents(signal)) this.#apply(event);
      } catch {
        // However the stream ends, the remedy is to connect again.
      }
      if (signal.aborted) return;
      this.offline = true;
      await pause(RETRY_MS);
    }
  }

  #apply(event: ConsoleEvent): void {
    switch (event.type) {
      case 'snapshot':
        Object.assign(this, event.state);
        this.telemetry = {};
        this.offline = false;
        this.snapshots++;
        break;
      case 'changed':
        Object.assign(this, event.state);
        for (const topic of event.topics) this.changes[topic] = event.number;
        break;
      case 'telemetry':
        this.telemetry = {
          ...this.telemetry,
          ...Object.fromEntries(event.robots.map((robot) => [robot.robotId, robot])),
        };
    }
  }
}

export const live = new Live();
