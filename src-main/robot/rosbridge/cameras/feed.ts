import { clamp } from '../../../geometry/pose.ts';
import type { Connection, Source } from '../connection.ts';
import type { Stamped } from '../messages/fields.ts';
import { within } from '../patience.ts';

const THROTTLE_MS = { least: 100, most: 5000 };
/** What a camera's topic may take of a link that has not been measured: modest Wi-Fi. */
const BYTES_A_MILLISECOND = 2000;
/** The longest that a busy or frozen link excuses a topic's silence. */
const EXCUSED_MS = 20_000;

/** A camera's topic, which may fall silent and come back. It is read only while somebody asks. */
export class Feed<T extends Stamped> {
  readonly topic: string;
  /** Set when it has let somebody wait in vain, until it is heard again. */
  isSilent = false;
  /** A guess at a message's size, for pacing it until one has been timed. */
  bytes = 0;
  readonly #connection: Connection;
  readonly #source: Source<T>;
  readonly #isLockstep: boolean;
  /** How long its last message took to come. */
  #transitMs: number | null = null;

  constructor(connection: Connection, source: Source<T>, isLockstep: boolean) {
    this.#isLockstep = isLockstep;
    this.topic = source.topic;
    this.#connection = connection;
    this.#source = source;
  }

  get #throttle(): number {
    // There the link holds nothing up, and its speed must not change what a robot sees.
    if (this.#isLockstep) return THROTTLE_MS.least;
    const pace = this.#transitMs === null ? this.bytes / BYTES_A_MILLISECOND : 2 * this.#transitMs;
    return Math.round(clamp(pace, THROTTLE_MS.least, THROTTLE_MS.most));
  }

  /**
   * The bridge sends at the camera's pace whatever the link can take, and all else on the socket
   * waits behind that. So it is asked for its newest message alone, and no faster than they arrive.
   */
  subscribe(listener: (message: T) => void, everyMs = 0): () => void {
    return this.#connection.subscribe(this.#source, listener, Math.max(everyMs, this.#throttle));
  }

  /** The first message that `accept` takes or, when patience runs out, the last that came. */
  async next(patienceMs: number, accept: (message: T) => boolean): Promise<T | null> {
    const connection = this.#connection;
    const [began, throttle] = [performance.now(), this.#throttle];
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const heard: { last: T | null } = { last: null };
    const unsubscribe = this.subscribe((message) => {
      if (!heard.last) this.#transitMs = performance.now() - began;
      heard.last = message;
      if (accept(message)) resolve(message);
    });
    const onLost = (): void => reject(connection.lost.reason);
    const isLinkToBlame = (): boolean =>
      (connection.isReceiving || connection.lag > 1) && performance.now() < began + EXCUSED_MS;
    connection.lost.addEventListener('abort', onLost);
    try {
      connection.lost.throwIfAborted();
      const message = await within(patienceMs, promise, isLinkToBlame);
      if (message) return message;
      if (heard.last) return (await within(throttle, promise, isLinkToBlame)) ?? heard.last;
      this.awaitReturn();
      return null;
    } finally {
      connection.lost.removeEventListener('abort', onLost);
      unsubscribe();
    }
  }

  /** A subscription to a silent topic costs nothing, and wakes a driver that waits for one. */
  awaitReturn(): void {
    if (this.isSilent) return;
    this.isSilent = true;
    const unsubscribe = this.subscribe(() => {
      this.isSilent = false;
      unsubscribe();
    }, THROTTLE_MS.most);
  }
}
