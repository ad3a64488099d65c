import { expect, test } from 'vitest';
import { faultyLink } from '../support/proxy.ts';
import { app, desktop, event } from './electron-double.ts';
import { attachShell, servedLab } from './rig.ts';

const AT_REST = { stopped: true, stopping: false };

/** The robots as they are at the moment that the app exits. */
const robotsAtExit = (lab) =>
  new Promise((resolve) => (app.onExit = () => resolve(lab.call('robots.list'))));

test('quitting waits to see the busy robots at rest, and leaves the idle one unlatched', async () => {
  const lab = await servedLab({
    others: [4, 5].map((x) => ({ start: { x, y: x - 2.5, yaw: 0 } })),
  });
  const { clickTray, trayShows } = await attachShell(lab, { ownsConsole: true });
  const { id } = await lab.begin('spin');
  const { lease } = await lab.call('drive.take', { robotId: lab.others[0].id });
  let sequence = 0;
  const hand = setInterval(() => {
    const command = { lease, sequence: ++sequence, forward: 0, turn: 1 };
    lab.call('drive.move', command).catch(() => clearInterval(hand));
  }, 100);
  await trayShows('Other 1: driven by hand');

  const robots = robotsAtExit(lab);
  clickTray('Quit');
  expect(await robots).toMatchObject([AT_REST, AT_REST, { stopped: false }]);
  expect(await lab.call('tasks.get', { id })).toMatchObject({ status: 'paused' });
  expect(desktop.boxes).toEqual([]);
});

test('a Stop that is not confirmed keeps the app open until the operator chooses', async () => {
  const link = faultyLink();
  const lab = await servedLab({ through: link.to });
  const { window, box, trayShows, exited } = await attachShell(lab, { ownsConsole: true }, 1000);
  await lab.begin('spin');
  await trayShows('Rover: on a task');
  window.close();
  link.freeze();

  app.quit();
  app.quit();
  const warning = await box();
  expect(warning.message).toBe('Rover may still be moving.');
  expect(warning.buttons[warning.defaultId]).toBe('Stay open');
  expect([window.isVisible(), app.exitCode, desktop.boxes]).toEqual([true, undefined, []]);
  warning.choose('Quit anyway');
  await exited();
});

test("on somebody else's console, quitting asks, and stops the robots by default", async () => {
  const lab = await servedLab();
  const { id } = await lab.begin('spin');
  const status = async () => (await lab.call('tasks.get', { id })).status;

  const first = await attachShell(lab);
  app.quit();
  (await first.box()).choose('Cancel');
  await lab.letPass(0.2);
  expect([app.exitCode, await status()]).toEqual([undefined, 'running']);
  app.quit();
  (await first.box()).choose('Quit without stopping');
  await first.exited();
  expect(await status()).toBe('running');

  const second = await attachShell(lab);
  const robots = robotsAtExit(lab);
  second.clickMenu('Quit');
  const question = await second.box();
  expect(question.message).toBe('Stop Rover before quitting?');
  question.choose(question.buttons[question.defaultId]);
  expect(await robots).toMatchObject([AT_REST]);

  const third = await attachShell(lab);
  app.quit();
  await third.exited();
  expect(desktop.boxes).toEqual([]);
});

test('logging out is held up only to stop the robots, even with a question open', async () => {
  const lab = await servedLab();
  const { window, box, trayShows } = await attachShell(lab);
  const logOut = () => {
    const asked = event({ reasons: ['logoff' as const] });
    window.emit('query-session-end', asked);
    return asked.defaultPrevented;
  };
  expect(logOut()).toBe(false);
  await lab.begin('spin');
  await trayShows('Rover: on a task');
  app.quit();
  await box();

  const robots = robotsAtExit(lab);
  expect(logOut()).toBe(true);
  expect(await robots).toMatchObject([AT_REST]);
});

test('quitting after the console was lost names the robots that were under way', async () => {
  const lab = await servedLab();
  const { box, trayShows } = await attachShell(lab, { ownsConsole: true });
  await lab.begin('spin');
  await trayShows('Rover: on a task');
  await lab.unserve();
  app.quit();
  const warning = await box();
  expect(warning.message).toBe('Rover may still be moving.');
  warning.choose('Stay open');
  await lab.letPass(0.2);
  expect(app.exitCode).toBeUndefined();
});
