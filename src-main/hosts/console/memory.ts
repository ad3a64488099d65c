import type { Call, Input, MethodName, Result } from '../../api/methods.ts';
import { clientOf } from '../server/client.ts';
import { dataDirectory, type DataOptions } from './data-directory.ts';
import { claim } from './ownership.ts';

/** Calls the console that owns the memory or, if none is running, opens it for this brief work. */
export async function withMemory<T>(
  options: DataOptions,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  const directory = dataDirectory(options);
  const claimed = await claim(directory);
  if ('running' in claimed) return work(clientOf(claimed.running).call);
  try {
    const { openCore } = await import('../../core/core.ts');
    const core = openCore({ dataDirectory: directory, connect: false });
    return await work(core.call).finally(() => core.close());
  } finally {
    claimed.own.release();
  }
}

export const callMemory = <M extends MethodName>(
  options: DataOptions,
  method: M,
  input: Input<M>,
): Promise<Result<M>> => withMemory(options, (call) => call(method, input));
