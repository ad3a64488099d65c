import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because it needs the npm registry and takes minutes.
export default defineConfig({
  test: {
    include: ['test/hosts/package/install.ts'],
    tags: [{ name: 'long' }],
    testTimeout: 360_000,
  },
});
