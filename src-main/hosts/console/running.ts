import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../api/errors.ts';
import type { Address } from '../server/address.ts';
import { clientOf } from '../server/client.ts';
import { dataDirectory, type DataOptions } from './data-directory.ts';

export const addressFile = (directory: string): string => join(directory, 'console.json');

/** The address of the console that is running on a data directory, if one answers. */
export async function runningConsole(directory: string): Promise<Address | undefined> {
  try {
    const address = JSON.parse(readFileSync(addressFile(directory), 'utf8')) as Address;
    await clientOf(address, AbortSignal.timeout(5000)).call('console.info', {});
    return address;
  } catch {
    return undefined; // There is none, it has yet to publish an address, or it is on its way out.
  }
}

/** For a command that cannot do without a running console. */
export async function requireConsole(options: DataOptions): Promise<Address> {
  const directory = dataDirectory(options);
  const address = await runningConsole(directory);
  if (address) return address;
  const flags = `${options.demo ? ' --demo' : ''}${options.data ? ` --data ${options.data}` : ''}`;
  const remedy = (await runningConsole(dataDirectory({ ...options, demo: true })))
    ? 'The demo is running: add --demo to drive its robot.'
    : `Start one with \`evolife serve${flags}\`, and leave it running.`;
  throw new Refusal('unavailable', `No console is running on ${directory}. ${remedy}`);
}
