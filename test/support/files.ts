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

/** An empty folder that lasts as long as the running test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'evolife-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
