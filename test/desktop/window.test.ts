import { expect, test } from 'vitest';
import { claimInstance } from '../../src-main/hosts/electron/instance.ts';
import { originOf, pageOf } from '../../src-main/hosts/server/address.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually } from '../support/lab.ts';
import { app, desktop, event, relaunch } from './electron-double.ts';
import { attachShell, servedLab } from './rig.ts';

test('each data directory has one instance, and the demo has its own', () => {
  const data = scratchFolder();
  const claims = [{ data }, { data, demo: true }, { data }].map((memory) => {
    relaunch();
    return claimInstance(memory);
  });
  expect(claims).toEqual([true, true, false]);
});

test('the page is sandboxed, cannot leave the console, and may only copy and download', async () => {
  const lab = await servedLab();
  const { window, page, notices } = await attachShell(lab);
  const origin = originOf(lab.address);
  expect(page.getURL()).toBe(pageOf(lab.address));
  expect(app.isSandboxed).toBe(true);
  expect(window.options).toMatchObject({ name: 'console', windowStatePersistence: true });
  expect(window.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true });
  expect(window.options.webPreferences).not.toHaveProperty('preload');

  expect(page.mayReach(`${origin}/`)).toEqual({ link: true, redirect: true, popup: false });
  for (const url of ['https://lab.example/', `${origin}@lab.example/`, 'file:///', 'no address']) {
    expect(page.mayReach(url), url).toEqual({ link: false, redirect: false, popup: false });
  }

  const { session } = page;
  const [yes, no] = [true, false].map((answer) => ({ check: answer, request: answer }));
  expect(session.permits('clipboard-sanitized-write', origin)).toEqual(yes);
  expect(session.permits('clipboard-sanitized-write', 'https://lab.example')).toEqual(no);
  for (const permission of ['media', 'notifications', 'clipboard-read', 'openExternal'] as const) {
    expect(session.permits(permission, origin), permission).toEqual(no);
  }
  expect(session.languages).toEqual([]);

  expect(session.download('completed')).toBe(true);
  session.download('cancelled');
  expect(notices()).toEqual([]);
  session.download('interrupted');
  expect(notices()[0].options.body).toMatch(/^memory\.sqlite was not saved/);
});

test('closing hides the window, says so once, and every way back works', async () => {
  const lab = await servedLab();
  const { window, page, tray, clickTray, clickMenu } = await attachShell(lab);
  const waysBack = [
    () => desktop.notifications[0].emit('click', event()),
    () => app.emit('second-instance', event(), [], '/', null),
    () => app.emit('activate', event(), false),
    () => tray.emit('click', {}, { x: 0, y: 0, width: 1, height: 1 }, { x: 0, y: 0 }),
    () => clickTray('Show EvoLife Console'),
  ];
  for (const comeBack of waysBack) {
    window.minimize();
    window.close();
    expect([window.isVisible(), window.isDestroyed()]).toEqual([false, false]);
    comeBack();
    expect([window.isVisible(), window.isMinimized()]).toEqual([true, false]);
  }
  expect(desktop.notifications).toHaveLength(1);

  const panes = {
    Questions: 'help',
    Insight: 'insight',
    'Settings…': 'settings',
    'Pair a phone…': 'phone',
    'Keyboard shortcuts': 'shortcuts',
  };
  for (const [label, pane] of Object.entries(panes)) {
    clickMenu(label);
    await eventually(() => page.getURL() === `${originOf(lab.address)}/#show=${pane}`);
  }
});

test('a page that hangs is replaced, and one that cannot load waits for its console', async () => {
  const lab = await servedLab();
  const { page, trayShows } = await attachShell(lab);
  const isLoaded = () => page.getURL() === pageOf(lab.address);
  page.emit('unresponsive');
  expect(isLoaded()).toBe(false);
  await eventually(isLoaded);

  await lab.unserve();
  await trayShows('The console is not answering');
  page.failToLoad(page.getURL());
  await eventually(() => decodeURIComponent(page.getURL()).includes('Waiting for the console'));
  await lab.serve();
  await eventually(isLoaded);
});
