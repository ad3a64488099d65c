import { Refusal } from '../../api/errors.ts';
import type { Address } from '../server/address.ts';
import { dataDirectory } from './data-directory.ts';
import { claim } from './ownership.ts';
import type { ConsoleOptions } from './start.ts';

export type { ConsoleOptions };

export interface OpenConsole {
  address: Address;
  /** False for a console that another process was running already, which `close` leaves alone. */
  startedHere: boolean;
  close: () => Promise<void>;
}

/** Finds the console that is running on a data directory, or else starts one. */
export async function openConsole(options: ConsoleOptions): Promise<OpenConsole> {
  const directory = dataDirectory(options);
  const claimed = await claim(directory);
  if ('running' in claimed) {
    if (options.model) {
      throw new Refusal(
        'conflict',
        `A console is already running on ${directory}, and --model cannot change its model. ` +
          'Choose one in its settings, or close it first.',
      );
    }
    return { address: claimed.running, startedHere: false, close: () => Promise.resolve() };
  }

  const closers: (() => void | Promise<void>)[] = [claimed.own.release];
  const close = async () => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    // A process that only attaches never loads the core and its native libraries.
    const { startConsole } = await import('./start.ts');
    const address = await startConsole(directory, options, (closer) => closers.push(closer));
    claimed.own.publish(address);
    return { address, startedHere: true, close };
  } catch (error) {
    await close();
    throw error;
  }
}
