import { Refusal } from '../../api/errors.ts';
import { openConsole, type ConsoleOptions } from '../console/console.ts';
import { dataDirectory } from '../console/data-directory.ts';
import { askedToEnd } from '../lifetime.ts';
import { originOf, pageOf } from '../server/address.ts';

export async function serve(options: ConsoleOptions): Promise<void> {
  const { address, startedHere, close } = await openConsole(options);
  if (!startedHere) {
    throw new Refusal(
      'conflict',
      `A console is already running on ${dataDirectory(options)}, at ${originOf(address)}.`,
    );
  }
  const ended = askedToEnd();
  console.log(pageOf(address));
  await ended;
  await close();
}
