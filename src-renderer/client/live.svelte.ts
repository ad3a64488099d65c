import type { LiveState, Telemetry, Topic } from '../../src-main/api/events.ts';
import type { Door, Floor, HelpRequest, Robot, Task } from '../../src-main/api/records.ts';
import { followEvents, type News } from './event-stream.ts';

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
  /** Counts the changes to each topic. */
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
    return followEvents((news) => this.#apply(news));
  }

  #apply(event: News): void {
    switch (event.type) {
      case 'offline':
        this.offline = true;
        break;
      case 'snapshot':
        Object.assign(this, event.state);
        this.telemetry = {};
        this.offline = false;
        this.snapshots++;
        break;
      case 'changed':
        Object.assign(this, event.state);
        for (const topic of event.topics) this.changes[topic] = (this.changes[topic] ?? 0) + 1;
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
