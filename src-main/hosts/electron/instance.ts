import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { APP_ID, APP_NAME } from '../desktop/identity.ts';

/**
 * Does what Electron allows only before it is ready. Returns false if the data directory has an
 * app already, which Electron then tells to come forward.
 */
export function claimInstance(memory: DataOptions): boolean {
  app.enableSandbox();
  app.setName(APP_NAME);
  if (process.platform === 'linux') app.setDesktopName(`${APP_ID}.desktop`);
  if (process.platform === 'win32')
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);

  // Electron's lock is on its profile, so this gives each data directory one instance.
  const profile = join(dataDirectory(memory), 'window');
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  app.setPath('userData', profile);
  app.setPath('sessionData', profile);
  return app.requestSingleInstanceLock();
}
