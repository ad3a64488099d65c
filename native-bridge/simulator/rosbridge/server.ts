import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { messageOf, Refusal } from '../../../src-main/api/errors.ts';
import type { Graph } from './graph.ts';
import { Outbox } from './outbox.ts';
import { Session } from './session.ts';

const HOST = '127.0.0.1';
const MAX_FRAME_BYTES = 2 ** 20;
const LOOPBACK_NAME = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface RosbridgeServer {
  url: string;
  close(): Promise<void>;
}

/** rosbridge has no log-in, so a web page from elsewhere must not be able to drive the robot. */
const isLocal = (origin: string | undefined): boolean =>
  origin === undefined || LOOPBACK_NAME.test(URL.parse(origin)?.hostname ?? '');

/** Serves a graph over rosbridge v2, on loopback. */
export async function serveRosbridge(graph: Graph, port: number): Promise<RosbridgeServer> {
  const server = new WebSocketServer({
    host: HOST,
    port,
    maxPayload: MAX_FRAME_BYTES,
    verifyClient: ({ origin }, decide) => decide(isLocal(origin), 403),
  });
  server.on('connection', (socket) => {
    const session = new Session(graph, new Outbox(socket));
    socket.on('message', (data: Buffer) => session.receive(data.toString()));
    socket.on('close', () => session.end());
    // `ws` is already closing the socket with a code that names the fault.
    socket.on('error', () => session.end());
  });

  try {
    await once(server, 'listening');
  } catch (cause) {
    const reason =
      (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? 'it is already in use. Choose another with --port.'
        : messageOf(cause);
    throw new Refusal('unavailable', `Cannot listen on port ${port}: ${reason}`, { cause });
  }

  return {
    url: `ws://${HOST}:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        for (const socket of server.clients) socket.terminate();
        server.close(() => resolve());
      }),
  };
}
