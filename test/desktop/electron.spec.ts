import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { hasDisplay, installedBinary, runWindow } from '../../src-main/hosts/cli/window-process.ts';
import { requireConsole } from '../../src-main/hosts/console/running.ts';
import { toArguments } from '../../src-main/hosts/desktop/launch.ts';
import { ELECTRON_ENTRY } from '../../src-main/hosts/package-files.ts';
import { clientOf } from '../../src-main/hosts/server/client.ts';

// Given no path, Playwright would load the `electron` package, and that starts the download.
const executablePath = installedBinary();

test.skip(!executablePath, "Electron's binary is not installed: `npx install-electron` fetches it");
test.skip(!hasDisplay(), 'there is no display: run this under xvfb-run');

test('Electron shows the demo confined, stops it from the menu, hides, and quits', async () => {
  const data = mkdtempSync(join(tmpdir(), 'evolife-'));
  const launch = { data, demo: true, node: process.execPath };
  const args = [ELECTRON_ENTRY, ...toArguments(launch)];
  const app = await _electron.launch({ executablePath, args, chromiumSandbox: true });
  const electron = app.process();
  const isVisible = () =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible());
  try {
    const page = await app.firstWindow();
    await expect(page.getByText('Scout').first()).toBeVisible();
    const { call } = clientOf(await requireConsole(launch));

    await test.step('the page has no Node, no permissions and no way out', async () => {
      expect(await page.evaluate('[typeof require, typeof process]')).toEqual([
        'undefined',
        'undefined',
      ]);
      expect(await page.evaluate('Notification.requestPermission()')).toBe('denied');
      expect(await page.evaluate('window.open(location.href)')).toBeNull();
    });

    await test.step('a blob is downloaded', async () => {
      const file = join(data, 'download.txt');
      await app.evaluate(({ session }, path) => {
        session.defaultSession.once('will-download', (_event, item) => item.setSavePath(path));
      }, file);
      await page.evaluate(`Object.assign(document.createElement('a'), {
        href: URL.createObjectURL(new Blob(['kept'])), download: 'download.txt' }).click()`);
      await expect.poll(() => existsSync(file)).toBe(true);
    });

    await test.step('the menu stops every robot', async () => {
      await app.evaluate(({ Menu }) => {
        Menu.getApplicationMenu()!.getMenuItemById('stop-all')!.click();
      });
      const stopped = async () => (await call('robots.list', {})).map((robot) => robot.stopped);
      await expect.poll(stopped).toEqual([true, true]);
    });

    await test.step('closing hides the window, and a second launch brings it back', async () => {
      await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
      await expect.poll(isVisible).toBe(false);
      const never = new AbortController().signal;
      expect(await runWindow(executablePath!, launch, never)).toBe('handed-over');
      await expect.poll(isVisible).toBe(true);
    });

    await app.close();
    expect(existsSync(join(data, 'demo/console.json'))).toBe(false);
  } finally {
    electron.kill('SIGKILL');
    rmSync(data, { recursive: true, force: true, maxRetries: 5 });
  }
});
