import { messageOf } from '../../../src-main/api/errors.ts';
import type { Dialect } from './dialect.ts';
import { encode, errorStatus, type Encoding, type Frame, type Message } from './encoding.ts';
import type { Outbox } from './outbox.ts';

/** A subscriber with more bytes than this unread misses messages until it has caught up. */
const BACKLOG_LIMIT = { bulk: 2 ** 20, stream: 16 * 2 ** 20, latched: Infinity };

export type RequestId = string | number | undefined;

export interface Subscription {
  throttleMs: number;
  encoding: Encoding;
}

export interface TopicSpec {
  name: string;
  type: string;
  /** `stream` by default. A latched topic is never throttled or dropped. */
  delivery?: keyof typeof BACKLOG_LIMIT;
  /** What the robot has to say now. It is asked only when a subscriber is due a message. */
  read?: () => Message | Message[] | Promise<Message>;
  /** Takes what a client publishes, and throws to refuse it. */
  receive?: (message: Message) => void;
}

export interface Timing {
  /** Simulated time, in whole milliseconds. */
  now(): number;
  /** The clock waits for slow subscribers, so nothing need be dropped. */
  lossless: boolean;
}

interface Subscriber {
  subscriptions: Map<RequestId, Subscription>;
  sentAt: number;
}

type Frames = (encoding: Encoding) => (Frame | Promise<Frame>)[];

/** As in rosbridge, a socket gets one copy of a message however many subscriptions it holds. */
export class Topic {
  readonly spec: TopicSpec;
  readonly advertisers = new Set<Outbox>();
  readonly #timing: Timing;
  readonly #dialect: Dialect;
  readonly #subscribers = new Map<Outbox, Subscriber>();
  #reading?: { stamp: number; frames: Frames };
  #seq = 0;

  constructor(spec: TopicSpec, timing: Timing, dialect: Dialect) {
    this.spec = spec;
    this.#timing = timing;
    this.#dialect = dialect;
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.size > 0;
  }

  subscriptionsOf(outbox: Outbox): ReadonlyMap<RequestId, Subscription> | undefined {
    return this.#subscribers.get(outbox)?.subscriptions;
  }

  subscribe(outbox: Outbox, id: RequestId, subscription: Subscription): void {
    const subscriber: Subscriber = this.#subscribers.get(outbox) ?? {
      subscriptions: new Map(),
      sentAt: -Infinity,
    };
    subscriber.subscriptions.set(id, subscription);
    this.#subscribers.set(outbox, subscriber);
    if (this.spec.read) this.#send(outbox, subscriber, this.#present());
  }

  /** Without an id, ends all of the socket's subscriptions. */
  unsubscribe(outbox: Outbox, id?: RequestId): void {
    const subscriptions = this.#subscribers.get(outbox)?.subscriptions;
    subscriptions?.delete(id);
    if (id === undefined || subscriptions?.size === 0) this.#subscribers.delete(outbox);
  }

  /** Sends a fresh reading to whoever is due one. */
  publish(): void {
    this.#reading = undefined;
    this.#broadcast(() => this.#present());
  }

  /** Sends a message of the robot's that later subscribers will not get. */
  announce(message: Message): void {
    this.relay(this.#translated(message));
  }

  /** Passes on a client's message. */
  relay(message: Message): void {
    const frames = this.#framesOf([message]);
    this.#broadcast(() => frames);
  }

  #broadcast(frames: () => Frames): void {
    for (const [outbox, subscriber] of this.#subscribers) {
      if (this.#isDue(outbox, subscriber)) this.#send(outbox, subscriber, frames());
    }
  }

  #isDue(outbox: Outbox, { subscriptions, sentAt }: Subscriber): boolean {
    const { delivery = 'stream' } = this.spec;
    if (delivery === 'latched') return true;
    const now = this.#timing.now();
    if (!this.#timing.lossless && outbox.backlogBefore(now) > BACKLOG_LIMIT[delivery]) return false;
    return subscriptions.values().some(({ throttleMs }) => now - sentAt >= throttleMs);
  }

  #send(outbox: Outbox, subscriber: Subscriber, frames: Frames): void {
    const wantsCbor = subscriber.subscriptions.values().some(({ encoding }) => encoding === 'cbor');
    if (wantsCbor && !this.#dialect.hasCbor(this.spec.type)) return;
    subscriber.sentAt = this.#timing.now();
    for (const frame of frames(wantsCbor ? 'cbor' : 'json')) outbox.send(frame);
  }

  #present(): Frames {
    const stamp = this.#timing.now();
    if (this.#reading?.stamp !== stamp) {
      const messages = [this.spec.read?.() ?? []]
        .flat()
        .map((message) =>
          message instanceof Promise
            ? message.then((made) => this.#translated(made))
            : this.#translated(message),
        );
      this.#reading = { stamp, frames: this.#framesOf(messages) };
    }
    return this.#reading.frames;
  }

  #translated(message: Message): Message {
    return this.#dialect.translate(message, ++this.#seq);
  }

  /** Encodes the messages at most once in each encoding, however many sockets want them. */
  #framesOf(messages: (Message | Promise<Message>)[]): Frames {
    const topic = this.spec.name;
    const encoded: Partial<Record<Encoding, ReturnType<Frames>>> = {};
    const failure = (error: unknown) => errorStatus(`${topic} failed: ${messageOf(error)}`);
    return (encoding) => {
      const frameOf = (msg: Message) => encode({ op: 'publish', topic, msg }, encoding);
      return (encoded[encoding] ??= messages.map((message) =>
        message instanceof Promise ? message.then(frameOf, failure) : frameOf(message),
      ));
    };
  }
}
