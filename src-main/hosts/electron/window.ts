import { BrowserWindow } from 'electron';
import { originOf, pageOf, type Address } from '../server/address.ts';

/** Shows the console's page with no more privilege than a browser tab, and no way off it. */
export async function showWindow(address: Address): Promise<void> {
  const window = new BrowserWindow({
    title: 'EvoLife Console',
    width: 1440,
    height: 900,
    autoHideMenuBar: true,
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => {
    if (new URL(event.url).origin !== originOf(address)) event.preventDefault();
  });
  webContents.session.setPermissionRequestHandler((_page, _permission, grant) => grant(false));
  await window.loadURL(pageOf(address));
}
