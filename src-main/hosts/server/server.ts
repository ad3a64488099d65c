import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Core } from '../../core/core.ts';
import { hasCode } from '../error-code.ts';
import { DEFAULT_PORT, LOOPBACK, type Address } from './address.ts';
import { routes } from './routes.ts';

/** With no port given, prefers the usual one, so that an open tab finds a restarted console. */
async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), 'listening');
  } catch (cause) {
    if (port === undefined) return listen(server, 0);
    const why = hasCode(cause, 'EADDRINUSE') ? 'it is in use' : messageOf(cause);
    throw new Refusal('unavailable', `Cannot listen on port ${port}: ${why}.`, { cause });
  }
}

export async function startServer(
  core: Core,
  { port, token }: { port?: number; token: string },
): Promise<{ address: Address; close: () => Promise<void> }> {
  const respond = getRequestListener(routes(core, token).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void respond(request, response));
  await listen(server, port);
  return {
    address: { port: (server.address() as AddressInfo).port, token },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
