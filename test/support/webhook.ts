import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A chat service on loopback. It answers with `statuses` in turn, and then with 200. */
export async function startWebhook(statuses: number[] = []) {
  const received = [];
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const query = Object.fromEntries(searchParams);
    received.push({ path, query, headers: request.headers, body: await text(request) });
    response.writeHead(statuses.shift() ?? 200, { Location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const close = () => void server.close().closeAllConnections();
  return { host, url: `http://${host}/hooks/secret-path`, received, close };
}
