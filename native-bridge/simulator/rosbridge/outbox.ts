import type { WebSocket } from 'ws';
import type { Frame } from './encoding.ts';

/** A client that leaves this much unread is cut off. It is more than the largest map in JSON. */
const MAX_UNREAD_BYTES = 256 * 2 ** 20;

/** Writes a socket's frames in the order given, even where one is still being made. */
export class Outbox {
  readonly #socket: WebSocket;
  #waiting = 0;
  #made = Promise.resolve();
  #written = Promise.resolve();
  #backlog = { stamp: NaN, bytes: 0 };

  constructor(socket: WebSocket) {
    this.#socket = socket;
  }

  send(frame: Frame | Promise<Frame>): void {
    if (this.#waiting === 0 && !(frame instanceof Promise)) {
      this.#write(frame);
      return;
    }
    this.#waiting++;
    this.#made = this.#made.then(async () => {
      this.#write(await frame);
      this.#waiting--;
    });
  }

  /** Bytes left unread from before a stamp, so that one stamp's pictures go or stay together. */
  backlogBefore(stamp: number): number {
    if (stamp !== this.#backlog.stamp) {
      this.#backlog = { stamp, bytes: this.#socket.bufferedAmount };
    }
    return this.#backlog.bytes;
  }

  /** Settles once every frame so far has been made. */
  made(): Promise<void> {
    return this.#made;
  }

  /** Settles once every frame so far has been written, or the socket has closed. */
  written(): Promise<void> {
    return this.#made.then(() => this.#written);
  }

  #write({ data, binary }: Frame): void {
    if (this.#socket.bufferedAmount > MAX_UNREAD_BYTES) this.#socket.terminate();
    this.#written = new Promise((resolve) => this.#socket.send(data, { binary }, () => resolve()));
  }
}
