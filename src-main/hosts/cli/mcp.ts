import { Bookmarks } from '../agent/bookmarks.ts';
import { Driver } from '../agent/driver.ts';
import { openConsole, type ConsoleOptions } from '../console/console.ts';
import { dataDirectory } from '../console/data-directory.ts';
import { askedToEnd } from '../lifetime.ts';
import { serveMcp } from '../mcp/server.ts';
import { originOf, pageOf } from '../server/address.ts';

export interface McpOptions extends ConsoleOptions {
  wait: number;
}

export async function mcp(options: McpOptions): Promise<void> {
  const { address, startedHere, close } = await openConsole(options);
  try {
    console.error(
      startedHere
        ? `Watch the robots and answer their questions at ${pageOf(address)}`
        : `Using the console at ${originOf(address)}`,
    );
    const driver = new Driver(options, new Bookmarks(dataDirectory(options), 'mcp'));
    const server = serveMcp(driver, options.wait);
    await Promise.race([server.clientGone, askedToEnd()]);
    await server.close();
    for (const id of await driver.leave()) console.error(`Paused ${id}: its agent has gone.`);
  } finally {
    await close();
  }
}
