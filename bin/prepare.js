// Readies a checkout for the build and for every other npm script.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { isNewEnough, newerNode } from './runtime.js';

// `npm pack` in a fresh clone, and a global install from git, come here with no build tools.
if (!existsSync('node_modules/.bin')) {
  const settings = '--global=false --dry-run=false --include=dev --ignore-scripts';
  execSync(`npm ci ${settings}`, { stdio: ['ignore', 'ignore', 'inherit'] });
}

// npm puts node_modules/.bin first on PATH, so a link there gives every script the newer Node.
if (!isNewEnough) {
  const windows = process.platform === 'win32';
  const link = `node_modules/.bin/${windows ? 'node.exe' : 'node'}`;
  rmSync(link, { force: true });
  (windows ? copyFileSync : symlinkSync)(newerNode(), link);
}
