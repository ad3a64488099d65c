import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { log, openLog } from '../../src-main/log/log.ts';
import { keepSecret, redact } from '../../src-main/log/redaction.ts';
import { forThisTest } from '../hosts/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { twoRooms, worldOf } from '../support/lab.ts';
import { logEntries, logText } from '../support/logs.ts';
import { startModelServer } from '../support/model-server.ts';
import { startServe, until } from '../support/processes.ts';
import { startWebhook } from '../support/webhook.ts';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';

test("a console's log tells an incident, and none of its secrets, even when errors quote them", async () => {
  const [data, key, token] = [scratchFolder(), 'sk-live/4f9+a7c2e', 'the-desk-token'];
  const world = await worldOf(twoRooms({}));
  const simulator = await startSimulator({ world, port: 0, speed: 2, cameras: [] });
  const model = await startModelServer([['ask', { kind: 'direction', question: 'Which way?' }]]);
  const webhook = await startWebhook([500]);
  onTestFinished(() => Promise.all([simulator.close(), model.close(), webhook.close()]));
  const served = forThisTest(
    await startServe(
      ['--data', data, '--model', 'openai-compatible:scripted', '--model-url', model.url],
      { env: { OPENAI_COMPATIBLE_API_KEY: key, EVOLIFE_TOKEN: token } },
    ),
  );
  const { call } = served;
  const post = (url: string, bearer: string, body = {}) =>
    fetch(url, {
      method: 'POST',
      headers: { Authorization: `Bearer ${bearer}` },
      body: JSON.stringify(body),
    });

  const { origin } = await call('phones.turnOn', { address: '127.0.0.1', port: 0 });
  const code = (await call('phones.invite', {})).url.split('pair=')[1];
  const phone = await (await post(`${origin}/api/pair`, '', { code, name: 'Pocket' })).json();
  await call('escalation.save', { webhook: { url: webhook.url, format: 'slack' } });
  await expect(call('escalation.test', {})).rejects.toThrow('500');
  const url = simulator.url.replace('//', '//robot:hunter2pw@');
  const robot = await call('robots.add', { name: 'Ada', url });
  await until(async () => (await call('robots.list', {}))[0].link === 'online');

  const secrets = [key, token, code, phone.token, webhook.url, 'secret-path', 'hunter2pw'];
  const quote = [key, token, code, phone.token, webhook.url, url].join(' ');
  model.script.push({ status: 400, message: `Bad ${quote}` });
  const task = await call('tasks.create', { robotId: robot.id, goal: 'Find the lift' });
  const { id } = await until(async () => (await call('help.list', {}))[0]);
  await post(`${origin}/api/help.answer`, phone.token, { id, text: 'North' });
  await until(async () => (await call('tasks.get', task)).status === 'paused');
  await post(`${origin}/api/robots.stop`, phone.token);
  await call('robots.release', {});
  await call('phones.revoke', (await call('phones.get', {})).phones[0]);
  await post(`${origin}/api/${encodeURIComponent(key)}`, phone.token);
  for (let i = 0; i < 50; i++) await post(`${served.origin}/api/robots.list`, `guess-${i}`);
  await simulator.close();
  await until(async () => (await call('robots.list', {}))[0].link === 'offline');
  const { stdout, stderr } = await served.kill('SIGTERM');

  for (const secret of [...secrets, encodeURIComponent(key), 'guess-']) {
    expect(logText(data)).not.toContain(secret);
    expect(stderr).not.toContain(secret);
  }
  expect(stdout).toBe(`${served.url}\n`);
  expect(statSync(join(data, 'logs/console.jsonl')).mode & 0o077).toBe(0);
  const entries = logEntries(data);
  const named = (name: string) => entries.filter(({ event }) => event === name);
  expect(named('task').map(({ status }) => status)).toEqual([
    'running',
    'waiting',
    'running',
    'paused',
  ]);
  expect(named('task').at(-1).reason).toMatch(/HTTP 400.*hidden/);
  expect(named('access.refused')).toMatchObject([
    { message: 'This phone is not paired.', from: '127.0.0.1' },
    ...Array(3).fill({ message: 'The token is missing or wrong.' }),
  ]);
  expect(named('log.repeated')).toMatchObject([{ times: 47 }]);
  expect(named('help.answer')).toMatchObject([{ id, author: 'Pocket' }]);
  expect(named('robots.stop')).toMatchObject([{ author: 'Pocket' }]);
  expect(named('robot').at(-1)).toMatchObject({ name: 'Ada', link: 'offline' });
  const story =
    /^console.starting .*phone.paired .*robots.stop .*robots.release .*phones.revoke .*console.closed/;
  expect(entries.map(({ event }) => event).join(' ')).toMatch(story);
});

test('a console works with files in the places of its log and backup folders', async () => {
  const data = scratchFolder();
  for (const name of ['logs', 'backups']) writeFileSync(join(data, name), '');
  const { call, kill } = forThisTest(await startServe(['--data', data]));
  expect(await call('robots.stop', {})).toEqual([]);
  await expect(call('backups.create', {})).rejects.toThrow(/^Cannot keep backups in /);
  rmSync(join(data, 'logs'));
  expect(await kill('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
  expect(logEntries(data)).toMatchObject([{ event: 'console.closed', linesLost: 3 }]);
});

describe('the log', () => {
  function opened(rotation?: { bytesEach: number; files: number }, data = scratchFolder()) {
    const stderr = vi.spyOn(console, 'error').mockImplementation(() => {});
    const close = openLog(data, rotation);
    onTestFinished(() => [close(), stderr.mockRestore()]);
    return { data, close, stderr };
  }

  test('keeps the newest lines, in order, within its size', () => {
    const { data } = opened({ bytesEach: 1000, files: 3 });
    for (let n = 0; n < 150; n++) log.event('counted', { n });
    const files = readdirSync(join(data, 'logs'));
    expect(files).toEqual(['console.1.jsonl', 'console.2.jsonl', 'console.jsonl']);
    for (const file of files) expect(statSync(join(data, 'logs', file)).size).toBeLessThan(1001);
    const kept = logEntries(data).map(({ n }) => n);
    expect(kept.length).toBeGreaterThan(20);
    expect(kept).toEqual(kept.map((_, i) => 150 - kept.length + i));
  });

  test('tells a repeated fault thrice with its stack and cause, and counts the rest', () => {
    const { data, close, stderr } = opened();
    const cause = new Error('at wss://ada:pa@ss/word@robot.test/?key=abc');
    for (let n = 0; n < 1000; n++) log.fault(new TypeError(`Row ${n} is odd`, { cause }));
    close();
    const stack = expect.stringMatching(/logs\.test\.ts[^]*\/\/\[hidden]@robot.test\/\?\[hidden]/);
    expect(logEntries(data)).toMatchObject([...Array(3).fill({ stack }), { times: 997 }]);
    expect(stderr.mock.calls).toEqual(Array(3).fill([stack]));
  });

  test('is not flooded by variety, which crowds out no Stop', () => {
    const { data } = opened();
    for (let n = 0; n < 5000; n++) log.warning(String.fromCodePoint(0x4e00 + n));
    log.event('robots.stop');
    expect(logEntries(data).length).toBeLessThan(210);
    expect(logEntries(data).at(-1).event).toBe('robots.stop');
  });

  test('begins a new line after one that a power cut tore', () => {
    const { data, close } = opened();
    log.event('before');
    close();
    appendFileSync(join(data, 'logs/console.jsonl'), '{"time":"20');
    opened(undefined, data);
    log.event('after');
    expect(JSON.parse(logText(data).split('\n')[2]).event).toBe('after');
  });

  test('hides any key in any text, as it is, in JSON and in a URL', async () => {
    const keys = fc.stringMatching(/^sk-[!-~]{8,40}$/);
    const property = fc.property(keys, fc.string(), fc.string(), (key, before, after) => {
      keepSecret(key);
      for (const form of [key, JSON.stringify(key).slice(1, -1), encodeURIComponent(key)])
        expect(redact(before + form + after)).not.toContain(form);
    });
    await fc.assert(property, { seed: 9, numRuns: 50 });
  });
});
