import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import { ICON_FOLDER } from '../package-files.ts';
import { CONFINED } from './confinement.ts';

/** The one window. Closing only hides it, so it lasts as long as the app. */
export function createWindow(title: string): BrowserWindow {
  const window = new BrowserWindow({
    title,
    icon: join(ICON_FOLDER, 'app.png'),
    width: 1440,
    height: 900,
    minWidth: 390,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#121212' : '#ffffff',
    // Electron keeps the bounds under this name, and fits them to a display that is still there.
    name: 'console',
    windowStatePersistence: true,
    webPreferences: CONFINED,
  });
  window.on('close', (event) => {
    event.preventDefault();
    if (process.platform === 'darwin' && window.isFullScreen()) {
      // Hidden as it is, it would leave a black screen behind.
      window.once('leave-full-screen', () => window.hide());
      window.setFullScreen(false);
    } else {
      window.hide();
    }
  });
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}
