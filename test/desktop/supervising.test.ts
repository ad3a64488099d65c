import { expect, test } from 'vitest';
import { originOf, pageOf } from '../../src-main/hosts/server/address.ts';
import { eventually } from '../support/lab.ts';
import { app, desktop, event, powerMonitor } from './electron-double.ts';
import { attachShell, QUESTION, servedLab } from './rig.ts';

test('with the window closed, a question is announced once and goes when it is answered', async () => {
  const lab = await servedLab();
  const { window, page, tray, trayLines, trayShows, blockers } = await attachShell(lab);
  expect(trayLines()).toEqual([
    'Stop all',
    'Show EvoLife Console',
    'No robot under way',
    'Rover: idle',
    'Quit',
  ]);
  expect(blockers()).toEqual([]);
  window.close();

  await lab.begin('ask');
  await trayShows('Rover asks: Is <b>R&&D</b> this way?');
  await trayShows('Rover: waiting');
  await lab.call('robots.update', { id: lab.robotId, name: 'Renamed' });
  await trayShows('Renamed: waiting');
  const [, notification, ...more] = desktop.notifications;
  expect(more).toEqual([]);
  expect(notification.options).toMatchObject({
    title: 'Rover asks',
    body: process.platform === 'linux' ? 'Is &lt;b&gt;R&amp;D&lt;/b&gt; this way?' : QUESTION,
    silent: true,
  });
  expect(tray).toMatchObject({
    image: expect.stringContaining('asking'),
    toolTip: 'EvoLife Console\n1 robot under way, 1 question',
  });
  expect([app.badgeCount, blockers()]).toEqual([1, ['prevent-app-suspension']]);

  notification.emit('click', event());
  expect(window.isVisible()).toBe(true);
  await eventually(() => page.getURL() === `${originOf(lab.address)}/#show=help`);

  await lab.call('help.answer', { id: (await lab.question()).id, text: 'Turn left.' });
  await trayShows('Renamed: on a task');
  await eventually(() => !notification.isShowing);
  expect([app.badgeCount, blockers()]).toEqual([0, ['prevent-display-sleep']]);
});

test('the key, the menu, the tray and going to sleep each stop a robot, and sleep is let go', async () => {
  const lab = await servedLab();
  const { page, clickMenu, clickTray, trayShows, blockers } = await attachShell(lab);
  const { id } = await lab.begin('spin');
  const ways = [
    () => page.press({ key: 'Escape', shift: true }),
    () => clickMenu('Stop all'),
    () => clickTray('Stop all'),
    () => powerMonitor.emit('suspend'),
  ];
  for (const stop of ways) {
    page.press({ key: 'Escape' });
    await lab.letPass(0.3);
    await trayShows('Rover: on a task');
    expect([(await lab.robot()).stopped, blockers()]).toEqual([false, ['prevent-display-sleep']]);
    stop();
    await trayShows('Rover: stopped');
    expect(blockers()).toEqual([]);
    if (stop === ways.at(-1)) break;
    await lab.call('robots.release');
    await lab.call('tasks.resume', { id });
  }
});

test('a console that goes away is reported, holds no sleep, and is found again', async () => {
  const lab = await servedLab();
  const shell = await attachShell(lab);
  const { page, tray, trayShows, blockers, notices } = shell;
  await lab.begin('ask');
  await trayShows('1 robot under way, 1 question');
  const loads = page.history.length;

  await lab.unserve();
  await trayShows('The console is not answering');
  expect([tray.image, app.badgeCount, blockers()]).toEqual([
    expect.stringMatching('offline'),
    0,
    [],
  ]);
  expect(notices().map(({ options }) => options)).toMatchObject([
    { urgency: 'critical', body: expect.stringMatching(/^Rover may still be moving/) },
  ]);

  shell.clickTray('Stop all');
  shell.clickMenu('Stop all');
  const warning = await shell.box();
  expect(warning.message).toMatch(/^Stop all is not confirmed/);

  await lab.serve();
  await trayShows('1 robot under way, 1 question');
  expect([notices(), app.badgeCount, desktop.boxes]).toEqual([[], 1, []]);
  expect(page.history).toHaveLength(loads);

  await lab.unserve();
  await lab.serve({ port: 0, token: 'another' });
  await eventually(() => page.getURL() === pageOf(lab.address));
});
