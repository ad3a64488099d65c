import { once } from 'node:events';
import { Ros, Service, Topic } from 'roslib';
import { WebSocket } from 'ws';
import type { z } from 'zod';
import { messageOf } from '../../api/errors.ts';
import { RobotFault } from '../robot.ts';
import { SocketTransport } from './transport.ts';

/** All in milliseconds of wall time. */
const HANDSHAKE_LIMIT = 4000;
const PING_EVERY = 400;
const STALE_AFTER = 1500;
const LOST_AFTER = 6000;
const REPLY_LIMIT = 10_000;

const MAX_FRAME_BYTES = 128 * 1024 * 1024;

/** A topic, how to read it, and whether it can come as CBOR: fixed-size arrays cannot. */
export interface Source<T> {
  topic: string;
  type: string;
  schema: z.ZodType<T>;
  binary: boolean;
}

/** One socket to rosbridge. It never reconnects and never queues: once lost, it refuses everything. */
export class Connection {
  readonly #socket: WebSocket;
  readonly #ros: Ros;
  readonly #life = new AbortController();
  readonly #publishers = new Map<string, Topic>();
  #answeredAt = performance.now();

  static async open(url: string, signal: AbortSignal): Promise<Connection> {
    const connection = new Connection(url, signal);
    try {
      await Promise.all([
        once(connection.#socket, 'open', { signal: connection.lost }),
        connection.#ros.connect(url),
      ]);
    } catch (cause) {
      throw new RobotFault(`Nothing answers at ${url}. Is rosbridge running there?`, { cause });
    }
    return connection;
  }

  private constructor(url: string, signal: AbortSignal) {
    const socket = new WebSocket(url, {
      handshakeTimeout: HANDSHAKE_LIMIT,
      maxPayload: MAX_FRAME_BYTES,
      perMessageDeflate: false,
    });
    this.#socket = socket;
    const transport = new SocketTransport(socket);
    this.#ros = new Ros({ transportFactory: () => Promise.resolve(transport) });

    // Counted in pings and not by the clock, so that a console that was itself held up blames nobody.
    let unanswered = 0;
    const heartbeat = setInterval(() => {
      if (++unanswered * PING_EVERY > LOST_AFTER) socket.terminate();
      else if (socket.readyState === WebSocket.OPEN) socket.ping();
    }, PING_EVERY);
    socket.on('pong', () => {
      unanswered = 0;
      this.#answeredAt = performance.now();
    });

    const close = (): void => socket.terminate();
    signal.addEventListener('abort', close);
    socket.on('error', close);
    socket.on('close', () => {
      clearInterval(heartbeat);
      signal.removeEventListener('abort', close);
      this.#life.abort(new RobotFault('The link to the robot was lost.'));
    });
  }

  get lost(): AbortSignal {
    return this.#life.signal;
  }

  /** Whether round trips are getting through. A frozen server would run what we send much later. */
  get isFresh(): boolean {
    return this.#isOpen && performance.now() - this.#answeredAt < STALE_AFTER;
  }

  get #isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Messages that do not fit the source's schema are dropped. Returns the way to unsubscribe. */
  subscribe<T>(source: Source<T>, listener: (message: T) => void, everyMs = 0): () => void {
    const topic = new Topic({
      ros: this.#ros,
      name: source.topic,
      messageType: source.type,
      compression: source.binary ? 'cbor' : 'none',
      throttle_rate: everyMs,
      queue_length: everyMs > 0 ? 1 : 0,
      reconnect_on_close: false,
    });
    topic.subscribe((raw) => {
      const message = source.schema.safeParse(raw);
      if (message.success) listener(message.data);
    });
    return () => topic.unsubscribe();
  }

  /** The next message that `accept` takes. */
  async next<T>(source: Source<T>, accept: (message: T) => boolean = () => true): Promise<T> {
    const { promise, resolve } = Promise.withResolvers<T>();
    const unsubscribe = this.subscribe(source, (message) => {
      if (accept(message)) resolve(message);
    });
    try {
      return await this.inTime(promise, `No usable message came on ${source.topic}.`);
    } finally {
      unsubscribe();
    }
  }

  advertise(name: string, messageType: string): void {
    const topic = new Topic({ ros: this.#ros, name, messageType, reconnect_on_close: false });
    topic.advertise();
    this.#publishers.set(name, topic);
  }

  /** Dropped unless the socket is open, since roslib would keep it for later. */
  publish(name: string, message: unknown): void {
    if (this.#isOpen) this.#publishers.get(name)?.publish(message);
  }

  async call<T>(name: string, request: object, schema: z.ZodType<T>): Promise<T> {
    const reply = new Promise((resolve, reject) => {
      new Service({ ros: this.#ros, name, serviceType: '' }).callService(request, resolve, (why) =>
        reject(new RobotFault(`${name} failed: ${messageOf(why)}`)),
      );
    });
    const response = schema.safeParse(await this.inTime(reply, `${name} did not answer.`));
    if (!response.success) throw new RobotFault(`${name} gave an answer that cannot be read.`);
    return response.data;
  }

  /** Fails with `complaint` if the robot takes too long, and at once if the link is lost. */
  async inTime<T>(work: Promise<T>, complaint: string): Promise<T> {
    const { promise: failure, reject } = Promise.withResolvers<never>();
    const onLost = (): void => reject(this.lost.reason);
    const timer = setTimeout(() => reject(new RobotFault(complaint)), REPLY_LIMIT);
    if (this.lost.aborted) onLost();
    this.lost.addEventListener('abort', onLost);
    try {
      return await Promise.race([failure, work]);
    } finally {
      clearTimeout(timer);
      this.lost.removeEventListener('abort', onLost);
    }
  }
}
