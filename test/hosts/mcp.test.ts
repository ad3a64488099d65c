import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { DEMO_STORY } from '../../native-bridge/simulator/demo-story.ts';
import { TOOLS } from '../../src-main/harness/tools/tools.ts';
import { runningConsole } from '../../src-main/hosts/console/running.ts';
import { clientOf } from '../../src-main/hosts/server/client.ts';
import { INSTRUCTIONS } from '../../src-main/navigators/instructions.ts';
import { scratchFolder } from '../support/files.ts';
import { COMPILED, evolife, LAUNCHER, until } from '../support/processes.ts';
import { demoConsole, SPIN } from './helpers.ts';

const { goal, hint } = DEMO_STORY[0]!;
const QUESTION = { kind: 'direction', question: 'Where is the lift?' };

async function connect(args: string[], options?: ConstructorParameters<typeof Client>[1]) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [LAUNCHER, 'mcp', ...args],
    env: COMPILED,
    stderr: 'pipe',
  });
  const notice = once(createInterface(transport.stderr), 'line');
  const client = new Client({ name: 'test', version: '1' }, options);
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  onTestFinished(() => client.close());
  await client.connect(transport);

  async function use(name: string, input = {}, how?: object) {
    const { content, isError, _meta } = await client.callTool({ name, arguments: input }, how);
    return { content, isError, text: content[0].text, ..._meta?.['evolife/turn'] };
  }
  /** Calls a tool, and observes until it has finished. */
  async function finish(name: string, input = {}) {
    let result = await use(name, input);
    while (result.state === 'busy') result = await use('observe');
    return result;
  }
  return { client, transport, notice, faults, use, finish };
}

async function driving(speed: number, ...flags: string[]) {
  const lab = await demoConsole(speed);
  const agent = await connect([...lab.data, ...flags]);
  await agent.finish('start_task', { goal });
  return { ...lab, ...agent };
}

test('the official client completes a task that moves, asks and remembers', async () => {
  const folder = scratchFolder();
  const { client, notice, faults, finish } = await connect([
    '--demo',
    '--data',
    folder,
    '--speed',
    '20',
    '--port',
    '0',
  ]);
  const [, port, token] = /http:\/\/127\.0\.0\.1:(\d+)\/#token=(.+)$/.exec((await notice)[0])!;
  const { call } = clientOf({ port: Number(port), token: token! });
  expect(client.getInstructions()).toContain(INSTRUCTIONS);
  expect((await client.listTools()).tools).toMatchObject([
    { name: 'start_task' },
    { name: 'observe' },
    ...Object.entries(TOOLS).map(([name, { description }]) => ({ name, description })),
  ]);

  const { content } = await finish('start_task', { goal });
  const front = content[content.findIndex(({ text }) => text === 'Picture: front') + 1];
  expect(front).toMatchObject({ type: 'image', mimeType: 'image/jpeg' });
  expect(await sharp(Buffer.from(front.data, 'base64')).metadata()).toMatchObject({ width: 640 });
  expect(await finish('move', { direction: 'forward', repeat: 2 })).toMatchObject({
    feedback: { outcome: 'arrived' },
  });

  const asking = finish('ask', QUESTION);
  const request = await until(async () => (await call('help.list', {}))[0]);
  expect(request).toMatchObject(QUESTION);
  await call('help.answer', { id: request.id, point: hint });
  const candidate = /^- (C\d+) .*pointed/m.exec((await asking).text)![1];
  expect(await finish('navigate_waypoint', { candidate })).toMatchObject({
    feedback: { outcome: 'arrived' },
  });
  expect(await finish('remember_place', { name: 'the lift' })).toMatchObject({ isError: false });
  expect(await finish('stop', { result: 'arrived', summary: 'At the lift.' })).toMatchObject({
    state: 'ended',
    status: 'succeeded',
  });

  const [lift] = await call('places.search', { text: 'lift' });
  expect(Math.hypot(lift!.x - hint!.x, lift!.y - hint!.y)).toBeLessThan(1);
  expect(await call('places.get', { id: lift!.id })).toMatchObject({ dialogue: [QUESTION] });
  expect(faults).toEqual([]);
  await client.close();
  expect(await runningConsole(`${folder}/demo`)).toBeUndefined();
});

test('refusals are results, for a client of the stateless revision too', async () => {
  const { data } = await demoConsole(20);
  const { use, finish } = await connect(data, {
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });
  const refusal = (cause: RegExp) => ({ isError: true, text: expect.stringMatching(cause) });
  expect(await use('move', { direction: 'left' })).toMatchObject(refusal(/Start a task/));
  expect(await use('start_task', { goal, robot: 'Rover' })).toMatchObject(refusal(/Scout/));
  await finish('start_task', { goal });
  expect(await use('move', { direction: 'up' })).toMatchObject(refusal(/direction/));
  expect(await use('navigate_place', { place: 'P99' })).toMatchObject(refusal(/P99/));
  expect(await use('observe')).toMatchObject({ isError: false, turn: 2 });
});

test('a wait for an answer outlasts one request, with progress', { tags: ['long'] }, async () => {
  const { use, finish, call, question, decisions } = await driving(20, '--wait', '4');
  const progress = [];
  const busy = await use('ask', QUESTION, { onprogress: (news) => progress.push(news) });
  expect(busy).toMatchObject({ isError: false, text: expect.stringMatching(/Busy: call observe/) });
  expect(progress[0].message).toMatch(/operator's answer/);
  expect(await use('ask', QUESTION)).toMatchObject({ state: 'busy', status: 'waiting' });

  await call('help.answer', { id: (await question()).id, text: 'Straight on' });
  expect((await finish('observe')).text).toContain('Straight on');
  expect(await decisions()).toHaveLength(1);
});

test('a request that timed out and is reissued moves the robot once', async () => {
  const { use, finish, call, decisions, finished } = await driving(5);
  await expect(use('move', SPIN, { timeout: 1000 })).rejects.toThrow(/timed out/i);
  await finished();
  await call('agent.observe', {});
  expect(await finish('move', SPIN)).toMatchObject({ feedback: { outcome: 'arrived' }, turn: 2 });
  expect(await decisions()).toHaveLength(1);

  const step = { direction: 'right' };
  await Promise.all([finish('move', step), finish('move', step)]);
  expect(await decisions()).toHaveLength(2);
  await finish('move', step);
  expect(await decisions()).toHaveLength(3);
});

test(
  'a request that is cancelled just as it is answered counts as unanswered',
  { tags: ['long'] },
  async () => {
    const { client, transport, use, decisions } = await driving(20);
    const deliver = transport.onmessage!;
    let requestId;
    transport.onmessage = (message) => {
      requestId = message.id;
      deliver(message);
    };
    await use('move', { direction: 'left' });
    await client.notification({ method: 'notifications/cancelled', params: { requestId } });
    expect(await use('move', { direction: 'left' })).toMatchObject({ isError: false, turn: 2 });
    expect(await decisions()).toHaveLength(1);
  },
);

test(
  'a request reissued to a new server moves the robot once, whoever looked on',
  { tags: ['long'] },
  async () => {
    const { use, transport, data, decisions, underWay, finished } = await driving(5);
    const broken = use('move', SPIN);
    await underWay();
    process.kill(transport.pid!, 'SIGKILL');
    await expect(broken).rejects.toThrow(/closed/i);
    await finished();
    await evolife(['tool', 'observe', ...data]);

    const { finish } = await connect(data);
    expect(await finish('move', SPIN)).toMatchObject({ feedback: { outcome: 'arrived' }, turn: 2 });
    expect(await decisions()).toHaveLength(1);
  },
);

test('a client that leaves in mid-move pauses its task, and one that leaves at rest does not', async () => {
  const { client, call, data, underWay, finished } = await driving(1);
  await client.close();
  expect(await call('tasks.get', { id: 'T1' })).toMatchObject({ status: 'running' });

  const next = await connect(data);
  const abandoned = next.use('move', SPIN).catch((error) => error);
  await underWay();
  await next.client.close();
  expect(await abandoned).toBeInstanceOf(Error);
  expect(await finished()).toMatchObject({ outcome: 'interrupted' });
  expect(await call('tasks.get', { id: 'T1' })).toMatchObject({ status: 'paused' });
});

test('Stop halts an agent, which moves nothing until the operator resumes it', async () => {
  const { use, finish, call, decisions, underWay } = await driving(2);
  const moving = finish('move', SPIN);
  await underWay();
  await call('robots.stop', {});
  expect(await moving).toMatchObject({ state: 'paused', text: expect.stringMatching(/Stop/) });
  expect(await use('move', { direction: 'right' })).toMatchObject({ isError: true });
  await call('robots.release', {});
  expect(await use('move', { direction: 'right' })).toMatchObject({ isError: true });
  expect(await decisions()).toMatchObject([{ feedback: { outcome: 'interrupted' } }]);

  await call('tasks.resume', { id: 'T1' });
  await finish('observe');
  expect(await finish('move', { direction: 'right' })).toMatchObject({
    feedback: { outcome: 'arrived' },
  });
});

test(
  'a console that goes away is reported, and found again when it is back',
  { tags: ['long'] },
  async () => {
    const { use, kill, folder } = await driving(20);
    await kill('SIGTERM');
    expect(await use('observe')).toMatchObject({
      isError: true,
      text: expect.stringMatching(/No console/),
    });
    await demoConsole(20, folder);
    expect(await use('observe')).toMatchObject({ state: 'paused', status: 'interrupted' });
  },
);
