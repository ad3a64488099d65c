import { Arch, type Configuration } from 'electron-builder';
import { bundleNode } from './scripts/bundle-node.ts';
import { APP_ID, APP_NAME } from './src-main/hosts/desktop/identity.ts';

export default {
  appId: APP_ID,
  productName: APP_NAME,
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  icon: 'assets/icons/app.png',
  publish: null,

  // `evolife` needs Electron among its dependencies, and the builder refuses to see it there. The
  // modules to ship are still those of the real package.json.
  extraMetadata: { dependencies: null, desktopName: `${APP_ID}.desktop` },
  files: [
    'out/**',
    'assets/**',
    'LICENSE',
    '!node_modules/electron{,/**}',
    '!node_modules/better-sqlite3/{deps,src}{,/**}',
  ],

  // The console runs under a real Node, which reads no archive and needs no module rebuilt.
  asar: false,
  npmRebuild: false,
  afterPack: ({ packager, appOutDir, electronPlatformName, arch }) =>
    bundleNode(packager.getResourcesDir(appOutDir), {
      platform: electronPlatformName,
      arch: Arch[arch],
    }),
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    // Flipping a fuse breaks the signature without which Apple silicon runs nothing.
    resetAdHocDarwinSignature: true,
  },

  linux: {
    target: ['AppImage', 'tar.gz'],
    category: 'Science',
    syncDesktopName: true,
  },
  // The default is --no-sandbox.
  appImage: { executableArgs: [] },
  mac: {
    target: 'dmg',
    category: 'public.app-category.utilities',
    extendInfo: {
      NSLocalNetworkUsageDescription: 'The console talks to robots and phones on your network.',
    },
  },
  win: { target: 'nsis' },
} satisfies Configuration;
