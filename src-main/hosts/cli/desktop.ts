import open from 'open';
import { messageOf } from '../../api/errors.ts';
import { openConsole, type ConsoleOptions } from '../console/console.ts';
import type { Launch, Report } from '../desktop/launch.ts';
import { askedToEnd } from '../lifetime.ts';
import { pageOf } from '../server/address.ts';
import { electronBinary, hasDisplay, runWindow } from './window-process.ts';

export interface DesktopOptions extends ConsoleOptions {
  browser?: boolean;
}

/** Resolves once the window needs nothing more of this process. */
async function useWindow(
  launch: Launch,
  signal: AbortSignal,
): Promise<Report | 'ended' | 'failed'> {
  try {
    return await runWindow(await electronBinary(signal), launch, signal);
  } catch (error) {
    if (signal.aborted) return 'ended';
    console.error(`No desktop window: ${messageOf(error)}. Using a browser instead.`);
    return 'failed';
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
    } else {
      const { data, demo } = options;
      const launch = { data, demo, node: process.execPath, ownsConsole: startedHere };
      const outcome = options.browser ? 'browser' : await useWindow(launch, ending.signal);
      if (outcome === 'shown' || outcome === 'ended') return;
      if (outcome === 'handed-over') console.error('The window was open already.');
      else await open(page).catch(() => console.error('Open the address above in a browser.'));
    }
    if (!startedHere) return;
    console.error('Press Ctrl-C to close the console.');
    await ended;
  } finally {
    await close();
  }
}
