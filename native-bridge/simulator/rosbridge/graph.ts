import type { z } from 'zod';
import { Refusal } from '../../../src-main/api/errors.ts';
import { shortType, type Dialect } from './dialect.ts';
import type { Message } from './encoding.ts';
import type { Outbox } from './outbox.ts';
import { Topic, type RequestId, type Timing, type TopicSpec } from './topic.ts';

/** A service's or a goal's fields, by name or in order. */
export type Arguments = Message | unknown[];

/** Whoever sent a goal. */
export interface GoalClient {
  id: RequestId;
  feedback(values: Message): void;
  finish(status: number, values: Message): void;
}

export interface Action {
  type: string;
  /** Throws to reject the goal. */
  start(goal: Arguments, client: GoalClient): void;
  cancel(id: RequestId): void;
}

/** Reads a client's input, or refuses it with the first field at fault. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { success, data, error } = schema.safeParse(input);
  if (success) return data;
  const { path, message } = error.issues[0]!;
  throw new Refusal('invalid_input', path.length > 0 ? `${path.join('.')}: ${message}` : message);
}

export function parseArguments<Schema extends z.ZodObject>(
  schema: Schema,
  input: Arguments,
): z.output<Schema> {
  if (!Array.isArray(input)) return parse(schema, input);
  const names = Object.keys(schema.shape);
  return parse(schema, Object.fromEntries(input.map((value, i) => [names[i] ?? i, value])));
}

/** Refuses a type that is not the actual one, in either spelling: `pkg/Type` or `pkg/msg/Type`. */
export function checkType(name: string, actual: string, claimed: string | undefined): void {
  if (claimed && shortType(claimed) !== shortType(actual)) {
    throw new Refusal('conflict', `${name} has the type ${actual}, not ${claimed}.`);
  }
}

const isRobots = ({ spec }: Topic): boolean => Boolean(spec.read ?? spec.receive);

/** Everything that clients can reach by name, and the clients themselves. */
export class Graph {
  readonly topics = new Map<string, Topic>();
  readonly services = new Map<string, (request: Arguments) => Message | Promise<Message>>();
  readonly actions = new Map<string, Action>();
  readonly clients = new Set<Outbox>();
  readonly dialect: Dialect;
  readonly #timing: Timing;

  constructor(dialect: Dialect, timing: Timing) {
    this.dialect = dialect;
    this.#timing = timing;
  }

  addTopic(spec: TopicSpec): Topic {
    const topic = new Topic(
      { ...spec, type: this.dialect.spell(spec.type) },
      this.#timing,
      this.dialect,
    );
    this.topics.set(spec.name, topic);
    return topic;
  }

  addService<Schema extends z.ZodObject>(
    name: string,
    request: Schema,
    answer: (request: z.output<Schema>) => Message | Promise<Message>,
  ): void {
    this.services.set(name, (input) => {
      const translated = (response: Message) => this.dialect.translate(response, 0);
      const response = answer(parseArguments(request, input));
      return response instanceof Promise ? response.then(translated) : translated(response);
    });
  }

  /** The topic of that name. Given a type, a client may make a new one, to talk to other clients. */
  topic(name: string, type?: string): Topic {
    if (type && type !== this.dialect.spell(type)) {
      throw new Refusal('invalid_input', `This version of ROS has no type ${type}.`);
    }
    const topic = this.topics.get(name) ?? (type ? this.addTopic({ name, type }) : undefined);
    if (!topic) throw new Refusal('not_found', `Topic ${name} does not exist.`);
    checkType(name, topic.spec.type, type);
    return topic;
  }

  /** The robot's topics, and those that a client has advertised. */
  advertised(): TopicSpec[] {
    return [...this.topics.values()]
      .filter((topic) => isRobots(topic) || topic.advertisers.size > 0)
      .map(({ spec }) => spec);
  }

  /** Forgets a topic that a client made, once no client uses it. */
  release(topic: Topic): void {
    if (isRobots(topic) || topic.hasSubscribers || topic.advertisers.size > 0) return;
    this.topics.delete(topic.spec.name);
  }

  /** Waits for every message so far to be made and, if none may be lost, written. */
  async settle(): Promise<void> {
    for (const outbox of this.clients) {
      await (this.#timing.lossless ? outbox.written() : outbox.made());
    }
  }
}
