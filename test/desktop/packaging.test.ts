import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Packager } from 'electron-builder';
import { expect, test } from 'vitest';
import { bundleNode } from '../../scripts/bundle-node.ts';
import { BUNDLED_NODE } from '../../src-main/hosts/desktop/identity.ts';
import { ELECTRON_ENTRY } from '../../src-main/hosts/package-files.ts';
import { scratchFolder } from '../support/files.ts';

// Nothing is packaged here, since that downloads Electron.

const projectDir = join(import.meta.dirname, '../..');

test('electron-builder finds the configuration, and accepts it and package.json', async () => {
  const packager = new Packager({ projectDir });
  await packager.validateConfig();
  expect(Object.keys(packager.config)).toEqual(expect.arrayContaining(['linux', 'mac', 'win']));
  expect(packager.originalMetadata.dependencies).toHaveProperty('sharp');

  const misspelt = new Packager({ projectDir, config: { linux: { targte: 'deb' } } });
  await expect(misspelt.validateConfig()).rejects.toThrow(/targte|configuration\.linux/);
});

test('a Node is bundled with its licence, unless it would not run on the target', () => {
  const [folder, resources] = [scratchFolder(), scratchFolder()];
  const target = { platform: 'linux', arch: 'x64' };
  const node = { ...target, execPath: join(folder, 'node'), config: { variables: {} } };
  writeFileSync(node.execPath, 'binary');
  expect(() => bundleNode(resources, target, node)).toThrow('has no LICENSE');
  writeFileSync(join(folder, 'LICENSE'), 'terms');
  expect(() => bundleNode(resources, { ...target, arch: 'arm64' }, node)).toThrow('that kind');
  const linked = { ...node, config: { variables: { node_shared_openssl: true } } };
  expect(() => bundleNode(resources, target, linked)).toThrow('needs shared libraries');

  bundleNode(resources, target, node);
  const read = (path) => readFileSync(join(resources, path), 'utf8');
  expect([read(BUNDLED_NODE), read('node/LICENSE')]).toEqual(['binary', 'terms']);
});

test("the built app loads no native module into Electron's process", () => {
  const [files, packages] = [new Set([ELECTRON_ENTRY]), new Set()];
  for (const file of files) {
    const imports = readFileSync(file, 'utf8').matchAll(/(?:\bfrom |\bimport[ (])"([^"]+)"/g);
    for (const [, name] of imports) {
      if (name.startsWith('.')) files.add(join(dirname(file), name));
      else if (!name.startsWith('node:')) packages.add(name);
    }
  }
  expect([...packages].sort()).toEqual(['electron', 'env-paths', 'zod']);
});
