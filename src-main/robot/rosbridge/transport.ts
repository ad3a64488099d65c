import { decode } from 'cbor-x';
import { AbstractTransport, type RosbridgeMessage } from 'roslib';
import { WebSocket } from 'ws';

/** roslib over `ws`, which unlike the global WebSocket can ping, time out and be cut off at once. */
export class SocketTransport extends AbstractTransport {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    super();
    this.#socket = socket;
    socket.on('open', () => this.emit('open', undefined));
    socket.on('close', () => this.emit('close', undefined));
    socket.on('message', (data: Buffer, isBinary) => {
      try {
        this.handleRawMessage(isBinary ? decode(data) : data.toString());
      } catch (error) {
        this.emit('error', error);
      }
    });
  }

  send(message: RosbridgeMessage): void {
    this.#socket.send(JSON.stringify(message));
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
