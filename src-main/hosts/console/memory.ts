import type { Input, MethodName, Result } from '../../api/methods.ts';
import { clientOf } from '../server/client.ts';
import { dataDirectory, type DataOptions } from './data-directory.ts';
import { claim } from './ownership.ts';

/** Calls the console that owns the memory or, if none is running, opens it for this one call. */
export async function callMemory<M extends MethodName>(
  options: DataOptions,
  method: M,
  input: Input<M>,
): Promise<Result<M>> {
  const directory = dataDirectory(options);
  const claimed = await claim(directory);
  if ('running' in claimed) return clientOf(claimed.running).call(method, input);
  try {
    const { openCore } = await import('../../core/core.ts');
    const core = openCore({ dataDirectory: directory, connect: false });
    return await core.call(method, input).finally(() => core.close());
  } finally {
    claimed.own.release();
  }
}
