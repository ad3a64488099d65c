import { once } from 'node:events';
import { app, powerMonitor } from 'electron';
import { messageOf } from '../../api/errors.ts';
import { dataDirectory } from '../console/data-directory.ts';
import { halt } from '../desktop/halt.ts';
import { APP_NAME } from '../desktop/identity.ts';
import type { Launch } from '../desktop/launch.ts';
import { OwnConsole } from '../desktop/own-console.ts';
import { Watch } from '../desktop/watch.ts';
import type { Commands } from './commands.ts';
import { Dialogs } from './dialogs.ts';
import { installMenu } from './menu.ts';
import { Notices } from './notices.ts';
import { Page } from './page.ts';
import { Quitting } from './quitting.ts';
import { SleepGuard } from './sleep-guard.ts';
import { StatusTray } from './tray.ts';
import { bringForward, createWindow } from './window.ts';

/** How long a console has to answer a Stop, and its robots to be seen at rest. */
const PATIENCE_MS = 5000;

/** Joins the desktop to the console on a data directory. Resolves once its page has loaded. */
export async function startShell(launch: Launch, patienceMs = PATIENCE_MS): Promise<void> {
  await app.whenReady();
  const name = launch.demo ? `${APP_NAME} (demo)` : APP_NAME;
  const ending = new AbortController();
  const watch = new Watch(dataDirectory(launch));
  const ownConsole = new OwnConsole(launch.node ?? 'node', launch);
  const window = createWindow(name);
  const page = new Page(window.webContents);
  const dialogs = new Dialogs(window);

  const attempt = (failure: string, work: () => Promise<unknown>) => () =>
    void work().catch((error: unknown) => dialogs.warn(failure, messageOf(error)));
  const commands: Commands = {
    show(pane) {
      bringForward(window);
      if (pane) page.open(pane);
    },
    stopAll: attempt(
      'Stop all is not confirmed. Use the emergency stop of any robot that moves.',
      async () => {
        const call = await watch.reach(AbortSignal.timeout(patienceMs));
        await call('robots.stop', {});
      },
    ),
    startConsole: attempt('The console cannot start.', () => ownConsole.ensure()),
    quit: () => app.quit(),
  };
  const tray = new StatusTray(name, commands);
  const notices = new Notices(commands);
  const sleepGuard = new SleepGuard();
  const quitting = new Quitting({
    watch,
    dialogs,
    patienceMs,
    endsConsole: () => launch.ownsConsole === true || ownConsole.isRunning,
    async exit() {
      ending.abort();
      await ownConsole.close();
      app.exit();
    },
  });
  const startItem = installMenu(window.webContents, commands);

  watch.on('address', (address) => {
    page.follow(address);
    startItem.enabled = !address;
    if (address) notices.consoleIsBack();
    else notices.consoleIsLost(watch.underWay);
  });
  watch.on('state', (state) => {
    sleepGuard.update(state);
    tray.update(state);
    notices.update(state);
  });
  // A restarted console cancels the goals that the last one left running.
  ownConsole.on('crashed', commands.startConsole);

  window.once('close', () => notices.stillRunning(name));
  // Electron asks where to save a download, but says nothing if it then fails.
  window.webContents.session.on('will-download', (_event, item) => {
    item.once('done', (_done, outcome) => {
      if (outcome === 'interrupted') notices.notSaved(item.getFilename());
    });
  });
  app.on('second-instance', () => commands.show());
  app.on('activate', () => commands.show());

  app.on('before-quit', (event) => {
    event.preventDefault();
    void quitting.byOperator();
  });
  // Electron's types leave out the event that its docs describe.
  powerMonitor.on('shutdown', (event?: Electron.Event) => {
    event?.preventDefault();
    void quitting.bySystem();
  });
  window.on('query-session-end', (event) => {
    if (watch.underWay.length === 0) return;
    event.preventDefault();
    void quitting.bySystem();
  });
  window.on('session-end', () => void quitting.bySystem());
  // Nothing holds off a closed lid.
  powerMonitor.on('suspend', () => void halt(watch, patienceMs));

  const loaded = once(page, 'loaded');
  commands.startConsole();
  void watch.run(ending.signal);
  await loaded;
}
