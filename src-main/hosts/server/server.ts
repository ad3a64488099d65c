import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Core } from '../../core/core.ts';
import { hasCode } from '../error-code.ts';
import { DEFAULT_PORT, LOOPBACK, type Address } from './address.ts';
import { phoneRoutes } from './phone-routes.ts';
import { routes } from './routes.ts';

/** So that the network cannot use up the sockets that the robots and the desk need. */
const PHONE_CONNECTIONS = 256;
/**
 * A console that wakes from a stall closes its idle sockets before it reads them, and with them any
 * Stop that came meanwhile. At Node's 5 s a busy machine is enough for that.
 */
const IDLE_SOCKET_MS = 10 * 60_000;

function responder(app: Hono): RequestListener {
  const respond = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return (request, response) => void respond(request, response);
}

async function listen(server: Server, host: string, port: number) {
  server.keepAliveTimeout = IDLE_SOCKET_MS;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const why = hasCode(cause, 'EADDRINUSE') ? 'it is in use' : messageOf(cause);
    throw new Refusal('unavailable', `Cannot listen on port ${port}: ${why}.`, { cause });
  }
  // Not `closeAllConnections`, which misses a socket that is still in its TLS handshake.
  const sockets = new Set<{ destroy(): void }>();
  server.on('connection', (socket) =>
    sockets.add(socket.on('close', () => sockets.delete(socket))),
  );
  return {
    port: (server.address() as AddressInfo).port,
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

export async function startServer(
  core: Core,
  { port, token }: { port?: number; token: string },
): Promise<{ address: Address; close: () => Promise<void> }> {
  const server = createServer(responder(routes(core, token)));
  // With no port given, prefers the usual one, so that an open tab finds a restarted console.
  const listener = await listen(server, LOOPBACK, port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (port === undefined) return listen(server, LOOPBACK, 0);
    throw error;
  });
  await core.phones.serveWith((network, credentials) => {
    const respond = responder(phoneRoutes(core, network));
    const forPhones = credentials ? createTlsServer(credentials, respond) : createServer(respond);
    forPhones.maxConnections = PHONE_CONNECTIONS;
    return listen(forPhones, network.address, network.port);
  });
  return {
    address: { port: listener.port, token },
    async close() {
      await Promise.all([listener.close(), core.phones.close()]);
    },
  };
}
