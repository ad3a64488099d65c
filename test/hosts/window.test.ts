import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { electronBinary, runWindow } from '../../src-main/hosts/cli/window-process.ts';
import { scratchFolder } from '../support/files.ts';

// Electron's binary is a download, which tests never start. These use stand-ins for it.

const never = new AbortController().signal;

describe("Electron's binary", () => {
  beforeEach(() => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    return () => log.mockRestore();
  });

  function electronPackage(installer: string): string {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'install.js'), `process.chdir(__dirname); ${installer}`);
    return folder;
  }

  function program(source: string): string {
    const file = join(scratchFolder(), 'electron');
    writeFileSync(file, `#!${process.execPath}\n${source}`, { mode: 0o755 });
    return file;
  }

  test('is installed when it is missing, and only then', async () => {
    const folder = electronPackage(`const fs = require('fs'); fs.mkdirSync('dist');
      fs.writeFileSync('dist/electron', ''); fs.writeFileSync('path.txt', 'electron');`);
    expect(await electronBinary(never, folder)).toBe(join(folder, 'dist/electron'));
    writeFileSync(join(folder, 'install.js'), `require('fs').rmSync(__dirname + '/path.txt')`);
    expect(await electronBinary(never, folder)).toBe(join(folder, 'dist/electron'));
    rmSync(join(folder, 'dist/electron'));
    await expect(electronBinary(never, folder)).rejects.toThrow('could not be downloaded');
  });

  test('is not waited for after Ctrl-C', async () => {
    const ending = new AbortController();
    const binary = electronBinary(ending.signal, electronPackage('setInterval(() => {}, 1000)'));
    ending.abort();
    await expect(binary).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('is told which console to show', async () => {
    const binary = program(`require('fs').writeFileSync(__filename + '.args', process.argv.join());
      process.send('shown');`);
    await runWindow(binary, { data: 'my data', demo: true }, never);
    expect(readFileSync(`${binary}.args`, 'utf8')).toMatch(/electron\.js,--data=my data,--demo$/);
  });

  test('is reported if it shows no window, or crashes', async () => {
    await expect(runWindow(program(''), {}, never)).rejects.toThrow('did not start');
    const crashes = program(`process.send('shown', () => process.exit(3))`);
    await expect(runWindow(crashes, {}, never)).rejects.toThrow('crashed');
  });
});

test("Electron's main process shows a console in a confined window, and closes it", async () => {
  const app = Object.assign(new EventEmitter(), {
    enableSandbox: vi.fn(),
    whenReady: async () => {},
    quit: () => app.emit('will-quit', { preventDefault() {} }),
    exit: vi.fn(),
  });
  const webContents = Object.assign(new EventEmitter(), {
    setWindowOpenHandler: vi.fn(),
    session: { setPermissionRequestHandler: vi.fn() },
  });
  const shown = Promise.withResolvers<{ url: string; options: object }>();
  class BrowserWindow {
    webContents = webContents;
    loadURL: (url: string) => Promise<never>;
    constructor(options: object) {
      // Left pending, or the host would announce its window on the test runner's IPC channel.
      this.loadURL = (url) => new Promise(() => shown.resolve({ url, options }));
    }
  }
  const dialog = { showErrorBox: (_title: string, message: string) => shown.reject(message) };
  vi.doMock('electron', () => ({ app, BrowserWindow, dialog }));
  vi.doMock('../../src-main/hosts/lifetime.ts', () => ({ dieWithParent() {} }));
  const data = scratchFolder();
  vi.stubEnv('EVOLIFE_DATA', data);
  onTestFinished(() => void vi.unstubAllEnvs());

  await import('../../src-main/hosts/electron/main.ts');
  const { url, options } = await shown.promise;
  expect((await fetch(url)).status).toBe(200);
  expect(options).toMatchObject({
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  const mayVisit = (url: string) => {
    const preventDefault = vi.fn();
    webContents.emit('will-navigate', { url, preventDefault });
    return preventDefault.mock.calls.length === 0;
  };
  expect([url, 'https://lab.example/', 'file:///'].map(mayVisit)).toEqual([true, false, false]);
  expect(webContents.setWindowOpenHandler.mock.calls[0]![0]()).toEqual({ action: 'deny' });

  app.emit('window-all-closed');
  await vi.waitFor(() => expect(app.exit).toHaveBeenCalled(), { timeout: 60_000 });
  expect(existsSync(join(data, 'console.json'))).toBe(false);
});
