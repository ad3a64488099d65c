import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // The same files run under plain Node, which may be older than Electron's.
      target: 'node22.14',
      rolldownOptions: {
        input: {
          cli: 'src-main/hosts/cli/main.ts',
          electron: 'src-main/hosts/electron/main.ts',
          'bench-worker': 'src-main/bench/running/worker.ts',
          'export-worker': 'src-main/replay/worker.ts',
          'map-worker': 'src-main/robot/rosbridge/map/worker.ts',
          'match-worker': 'src-main/geometry/matching/worker.ts',
          'storage-worker': 'src-main/storage/worker.ts',
        },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [svelte()],
    build: {
      // Any current browser may load the page, not only Electron's.
      target: 'es2023',
      minify: true,
      // The content security policy allows no data: addresses.
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: { desk: 'src-renderer/index.html', phone: 'src-renderer/phone.html' },
        // It would warn whenever the machine is busy.
        checks: { bundlerTimings: false },
        output: { codeSplitting: { groups: [{ name: 'leaflet', test: /node_modules.leaflet/ }] } },
      },
    },
  },
});
