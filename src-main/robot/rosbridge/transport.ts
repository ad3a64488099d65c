import { decode } from 'cbor-x';
import { AbstractTransport, type RosbridgeMessage } from 'roslib';
import { WebSocket } from 'ws';
import { Fragments } from './fragments.ts';

export const MAX_FRAME_BYTES = 128 * 1024 * 1024;

/** roslib over `ws`, which unlike the global WebSocket can ping, time out and be cut off at once. */
export class SocketTransport extends AbstractTransport {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    super();
    this.#socket = socket;
    const fragments = new Fragments();
    socket.on('open', () => this.emit('open', undefined));
    socket.on('close', () => this.emit('close', undefined));
    socket.on('message', (data: Buffer, isBinary) => {
      try {
        const message = (isBinary ? decode(data) : JSON.parse(data.toString())) as { op?: unknown };
        const whole = message.op === 'fragment' ? fragments.add(message) : message;
        if (whole !== null) this.handleRawMessage(whole);
      } catch (error) {
        this.emit('error', error);
      }
    });
  }

  send(message: RosbridgeMessage): void {
    // ROS 2's bridge cuts up whatever is over 10 MB, which destroys CBOR. roslib cannot say this.
    const whole = message.op === 'subscribe' && { fragment_size: MAX_FRAME_BYTES };
    this.#socket.send(JSON.stringify({ ...message, ...whole }));
  }

  close(): void {
    this.#socket.terminate();
  }

  isConnecting(): boolean {
    return this.#socket.readyState === WebSocket.CONNECTING;
  }

  isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  isClosing(): boolean {
    return this.#socket.readyState === WebSocket.CLOSING;
  }

  isClosed(): boolean {
    return this.#socket.readyState === WebSocket.CLOSED;
  }
}
