import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, type TestContext } from 'vitest';

const SAMPLES = join(import.meta.dirname, '../../../shared/data');

/** A path in the sample data beside the checkout. Skips the test in a clone that has none. */
export function sample(context: TestContext, path: string): string {
  context.skip(!existsSync(SAMPLES), 'the sample data in ../shared/data is not here');
  return join(SAMPLES, path);
}

/** Concurrent tests must pass their context, since no one of them is the running test. */
export const whenFinished = (context: TestContext | undefined, cleanUp: () => unknown): void =>
  (context?.onTestFinished ?? onTestFinished)(async () => void (await cleanUp()));

/** An empty folder that lasts as long as the running test. */
export function scratchFolder(context?: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'evolife-'));
  whenFinished(context, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
