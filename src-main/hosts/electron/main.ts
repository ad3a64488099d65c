import { parseArgs } from 'node:util';
import { app, dialog } from 'electron';
import { messageOf } from '../../api/errors.ts';
import { openConsole } from '../console/console.ts';
import { dieWithParent } from '../lifetime.ts';
import { showWindow } from './window.ts';

async function start(): Promise<void> {
  // Not strict, because Chromium's own switches arrive here too.
  const { data, demo } = parseArgs({ options: { data: { type: 'string' } }, strict: false }).values;
  const { address, close } = await openConsole({
    data: typeof data === 'string' ? data : undefined,
    demo: demo === true,
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void close().finally(() => app.exit());
  });
  await app.whenReady();
  await showWindow(address);
  process.send?.('shown');
}

dieWithParent();
app.enableSandbox();
app.on('window-all-closed', () => app.quit());
// Not awaited: Electron becomes ready only after its entry module has finished.
start().catch((error: unknown) => {
  dialog.showErrorBox('EvoLife Console cannot start', messageOf(error));
  app.quit();
});
