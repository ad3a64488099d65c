import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Address } from '../server/address.ts';
import { clientOf } from '../server/client.ts';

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
