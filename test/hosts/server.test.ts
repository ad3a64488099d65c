import { once } from 'node:events';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openCore, type Core } from '../../src-main/core/core.ts';
import { clientOf } from '../../src-main/hosts/server/client.ts';
import { startServer } from '../../src-main/hosts/server/server.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { scratchFolder } from '../support/files.ts';

const TOKEN = 'the-token';
const MB = 2 ** 20;

/** A server on a real core, with any of the core's parts replaced. */
async function serve(replaced: Partial<Core> = {}) {
  const core = openCore({ dataDirectory: scratchFolder() });
  const server = await startServer(Object.assign(core, replaced), { port: 0, token: TOKEN });
  onTestFinished(async () => {
    await server.close();
    await core.close();
  });
  const { port } = server.address;

  async function open(route: string, headers: OutgoingHttpHeaders = {}, body?: string) {
    const [method, path] = route.split(' ');
    const all = { authorization: `Bearer ${TOKEN}`, ...headers };
    const sent = request({ host: '127.0.0.1', port, method, path, headers: all, agent: false });
    const [response] = await once(sent.end(body), 'response');
    sent.on('error', () => {}); // A refused upload is cut short.
    return response as IncomingMessage;
  }

  async function send(...args: Parameters<typeof open>) {
    const response = await open(...args);
    const { statusCode: status, headers } = response;
    const body = await text(response);
    const isJson = headers['content-type']?.startsWith('application/json');
    return { status, headers, body: isJson ? JSON.parse(body) : body };
  }

  return { port, open, send, ...clientOf(server.address) };
}

const refusal = (status: number, code: string) => ({
  status,
  body: { error: { code, message: expect.any(String) } },
});

const floor = (name: string) => {
  const origin = { x: 0, y: 0, yaw: 0 };
  const cells = new Int8Array(400);
  return { name, map: packGrid({ width: 20, height: 20, resolution: 0.1, origin, cells }) };
};

describe('guards', () => {
  test.for([
    'POST /api/robots.list',
    'GET /api/events',
    'GET /api/photos/abc',
    'GET /api/cameras/1/front',
    'POST /api/no.such.method',
  ])('%s needs the token', async (route) => {
    const { send } = await serve();
    for (const authorization of ['', 'Bearer', TOKEN, 'Bearer the-toke', `Bearer ${TOKEN}x`]) {
      expect(await send(route, { authorization })).toMatchObject(refusal(401, 'unauthorised'));
    }
  });

  test('only loopback names are answered, for the page as for the API', async () => {
    const { send, port } = await serve();
    for (const route of ['GET /', 'POST /api/robots.list']) {
      for (const host of [`lab.example:${port}`, 'localhost.example', '127.0.0.1.example']) {
        expect(await send(route, { host })).toMatchObject(refusal(403, 'forbidden'));
      }
      for (const host of [`localhost:${port}`, 'LOCALHOST:8080', `[::1]:${port}`]) {
        expect((await send(route, { host })).status).toBe(200);
      }
    }
  });

  test('another origin is refused even with the token, and is granted nothing', async () => {
    const { send, port } = await serve();
    for (const origin of ['https://lab.example', 'null', `http://127.0.0.1:${port + 1}`]) {
      for (const route of ['POST /api/robots.stop', 'OPTIONS /api/robots.stop']) {
        const reply = await send(route, { origin });
        expect(reply).toMatchObject(refusal(403, 'forbidden'));
        expect(reply.headers).not.toHaveProperty('access-control-allow-origin');
      }
    }
    const own = await send('POST /api/robots.stop', { origin: `http://127.0.0.1:${port}` });
    expect(own.status).toBe(200);
  });

  test('the page needs no token, and may run only its own scripts', async () => {
    const { send } = await serve();
    const { status, headers } = await send('GET /', { authorization: '' });
    expect(status).toBe(200);
    expect(headers['content-type']).toMatch(/^text\/html/);
    expect(headers['x-content-type-options']).toBe('nosniff');
    expect(headers['content-security-policy']!.split('; ')).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
  });

  test('nothing outside the page folder is served', async () => {
    const { send } = await serve();
    for (const path of ['/../main/cli.js', '/..%2fmain/cli.js', '/%2e%2e/%2e%2e/package.json']) {
      expect((await send(`GET ${path}`)).status).toBeOneOf([400, 404]);
    }
  });

  test('a body may be 1 MB, or 32 MB for a map', async () => {
    const { send } = await serve();
    const padded = JSON.stringify(floor('Sixth')).padEnd(MB + 1);
    const tooLarge = refusal(413, 'too_large');
    const chunked = { 'transfer-encoding': 'chunked' };
    expect(await send('POST /api/places.list', chunked, padded)).toMatchObject(tooLarge);
    expect((await send('POST /api/floors.import', {}, padded)).status).toBe(200);
    // A declared length is refused before any of the body has come.
    const declared = (bytes: number) => ({ 'content-length': bytes });
    expect(await send('POST /api/places.list', declared(MB + 1))).toMatchObject(tooLarge);
    expect(await send('POST /api/floors.import', declared(32 * MB + 1))).toMatchObject(tooLarge);
  });
});

describe('methods', () => {
  test('a body that states no length is read, and held to the same limit', async () => {
    const { send } = await serve();
    const chunked = { 'transfer-encoding': 'chunked' };
    expect(await send('POST /api/places.search', chunked, '{"text": "lift"}')).toMatchObject({
      status: 200,
    });
    expect(await send('POST /api/places.list', chunked)).toMatchObject({ status: 200 });
    expect(await send('POST /api/places.list', chunked, ' '.repeat(MB + 1))).toMatchObject(
      refusal(413, 'too_large'),
    );
  });

  test('an empty body is an empty object, and replies are not cached', async () => {
    const { send } = await serve();
    expect(await send('POST /api/places.list')).toMatchObject({
      status: 200,
      headers: { 'cache-control': 'no-store' },
      body: [],
    });
  });

  test.for(['{', '[]', 'null', '"text"', '{"id": 7}', '['.repeat(100_000)])(
    'bad input %# is refused',
    async (body) => {
      const { send } = await serve();
      const reply = await send('POST /api/places.get', {}, body);
      expect(reply).toMatchObject(refusal(400, 'invalid_input'));
    },
  );

  test.for([
    'POST /api/places.fly',
    'POST /api/constructor',
    'GET /api/places.list',
    'GET /api/photos/abc',
    'GET /api/cameras/nobody/front',
  ])('%s is not found', async (route) => {
    const { send } = await serve();
    expect(await send(route)).toMatchObject(refusal(404, 'not_found'));
  });

  test("the client rejects with the core's refusal", async () => {
    const { call } = await serve();
    await expect(call('places.get', { id: 'P99' })).rejects.toMatchObject({
      name: 'Refusal',
      code: 'not_found',
    });
  });

  test('an unexpected fault is logged, and its details are not sent', async () => {
    const fault = new Error('private detail');
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const { send } = await serve({ call: () => Promise.reject(fault) });
    const reply = await send('POST /api/places.list');
    expect(reply).toMatchObject(refusal(500, 'internal'));
    expect(reply.body.error.message).not.toContain('private');
    expect(log).toHaveBeenCalledWith(fault);
  });
});

test('no picture is cached, or an erased photo would live on', async () => {
  const { send } = await serve({
    photo: (hash) => Buffer.from(hash),
    picture: async (robot, camera) => ({ jpeg: Buffer.from(`${robot} ${camera}`), age: 0.25 }),
  });
  expect(await send('GET /api/photos/abc')).toMatchObject({
    headers: { 'content-type': 'image/jpeg', 'cache-control': 'no-store' },
    body: 'abc',
  });
  expect(await send('GET /api/cameras/R1/head%2Frgb')).toMatchObject({
    headers: { 'content-type': 'image/jpeg', 'cache-control': 'no-store', 'x-picture-age': '0.25' },
    body: 'R1 head/rgb',
  });
});

describe('events', () => {
  test('a snapshot comes first, then what changes', async () => {
    const { events, call } = await serve();
    const stream = events()[Symbol.asyncIterator]();
    expect((await stream.next()).value).toMatchObject({ type: 'snapshot', state: { floors: [] } });
    await call('floors.import', floor('六楼\nSixth'));
    let event;
    do event = (await stream.next()).value;
    while (event.type !== 'changed');
    expect(event.state.floors).toEqual(await call('floors.list', {}));
    await stream.return!();
  });

  test('a client that stops reading stops the events, and one that leaves ends them', async () => {
    let pulled = 0;
    let given: AbortSignal;
    const trail = Array.from({ length: 50_000 }, () => ({ x: 0, y: 0 }));
    const robots = [{ robotId: 'R1', pose: null, trail, path: [], candidates: [] }];
    const { open } = await serve({
      async *events(signal) {
        given = signal;
        for (; pulled < 200; pulled++) yield { type: 'telemetry', robots };
      },
    });
    const response = await open('GET /api/events');
    let stalledAt;
    do {
      stalledAt = pulled;
      await sleep(200);
    } while (pulled !== stalledAt);
    expect(stalledAt).toBeLessThan(100);

    response.resume();
    await vi.waitUntil(() => pulled > stalledAt && response.destroy(), { timeout: 60_000 });
    await vi.waitUntil(() => given.aborted, { timeout: 60_000 });
  });
});
