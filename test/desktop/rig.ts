import { rmSync, writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { addressFile } from '../../src-main/hosts/console/running.ts';
import { claimInstance } from '../../src-main/hosts/electron/instance.ts';
import { startShell } from '../../src-main/hosts/electron/shell.ts';
import { startServer } from '../../src-main/hosts/server/server.ts';
import { SPIN } from '../hosts/helpers.ts';
import { eventually, openLab, room, scripted } from '../support/lab.ts';
import { app, desktop, powerMonitor, relaunch } from './electron-double.ts';

export const QUESTION = 'Is <b>R&D</b> this way?';

/** Spins for as long as it is let, unless its goal is to ask. */
const navigator = {
  ...scripted(),
  takeOver: () => ({
    decide: async ({ goal, history }) =>
      goal === 'ask' && history.length === 0
        ? { tool: 'ask', input: { kind: 'direction', question: QUESTION } }
        : { tool: 'move', input: SPIN },
  }),
};

/** A real console with a simulated Rover. Its server can be taken down and put up again. */
export async function servedLab(options = {}) {
  const plan = { start: { at: [2, 2], facing: 0 }, walls: [room(0, 0, 6, 4)] };
  const lab = await openLab(plan, { navigator, speed: 2, ...options });
  await lab.robotIs(({ localised }) => localised);
  let server;
  const served = Object.assign(lab, {
    address: { port: 0, token: 'token' },
    async serve(address = served.address) {
      server = await startServer(lab.core, address);
      served.address = server.address;
      writeFileSync(addressFile(lab.dataDirectory), JSON.stringify(server.address));
    },
    async unserve() {
      rmSync(addressFile(lab.dataDirectory), { force: true });
      await server?.close();
      server = undefined;
    },
  });
  await served.serve();
  onTestFinished(served.unserve);
  return served;
}

const click = (menu, label) => menu.items.find((item) => item.label === label).click();

/** Starts the shell against the double. `started` resolves once the page has loaded. */
export async function launchShell(launch, patienceMs = 60_000) {
  relaunch();
  claimInstance(launch);
  const started = startShell({ node: process.execPath, ...launch }, patienceMs);
  const exited = () => eventually(() => app.exitCode === 0);
  onTestFinished(async () => {
    if (app.exitCode === undefined) powerMonitor.emit('shutdown');
    await exited();
  });
  const window = await eventually(() => desktop.windows[0]);
  const tray = desktop.trays[0];
  const trayLines = () => tray.menu.items.flatMap(({ label }) => label ?? []);
  return {
    started,
    exited,
    window,
    page: window.webContents,
    tray,
    trayLines,
    trayShows: (line) => eventually(() => trayLines().includes(line)),
    clickTray: (label) => click(tray.menu, label),
    clickMenu: (label) => click(desktop.menu, label),
    box: () => eventually(() => desktop.boxes.shift()),
    blockers: () => [...desktop.blockers.values()],
    notices: () => desktop.notifications.filter(({ isShowing }) => isShowing),
  };
}

export async function attachShell(lab, launch = {}, patienceMs?: number) {
  const shell = await launchShell({ data: lab.dataDirectory, ...launch }, patienceMs);
  await shell.started;
  return shell;
}
