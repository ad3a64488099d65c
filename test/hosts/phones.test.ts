import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { METHODS } from '../../src-main/api/methods.ts';
import { openCore } from '../../src-main/core/core.ts';
import { startServer } from '../../src-main/hosts/server/server.ts';
import { makeCertificate } from '../support/certificate.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually, openLab, room, scripted } from '../support/lab.ts';

const DESK_TOKEN = 'the-desk-token';
const LOOPBACK = { address: '127.0.0.1', port: 0 };

async function open(origin, route, { token = '', body = {}, headers = {}, ...options } = {}) {
  const [method, path] = route.split(' ');
  const { protocol, port } = new URL(origin);
  const sent = (protocol === 'https:' ? https : http).request({
    ...{ host: '127.0.0.1', port, method, path, agent: false, ...options },
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  const [response] = await once(
    sent.end(method === 'POST' ? JSON.stringify(body) : undefined),
    'response',
  );
  return response;
}

async function send(...args) {
  const response = await open(...args);
  const body = await text(response);
  const isJson = response.headers['content-type']?.startsWith('application/json');
  return { status: response.statusCode, body: isJson ? JSON.parse(body) : body };
}

async function serve({ dataDirectory = scratchFolder(), core = openCore({ dataDirectory }) } = {}) {
  const server = await startServer(core, { port: 0, token: DESK_TOKEN });
  let closing;
  const close = () => (closing ??= server.close().then(() => core.close()));
  onTestFinished(close);
  const call = (method, input = {}) => core.call(method, input);
  const code = async () => (await call('phones.invite')).url.split('#pair=')[1];

  async function pair(name, options = {}) {
    const { origin } = await call('phones.get');
    const { body } = await send(origin, 'POST /api/pair', {
      body: { code: await code(), name },
      ...options,
    });
    const { token } = body;
    const { id } = (await call('phones.get')).phones.at(-1);
    const post = (method, input = {}) =>
      send(origin, `POST /api/${method}`, { token, body: input, ...options });
    return { id, token, post };
  }
  return {
    dataDirectory,
    call,
    code,
    pair,
    close,
    desk: `http://127.0.0.1:${server.address.port}`,
  };
}

test('nothing listens for phones until that is turned on, and then across a restart until it is turned off', async () => {
  const first = await serve();
  expect(await first.call('phones.get')).toMatchObject({ origin: null, network: null, phones: [] });
  await expect(first.call('phones.invite')).rejects.toThrow('Turn on access for phones first');
  const { origin } = await first.call('phones.turnOn', LOOPBACK);
  const phone = await first.pair('Door');
  expect(readFileSync(join(first.dataDirectory, 'phones.json'), 'utf8')).not.toContain(phone.token);
  await first.close();

  const second = await serve({ dataDirectory: first.dataDirectory });
  expect(await phone.post('help.list')).toEqual({ status: 200, body: [] });
  const stream = await open(origin, 'GET /api/events', phone);
  await second.call('phones.turnOff');
  await expect(text(stream)).rejects.toThrow();
  await second.close();
  const third = await serve({ dataDirectory: first.dataDirectory });
  expect(await third.call('phones.get')).toMatchObject({
    origin: null,
    phones: [{ name: 'Door' }],
  });
});

describe('a code', () => {
  const tryCode = (origin, code, options) =>
    send(origin, 'POST /api/pair', { body: { code, name: 'Door' }, ...options });
  function freezeDate() {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
  }

  test('pairs one phone, within five minutes, and only while it is the newest and still shown', async () => {
    freezeDate();
    const { call, code } = await serve();
    const { origin } = await call('phones.turnOn', LOOPBACK);
    const [replaced, shown] = [await code(), await code()];
    expect((await tryCode(origin, replaced)).status).toBe(403);
    expect(
      (await send(origin, 'POST /api/pair', { body: { code: shown, name: ' ' } })).status,
    ).toBe(400);
    const both = await Promise.all([tryCode(origin, shown), tryCode(origin, shown)]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 403]);

    const closed = await code();
    await call('phones.uninvite');
    expect((await tryCode(origin, closed)).status).toBe(403);
    const old = await code();
    vi.advanceTimersByTime(5 * 60_000);
    expect((await tryCode(origin, old)).body.error.message).toMatch(
      /has been used, or has run out/,
    );
    expect((await call('phones.get')).phones).toHaveLength(1);
  });

  test('may be mistaken five times a minute, which keeps no paired phone from Stop', async () => {
    freezeDate();
    const { call, code, pair } = await serve();
    const { origin } = await call('phones.turnOn', LOOPBACK);
    const phone = await pair('Door');
    const right = await code();
    for (let tries = 0; tries < 5; tries++)
      expect((await tryCode(origin, 'wrong')).status).toBe(403);
    expect(await tryCode(origin, right)).toMatchObject({
      status: 429,
      body: { error: { code: 'too_many' } },
    });
    expect((await phone.post('robots.stop')).status).toBe(200);
    vi.advanceTimersByTime(60_000);
    expect((await tryCode(origin, right)).status).toBe(200);
  });
});

test('a phone can answer under its own name, look and Stop, and do nothing else', async () => {
  const hall = { start: { at: [3, 4], facing: 0 }, walls: [room(0, 0, 8, 8)] };
  const navigator = scripted(['ask', { kind: 'landmark', question: 'This one?' }]);
  const lab = await openLab(hall, { navigator });
  const { call, pair, desk } = await serve(lab);
  const { origin } = await call('phones.turnOn', LOOPBACK);
  const { post, token } = await pair('Door');

  await lab.begin('the lift');
  const { id, views } = await lab.question();
  for (const path of [`photos/${views[0].hash}`, `cameras/${lab.robotId}/front`]) {
    expect((await send(origin, `GET /api/${path}`, { token })).status).toBe(200);
    expect((await send(origin, `GET /api/${path}`)).status).toBe(401);
  }
  const answered = await post('help.answer', { id, text: 'Yes', author: 'Somebody else' });
  expect(answered.body).toMatchObject({ text: 'Yes', author: 'Door' });
  const stopped = await post('robots.stop');
  expect(stopped.body).toMatchObject([{ name: 'Rover', stopped: true }]);

  // A robot's own address would let the phone drive it.
  const stream = await open(origin, 'GET /api/events', { token });
  const [snapshot] = await once(stream, 'data');
  stream.destroy();
  expect(String(snapshot)).toContain('Rover');
  expect(String(snapshot) + JSON.stringify(stopped)).not.toContain('ws://');

  const allowed = [];
  for (const method of Object.keys(METHODS))
    if ((await post(method)).status !== 403) allowed.push(method);
  expect(allowed.filter((method) => !/\.(list|get|search|map)$/.test(method)).sort()).toEqual([
    'help.answer',
    'help.locate',
    'help.nearby',
    'places.extent',
    'places.some',
    'places.within',
    'robots.stop',
  ]);
  expect(new Set(allowed.map((method) => method.split('.')[0]))).toEqual(
    new Set(['robots', 'tasks', 'help', 'floors', 'zones', 'doors', 'places']),
  );
  const { name } = await call('backups.create');
  for (const route of [
    `GET /api/backups/${name}`,
    'POST /api/backups',
    'GET /api/exports/1',
    'GET /index.html',
  ])
    expect((await send(origin, route, { token })).status, route).toBeOneOf([403, 404]);

  expect((await send(desk, 'POST /api/robots.list', { token })).status).toBe(401);
  expect((await send(origin, 'POST /api/robots.list', { token: DESK_TOKEN })).status).toBe(401);
  for (const headers of [{ host: 'lab.example' }, { origin: 'http://lab.example' }])
    expect((await send(origin, 'POST /api/robots.list', { token, headers })).status).toBe(403);
});

test('a revoked phone is cut off at once and alone, and no restore brings it back', async () => {
  const { call, pair } = await serve();
  const { origin } = await call('phones.turnOn', LOOPBACK);
  const [lost, kept] = [await pair('Lost'), await pair('Kept')];
  const backup = await call('backups.create');
  const stream = await open(origin, 'GET /api/events', lost);
  await eventually(async () => (await call('phones.get')).phones[0].isConnected);

  expect((await call('phones.revoke', lost)).phones).toMatchObject([
    { name: 'Kept', isConnected: false },
  ]);
  await text(stream);
  await call('backups.restore', backup);
  expect((await lost.post('robots.stop')).status).toBe(401);
  expect((await kept.post('robots.stop')).status).toBe(200);
});

describe("the lab's certificate", () => {
  function certificate(context, names?) {
    const tls = makeCertificate(scratchFolder(), names);
    context.skip(!tls, 'there is no openssl to make a certificate with');
    return tls;
  }

  test('encrypts, and if it goes missing phones get nothing rather than plain HTTP', async (context) => {
    const tls = certificate(context, 'DNS:console.lab.example');
    const first = await serve();
    const { origin } = await first.call('phones.turnOn', {
      ...LOOPBACK,
      hostName: ' Console.lab.example',
      tls,
    });
    expect(origin).toMatch(/^https:\/\/console\.lab\.example:\d+$/);
    const trusting = {
      ca: readFileSync(tls.certificateFile),
      headers: { host: new URL(origin).host, origin },
    };
    const phone = await first.pair('Door', trusting);
    expect((await phone.post('help.list')).status).toBe(200);
    await first.close();

    rmSync(tls.keyFile);
    const quiet = vi.spyOn(console, 'error').mockReturnValue();
    onTestFinished(() => quiet.mockRestore());
    const second = await serve({ dataDirectory: first.dataDirectory });
    expect(await second.call('phones.get')).toMatchObject({
      origin: null,
      problem: `Phones cannot reach the console. Cannot read ${tls.keyFile} (ENOENT).`,
    });
  });

  test('is refused with the cause, as is a port in use, and phones stay served meanwhile', async (context) => {
    const [tls, other] = [certificate(context), certificate(context, 'DNS:console.lab.example')];
    const notes = join(scratchFolder(), 'notes.txt');
    writeFileSync(notes, 'not a key');
    const { call, pair, desk } = await serve();
    await call('phones.turnOn', LOOPBACK);
    const phone = await pair('Door');

    for (const [changes, cause] of [
      [{ tls: other }, 'is for console.lab.example, and not for 127.0.0.1'],
      [{ tls: { ...tls, keyFile: other.keyFile } }, 'That key is not the certificate’s'],
      [{ tls: { ...tls, keyFile: notes } }, 'is not a private key in PEM form'],
      [{ tls: { ...tls, certificateFile: tls.keyFile } }, 'is not a certificate in PEM form'],
      [{ tls: { ...tls, certificateFile: 'cert.pem' } }, 'Give the whole path'],
      [{ port: Number(new URL(desk).port) }, 'it is in use'],
      [{ address: 'localhost' }, 'must be an IPv4 address'],
    ]) {
      await expect(call('phones.turnOn', { ...LOOPBACK, ...changes })).rejects.toThrow(cause);
      expect((await phone.post('help.list')).status, cause).toBe(200);
    }
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 40 * 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    await expect(call('phones.turnOn', { ...LOOPBACK, tls })).rejects.toThrow('ran out on');
  });
});
