import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUNDLED_NODE } from '../src-main/hosts/desktop/identity.ts';

export interface NodeBuild {
  execPath: string;
  platform: string;
  arch: string;
  config: { variables: object };
}

/**
 * Copies a Node and its licence into a packaged app's resources. Electron cannot stand in for it:
 * on Linux its GLib clashes with sharp's, in a utility process and under ELECTRON_RUN_AS_NODE too.
 */
export function bundleNode(
  resources: string,
  target: { platform: string; arch: string },
  node: NodeBuild = process,
): void {
  if (target.platform !== node.platform || target.arch !== node.arch) {
    throw new Error(
      `Package for ${target.platform} ${target.arch} on that kind of machine: ` +
        "the app carries this one's Node and native modules.",
    );
  }
  const folder = dirname(node.execPath);
  const licence = [join(folder, 'LICENSE'), join(folder, '../LICENSE')].find(existsSync);
  const needsLibraries = Object.entries(node.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
  );
  if (needsLibraries || !licence) {
    throw new Error(
      `${node.execPath} cannot be shipped: it ${needsLibraries ? 'needs shared libraries' : 'has no LICENSE'}. ` +
        "Package with one of Node's own builds.",
    );
  }
  const copy = join(resources, BUNDLED_NODE);
  mkdirSync(dirname(copy), { recursive: true });
  copyFileSync(node.execPath, copy);
  copyFileSync(licence, join(dirname(copy), 'LICENSE'));
}
