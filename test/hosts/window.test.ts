import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { electronBinary, runWindow } from '../../src-main/hosts/cli/window-process.ts';
import { fromArguments } from '../../src-main/hosts/desktop/launch.ts';
import { scratchFolder } from '../support/files.ts';
import { until } from '../support/processes.ts';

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
    const launch = { data: 'my data', demo: true, node: '/a node', ownsConsole: true };
    expect(await runWindow(binary, launch, never)).toBe('shown');
    const [, , entry, ...args] = readFileSync(`${binary}.args`, 'utf8').split(',');
    expect(entry).toMatch(/electron\.js$/);
    expect(fromArguments(['--enable-logging', ...args])).toEqual(launch);
    expect(() => fromArguments(['--data'])).toThrow(/^data: /);
  });

  test('is let go of after Ctrl-C, and not waited for', async () => {
    const binary =
      program(`const mark = (name) => require('fs').writeFileSync(__filename + name, '');
      process.on('disconnect', () => mark('.orphaned')); mark('.started');`);
    const ending = new AbortController();
    const running = runWindow(binary, {}, ending.signal);
    await until(async () => existsSync(`${binary}.started`));
    ending.abort();
    await expect(running).rejects.toMatchObject({ name: 'AbortError' });
    await until(async () => existsSync(`${binary}.orphaned`));
  });

  test('is reported if it shows no window, or crashes', async () => {
    await expect(runWindow(program(''), {}, never)).rejects.toThrow('did not start');
    const crashes = program(`process.send('shown', () => process.exit(3))`);
    await expect(runWindow(crashes, {}, never)).rejects.toThrow('crashed');
  });
});
