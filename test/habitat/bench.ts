import { expect } from 'vitest';
import { evolife } from '../support/processes.ts';

export const benchOn = (url: string, dataset: string, out: string, ...flags: string[]) =>
  evolife(['bench', '--dataset', dataset, '--bridge', url, '--out', out, '--json', ...flags]);

export async function resultsOn(...args: Parameters<typeof benchOn>) {
  const { code, stdout, stderr } = await benchOn(...args);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}
