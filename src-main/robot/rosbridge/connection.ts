import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Ros, Service, Topic, type RosbridgeMessage } from 'roslib';
import { WebSocket } from 'ws';
import type { z } from 'zod';
import { messageOf } from '../../api/errors.ts';
import { onBeat } from '../beat.ts';
import { RobotFault } from '../robot.ts';
import { MAX_FRAME_BYTES, SocketTransport } from './transport.ts';

/** All in milliseconds of wall time. */
const HANDSHAKE_LIMIT = 4000;
const PING_EVERY = 200;
const LOST_AFTER = 6000;
const REPLY_LIMIT = 10_000;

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
  #error: Error | null = null;
  readonly #publishers = new Map<string, Topic>();
  /** When the newest ping that has been answered was sent. */
  #provenAt = performance.now();
  /** Whether part of a long message came in since the last ping. Its pong waits behind that. */
  isReceiving = false;

  static async open(url: string, signal: AbortSignal): Promise<Connection> {
    const connection = new Connection(url, signal);
    try {
      await Promise.all([
        once(connection.#socket, 'open', { signal: connection.lost }),
        connection.#ros.connect(url),
      ]);
    } catch (cause) {
      throw new RobotFault(`Nothing answers at ${url}. Is rosbridge running there?`, {
        cause: connection.#error ?? cause,
      });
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

    const endWatch = this.#keepWatch(socket);

    const close = (): void => this.close();
    signal.addEventListener('abort', close);
    socket.on('error', (error) => {
      this.#error = error;
      close();
    });
    socket.on('close', () => {
      endWatch();
      signal.removeEventListener('abort', close);
      close();
    });
  }

  get lost(): AbortSignal {
    return this.#life.signal;
  }

  /**
   * Seconds since we sent something that is known to have got through. That is the round trip and a
   * little, on a link that works; a slow link keeps it high, and a frozen one lets it grow.
   */
  get lag(): number {
    return this.#isOpen ? (performance.now() - this.#provenAt) / 1000 : Infinity;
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
      if (message.success && !this.lost.aborted) listener(message.data);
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

  /** Sends an operation that roslib reads too little of, and passes on every reply with its id. */
  converse(message: RosbridgeMessage & { id: string }, onReply?: (reply: unknown) => void): void {
    if (onReply) this.#ros.on(message.id, onReply);
    if (this.#isOpen) this.#ros.callOnConnection(message);
  }

  /** It is lost from this moment, though the socket takes a turn or two to close. */
  close(): void {
    this.#socket.terminate();
    this.#life.abort(new RobotFault('The link to the robot was lost.'));
  }

  #keepWatch(socket: WebSocket): () => void {
    let wire: Socket | undefined;
    let bytesRead = 0;
    let hasWholeMessage = false;
    // Counted in pings and not by the clock, so that a console that was itself held up blames nobody.
    let unanswered = 0;
    socket.on('upgrade', (response) => (wire = response.socket));
    socket.on('open', () => (this.#provenAt = performance.now()));
    socket.on('message', () => (hasWholeMessage = true));
    socket.on('pong', (echo) => {
      unanswered = 0;
      hasWholeMessage = true;
      this.#provenAt = Math.max(this.#provenAt, Number(echo.toString()) || 0);
    });
    return onBeat(PING_EVERY, () => {
      this.isReceiving = (wire?.bytesRead ?? 0) > bytesRead && !hasWholeMessage;
      bytesRead = wire?.bytesRead ?? 0;
      hasWholeMessage = false;
      if (!this.isReceiving && ++unanswered * PING_EVERY > LOST_AFTER) socket.terminate();
      else if (this.#isOpen) socket.ping(String(performance.now()));
    });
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
