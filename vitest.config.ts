import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST = /object-approach|kills|harness\/fleet|hosts\/(mcp|run)/;
/** These replace a module, so they cannot share a process with other files. */
const MOCKING = ['test/model/*.test.ts'];

/** Started last, one of these would run on alone for minutes while the other cores idle. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification) => Number(LONGEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  // Under Node, importing the real one starts a download.
  resolve: { alias: { electron: join(import.meta.dirname, 'test/desktop/electron-double.ts') } },
  test: {
    projects: [
      {
        extends: true,
        // A process that has compiled the harness once runs the next file much faster.
        test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
    tags: [
      {
        name: 'long',
        description: 'Too slow for every run: `npm run test:long` has these.',
        timeout: 600_000,
      },
    ],
    // Much of a test's time is spent waiting on a socket or a process.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
