import open from 'open';
import { messageOf } from '../../api/errors.ts';
import { openConsole, type ConsoleOptions } from '../console/console.ts';
import { askedToEnd } from '../lifetime.ts';
import { pageOf } from '../server/address.ts';
import { electronBinary, runWindow } from './window-process.ts';

export interface DesktopOptions extends ConsoleOptions {
  browser?: boolean;
}

const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Resolves to true when the operator has finished with the window, or false if there is none. */
async function useWindow(options: DesktopOptions, signal: AbortSignal): Promise<boolean> {
  try {
    await runWindow(await electronBinary(signal), options, signal);
    return true;
  } catch (error) {
    if (signal.aborted) return true;
    console.error(`No desktop window: ${messageOf(error)}. Using a browser instead.`);
    return false;
  }
}

/**
 * The console runs here and the window attaches to it, so robots are not lost with a window that
 * crashes, and a browser can take over from one that cannot start.
 */
export async function desktop(options: DesktopOptions): Promise<void> {
  const { address, startedHere, close } = await openConsole(options);
  const ending = new AbortController();
  const ended = askedToEnd().then(() => ending.abort());
  const page = pageOf(address);
  console.log(page);
  try {
    if (!hasDisplay()) {
      console.error('No desktop window: there is no display. Open the address above in a browser.');
    } else if (options.browser || !(await useWindow(options, ending.signal))) {
      await open(page).catch(() => console.error('Open the address above in a browser.'));
    } else {
      return;
    }
    if (!startedHere) return;
    console.error('Press Ctrl-C to close the console.');
    await ended;
  } finally {
    await close();
  }
}
