import type { Alignment } from '../../src-main/api/curation.ts';
import type { LiveState, Telemetry, Topic } from '../../src-main/api/events.ts';
import type { Door, Floor, HelpRequest, Robot, Task, Zone } from '../../src-main/api/records.ts';
import { secondsSince } from './clock.ts';
import { followEvents, type News } from './event-stream.ts';

/** What the console last said. It is kept while the connection is down, so the screen stays. */
class Live implements LiveState {
  robots = $state.raw<Robot[]>([]);
  tasks = $state.raw<Task[]>([]);
  help = $state.raw<HelpRequest[]>([]);
  floors = $state.raw<Floor[]>([]);
  doors = $state.raw<Door[]>([]);
  zones = $state.raw<Zone[]>([]);
  alignments = $state.raw<Alignment[]>([]);
  telemetry = $state.raw<Record<string, Telemetry>>({});

  /** When telemetry last came. */
  #heardAt = $state(0);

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

  /** Seconds since a robot confirmed its pose, or null if it never has. */
  poseAge(robot: Robot): number | null {
    const reported = this.telemetry[robot.id]?.poseAge ?? null;
    if (reported === null) return robot.poseAt === null ? null : secondsSince(robot.poseAt);
    // A robot that stands still causes no events, so only a doubtful link counts on from the last.
    return this.linkOf(robot) === 'online' ? reported : reported + secondsSince(this.#heardAt);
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
        this.#heardAt = Date.now();
        this.telemetry = {
          ...this.telemetry,
          ...Object.fromEntries(event.robots.map((robot) => [robot.robotId, robot])),
        };
    }
  }
}

export const live = new Live();
