import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { backupFile } from '../../src-main/storage/layout.ts';
import { scratchFolder, whenFinished } from '../support/files.ts';
import { eventually, openLab, room, scripted, SOUTH_GAP, twoRooms } from '../support/lab.ts';
import { startWebhook } from '../support/webhook.ts';

const HALL = { start: { at: [3, 4], facing: 0 }, walls: [room(0, 0, 8, 8)] };
const MARKUP = '<!channel> <http://x|y> & @all 电梯\nin two lines?';
const ask = (question) => ['ask', { kind: 'direction', question }];

async function webhookFor(context, statuses?) {
  const webhook = await startWebhook(statuses);
  whenFinished(context, webhook.close);
  return { ...webhook, message: (index) => eventually(() => webhook.received[index]) };
}

function bareCore(context, dataDirectory = scratchFolder(context)) {
  const core = openCore({ dataDirectory });
  whenFinished(context, () => core.close());
  return { ...core, dataDirectory };
}

describe.concurrent('a question that nobody answers', () => {
  test('goes to a Slack-style webhook as text, again after a failure, and then the all-clear', async (context) => {
    const hook = await webhookFor(context, [503]);
    const lab = await openLab(HALL, { context, navigator: scripted(ask(MARKUP)) });
    await lab.call('escalation.save', {
      notifyAfterSeconds: 0,
      webhook: { url: hook.url, format: 'slack' },
    });
    await lab.begin('the <b>lift</b>');

    const { path, body } = await hook.message(1);
    expect(path).toBe('/hooks/secret-path');
    expect(JSON.parse(body)).toMatchObject({
      mrkdwn: false,
      text:
        'Rover needs help\n&lt;!channel&gt; &lt;http://x|y&gt; &amp; @\u200ball 电梯\nin two lines?\n' +
        'On Lab, with the task: the &lt;b&gt;lift&lt;/b&gt;',
    });
    await lab.call('help.answer', {
      id: (await lab.question()).id,
      text: 'Left',
      author: 'Night shift',
    });
    expect(JSON.parse((await hook.message(2)).body).text).toMatch(
      /^Rover is no longer waiting\n.*\nNight shift answered: Left$/s,
    );
    expect(hook.received).toHaveLength(3);
    expect(await lab.call('escalation.get')).toMatchObject({ problem: null });
  });

  test('goes to ntfy, and then the robot gives up where it stands and says why', async (context) => {
    const hook = await webhookFor(context);
    const lab = await openLab(HALL, { context, navigator: scripted(ask(MARKUP)) });
    await lab.call('robots.update', { id: lab.robotId, name: 'Röver\r\nX: 1' });
    await lab.call('escalation.save', {
      notifyAfterSeconds: 0,
      webhook: { url: `http://lab:p%40ss@${hook.host}/robots?auth=kept`, format: 'ntfy' },
    });
    const task = await lab.begin('the lift');
    const next = await lab.begin('the kitchen');
    expect(await hook.message(0)).toMatchObject({
      path: '/robots',
      query: { auth: 'kept', title: 'Röver\r\nX: 1 needs help', priority: 'high' },
      headers: { authorization: `Basic ${btoa('lab:p@ss')}` },
      body: `${MARKUP}\nOn Lab, with the task: the lift`,
    });
    const { id, askedAt, givesUpAt } = await lab.question();
    expect(Math.round((givesUpAt - askedAt) / 60_000)).toBe(30);

    await lab.call('escalation.save', { giveUpAfterSeconds: 1 });
    const reason = `It gave up, because nobody answered within 1 second: ${MARKUP}`;
    expect(await hook.message(1)).toMatchObject({ query: { priority: 'low' }, body: reason });
    expect(await lab.call('tasks.get', task)).toMatchObject({ status: 'failed', reason });
    expect(await lab.call('tasks.get', next)).toMatchObject({ status: 'paused', decisions: 0 });
    await expect(lab.call('help.answer', { id, point: { x: 6, y: 6 } })).rejects.toThrow(reason);
    expect(await lab.call('help.list')).toEqual([]);
    expect(lab.awayFrom({ x: 3, y: 4 })).toBeLessThan(0.01);
  });

  test('has no deadline while its task is paused, and a fresh one when it is resumed', async (context) => {
    const lab = await openLab(HALL, { context, navigator: scripted(ask('Which way?')) });
    const task = await lab.begin('the lift');
    const { id } = await lab.question();
    await lab.call('tasks.pause', task);
    await lab.call('escalation.save', { giveUpAfterSeconds: 1 });
    await sleep(1500);
    expect(await lab.call('help.get', { id })).toMatchObject({
      status: 'interrupted',
      givesUpAt: null,
    });

    await lab.call('escalation.save', { giveUpAfterSeconds: 600 });
    await lab.restart();
    const resumedAt = Date.now();
    await lab.call('tasks.resume', task);
    expect((await lab.question()).givesUpAt).toBeGreaterThanOrEqual(resumedAt + 600_000);
    await lab.call('escalation.save', { giveUpAfterSeconds: null });
    expect((await lab.question()).givesUpAt).toBeNull();
  });

  test('sends nothing if it is answered in time, and its door remembers the answer', async (context) => {
    const hook = await webhookFor(context);
    const doors = [{ name: 'south', ...SOUTH_GAP, open: false }];
    const lab = await openLab(twoRooms({ doors }), { context });
    await lab.call('escalation.save', { webhook: { url: hook.url, format: 'slack' } });
    await lab.call('places.create', { name: 'kiosk', floor: 'Lab', x: 9, y: 1.5 });
    await lab.run('kiosk', [{ text: 'The key is at reception', opened: false }]);

    await lab.begin('kiosk');
    expect(await lab.call('help.nearby', await lab.question())).toMatchObject([
      { kind: 'door', answer: { text: 'The key is at reception' } },
    ]);
    await sleep(600);
    expect(hook.received).toEqual([]);
  });
});

describe('the webhook', () => {
  test('is kept from replies, backups and other users, and outlasts a restart', async (context) => {
    const hook = await webhookFor(context, [404, 302]);
    const { call, close, dataDirectory } = bareCore(context);
    await expect(call('escalation.test', {})).rejects.toThrow('There is no webhook');
    const saved = await call('escalation.save', {
      webhook: { url: ` ${hook.url}\n`, format: 'ntfy' },
    });
    expect(saved.webhook).toEqual({ host: hook.host, format: 'ntfy' });
    const { name } = await call('backups.create', {});
    expect(readFileSync(backupFile(dataDirectory, name)).includes('secret-path')).toBe(false);
    expect(statSync(join(dataDirectory, 'webhook.json')).mode & 0o077).toBe(0);
    await close();

    const again = bareCore(context, dataDirectory);
    for (const status of [404, 302]) {
      await expect(again.call('escalation.test', {})).rejects.toMatchObject({
        message: `The webhook at ${hook.host} answered with status ${status}.`,
      });
    }
    await again.call('escalation.test', {});
    expect(hook.received.map(({ path }) => path)).toEqual(Array(3).fill('/hooks/secret-path'));
    expect(await again.call('escalation.save', { webhook: null })).toMatchObject({ webhook: null });
  });

  test('is refused with the cause if it could never be told', async (context) => {
    const hook = await webhookFor(context);
    const { call, dataDirectory } = bareCore(context);
    const save = (url, more) =>
      call('escalation.save', { webhook: { url, format: 'slack' }, ...more });
    await expect(save('hooks/abc')).rejects.toThrow('must be an http:// or https:// address');
    await expect(save(hook.url, { giveUpAfterSeconds: 60 })).rejects.toThrow(
      'before the robot gives up',
    );
    expect(await call('escalation.get', {})).toEqual({
      notifyAfterSeconds: 60,
      giveUpAfterSeconds: 1800,
      webhook: null,
      problem: null,
    });

    writeFileSync(join(dataDirectory, 'webhook.json'), '{"url": "half a secre');
    expect((await call('escalation.get', {})).problem).toMatch(
      /webhook.json cannot be read. Delete it/,
    );
  });
});
