import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

export interface DataOptions {
  data?: string;
  demo?: boolean;
}

/** Where the memory is. The demo's is in a folder of its own, so it never mixes with the real one. */
export function dataDirectory({ data, demo }: DataOptions): string {
  const base = resolve(
    data || process.env.EVOLIFE_DATA || envPaths('evolife', { suffix: '' }).data,
  );
  return demo ? join(base, 'demo') : base;
}
