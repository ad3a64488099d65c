import { join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../api/errors.ts';
import { APP_NAME, BUNDLED_NODE } from '../desktop/identity.ts';
import { fromArguments } from '../desktop/launch.ts';
import { whenOrphaned } from '../lifetime.ts';
import { claimInstance } from './instance.ts';
import { startShell } from './shell.ts';

async function start(): Promise<void> {
  const launch = fromArguments(process.argv.slice(1));
  if (app.isPackaged) launch.node = join(process.resourcesPath, BUNDLED_NODE);
  if (claimInstance(launch)) {
    await startShell(launch);
    process.send?.('shown');
  } else if (process.send) {
    process.send('handed-over', () => app.exit());
  } else {
    app.exit();
  }
}

// The launcher has been asked to end, or has died. Either way the robots are not ours to stop.
whenOrphaned(() => app.exit());

// Not awaited: Electron becomes ready only after its entry module has finished.
start().catch((error: unknown) => {
  dialog.showErrorBox(`${APP_NAME} cannot start`, messageOf(error));
  app.exit(1);
});
