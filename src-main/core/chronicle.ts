import { messageOf } from '../api/errors.ts';
import type { MethodName } from '../api/methods.ts';
import { log } from '../log/log.ts';
import type { Assembly } from './assembly.ts';

// What the core tells the log: what people did, and what became of the robots and their tasks.

/** The calls that bear on motion, on access, or on what cannot be undone. Edits have the journal. */
const ACTS = new Set<MethodName>([
  'robots.add',
  'robots.update',
  'robots.remove',
  'robots.stop',
  'robots.release',
  'robots.setPose',
  'drive.take',
  'drive.release',
  'tasks.create',
  'tasks.pause',
  'tasks.resume',
  'tasks.cancel',
  'tasks.eraseViews',
  'agent.start',
  'help.answer',
  'doors.open',
  'zones.create',
  'zones.remove',
  'alignments.accept',
  'alignments.rollBack',
  'photos.erase',
  'phones.turnOn',
  'phones.turnOff',
  'phones.invite',
  'phones.revoke',
  'settings.save',
  'escalation.save',
  'storage.save',
  'backups.restore',
  'backups.remove',
]);

/** Only these fields, so that a new one that holds a secret is left out. The words are in the memory. */
const TOLD = ['id', 'robotId', 'placeId', 'name', 'url', 'author', 'point', 'opened', 'x', 'y'];

/** Logs a call once it has been done or refused, so that Stop never waits for the log. */
export async function chronicled<T>(
  method: MethodName,
  input: object,
  act: () => T | Promise<T>,
): Promise<T> {
  if (!ACTS.has(method)) return act();
  const fields = Object.fromEntries(Object.entries(input).filter(([key]) => TOLD.includes(key)));
  try {
    const result = await act();
    log.event(method, fields);
    return result;
  } catch (error) {
    log.event(method, { ...fields, refused: messageOf(error) });
    throw error;
  }
}

/** Logs each robot and task whose state is not what it was when last looked at. */
export class Chronicle {
  readonly #assembly: () => Assembly;
  readonly #robots = new Map<string, string>();
  #tasks = new Map<string, string>();
  readonly #due = new Set<string>();

  constructor(assembly: () => Assembly) {
    this.#assembly = assembly;
  }

  /** Looks once the transaction is over, so that a change which was rolled back is never told. */
  note(topic: string): void {
    if (!log.isOpen || (topic !== 'robots' && topic !== 'tasks') || this.#due.has(topic)) return;
    this.#due.add(topic);
    queueMicrotask(() => {
      this.#due.delete(topic);
      try {
        if (topic === 'robots') this.#lookAtRobots();
        else this.#lookAtTasks();
      } catch {
        // The memory is closed or damaged, which whoever uses it next will say.
      }
    });
  }

  #lookAtRobots(): void {
    for (const member of this.#assembly().fleet.all()) {
      const { id, name, link, stopped, stopping, problem, floor, pose } = member.describe();
      const state = { link, stopped, stopping, problem, floor };
      if (this.#robots.get(id) === JSON.stringify(state)) continue;
      this.#robots.set(id, JSON.stringify(state));
      log.event('robot', { id, name, ...state, pose });
    }
  }

  #lookAtTasks(): void {
    const { tasks } = this.#assembly().memory;
    const before = this.#tasks;
    this.#tasks = new Map(tasks.statuses().map(({ id, status }) => [id, status]));
    for (const id of new Set([...before.keys(), ...this.#tasks.keys()])) {
      if (before.get(id) === this.#tasks.get(id)) continue;
      const { robotId, status, reason } = tasks.get(id);
      log.event('task', { id, robotId, status, reason });
    }
  }
}
