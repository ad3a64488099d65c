import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A path in this package, whether the code runs from its source or bundled in out/. */
const packageFile = (path: string): string =>
  fileURLToPath(new URL(path, import.meta.resolve('evolife-console/package.json')));

export const manifest = () =>
  JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
    description: string;
    version: string;
  };

export const PAGE_FOLDER = packageFile('out/renderer');
export const ICON_FOLDER = packageFile('assets/icons');
export const ELECTRON_ENTRY = packageFile('out/main/electron.js');
export const CLI_ENTRY = packageFile(
  import.meta.url.endsWith('.ts') ? 'src-main/hosts/cli/main.ts' : 'out/main/cli.js',
);
