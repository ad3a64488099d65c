import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressFile, runningConsole } from '../../src-main/hosts/console/running.ts';
import { clientOf } from '../../src-main/hosts/server/client.ts';
import { forThisTest } from '../hosts/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { LAUNCHER, start, startServe, until } from '../support/processes.ts';
import { app, desktop } from './electron-double.ts';
import { launchShell } from './rig.ts';

/** `source` is to note its process id beside itself. */
function program(folder: string, name: string, source: string) {
  const path = join(folder, name);
  writeFileSync(path, source, { mode: 0o755 });
  return { path, pid: () => Number(readFileSync(`${path}.pid`, 'utf8')) };
}

const watchedNode = () =>
  program(
    scratchFolder(),
    'node',
    `#!/bin/sh\necho $$ > "$0.pid"; exec "${process.execPath}" "$@"`,
  );

const redirect = (specifier: string, file: string) => {
  const [from, url] = [specifier, pathToFileURL(file).href].map((text) => JSON.stringify(text));
  return `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(name === ${from} ? ${url} : name, context) });
    if (import.meta.resolve(${from}) !== ${url}) throw new Error('The real Electron would be fetched.');`;
};

/** The built `evolife`, with an `electron` package whose binary runs the built app on the double. */
function evolifeWithDouble() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'dist'));
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'path.txt'), 'electron.mjs');
  const electron = program(
    folder,
    'dist/electron.mjs',
    `#!${process.execPath}
    import { writeFileSync } from 'node:fs';
    ${redirect('electron', join(import.meta.dirname, 'electron-double.ts'))}
    const { app } = await import('electron');
    app.onExit = process.exit;
    process.on('SIGTERM', () => app.quit());
    const send = process.send.bind(process);
    process.send = (report, ...rest) => {
      if (report === 'shown') writeFileSync(process.argv[1] + '.pid', String(process.pid));
      return send(report, ...rest);
    };
    await import(process.argv[2]);`,
  );
  const hook = join(folder, 'hook.mjs');
  writeFileSync(hook, redirect('electron/package.json', join(folder, 'package.json')));
  const data = scratchFolder();
  // With no PATH, falling back to a browser would open none.
  const env = { DISPLAY: 'double', PATH: '' };
  const command = [process.execPath, '--import', hook, LAUNCHER];
  return {
    data,
    launch: () => forThisTest(start(['--data', data, '--port', '0'], { command, env })),
    shown: () => until(async () => existsSync(`${electron.path}.pid`) && electron.pid()),
  };
}

test('a second evolife hands over to the first, and quitting closes the console', async () => {
  const { data, launch, shown } = evolifeWithDouble();
  const first = launch();
  const electron = await shown();
  expect(await launch().ended).toMatchObject({ code: 0, stderr: 'The window was open already.\n' });
  expect(await runningConsole(data)).toBeDefined();

  process.kill(electron, 'SIGTERM');
  expect(await first.ended).toMatchObject({ code: 0, stderr: '' });
  expect(existsSync(addressFile(data))).toBe(false);
});

test("Ctrl-C closes an attached window, and leaves the other's console running", async () => {
  const { data, launch, shown } = evolifeWithDouble();
  forThisTest(await startServe(['--data', data]));
  const attached = launch();
  await shown();
  expect(await attached.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  expect(existsSync(join(data, 'window/SingletonLock'))).toBe(false);
  expect(await runningConsole(data)).toBeDefined();
});

test('started by itself, the app runs a console, again after a crash, and closes it', async () => {
  const [data, node] = [scratchFolder(), watchedNode()];
  const { started, trayShows, exited } = await launchShell({ data, node: node.path });
  await started;
  const first = node.pid();
  process.kill(first, 'SIGKILL');
  await trayShows('The console is not answering');
  await trayShows('No robot under way');
  expect(node.pid()).not.toBe(first);

  app.quit();
  await exited();
  expect(desktop.boxes).toEqual([]);
  expect(existsSync(addressFile(data))).toBe(false);
  expect(() => process.kill(node.pid(), 0)).toThrow('ESRCH');
});

test("a console that cannot start gives its reason, and the tray's offer to try again works", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.stubEnv('EVOLIFE_TOKEN', 'two words');
  onTestFinished(() => void [vi.unstubAllEnvs(), log.mockRestore()]);
  const { started, box, clickTray } = await launchShell({ data: scratchFolder() });
  expect(await box()).toMatchObject({
    message: 'The console cannot start.',
    detail: 'EVOLIFE_TOKEN must be printable ASCII with no spaces.',
  });
  vi.unstubAllEnvs();
  clickTray('Start the console');
  await started;
  expect(desktop.menu.getMenuItemById('start-console').enabled).toBe(false);
});

test('a console that freezes is given up, and sleep with it', { tags: ['long'] }, async () => {
  const [data, node] = [scratchFolder(), watchedNode()];
  const { started, trayShows, blockers } = await launchShell({ data, demo: true, node: node.path });
  await started;
  await trayShows('Scout: idle');
  const { call } = clientOf(await runningConsole(join(data, 'demo')));
  const [scout] = await call('robots.list', {});
  await call('tasks.create', { robotId: scout.id, goal: 'the lift' });
  await until(async () => blockers().length > 0);

  process.kill(node.pid(), 'SIGSTOP');
  await trayShows('The console is not answering');
  const held = blockers();
  process.kill(node.pid(), 'SIGCONT');
  expect(held).toEqual([]);
  await until(async () => !desktop.menu.getMenuItemById('start-console').enabled);
});
