import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CLI_ENTRY } from '../../hosts/package-files.ts';

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * Writes an `evolife` that is this very version, tied to one trial's data directory, and returns its
 * folder. MCP clients commonly pass on PATH and little else, and without EVOLIFE_DATA `evolife mcp`
 * would open the user's own memory and robots.
 */
export async function writeLauncher(dataDirectory: string): Promise<string> {
  const folder = join(dataDirectory, 'bin');
  const script = `#!/bin/sh
export EVOLIFE_DATA=${quoted(dataDirectory)}
exec ${quoted(process.execPath)} ${quoted(CLI_ENTRY)} "$@"
`;
  await mkdir(folder);
  await writeFile(join(folder, 'evolife'), script, { mode: 0o700 });
  return folder;
}
