// npm puts node_modules/.bin first on PATH, so a link there gives every script the newer Node.
import { copyFileSync, rmSync, symlinkSync } from 'node:fs';
import { isNewEnough, newerNode } from './runtime.js';

if (!isNewEnough) {
  const windows = process.platform === 'win32';
  const link = new URL(`../node_modules/.bin/${windows ? 'node.exe' : 'node'}`, import.meta.url);
  rmSync(link, { force: true });
  (windows ? copyFileSync : symlinkSync)(newerNode(), link);
}
