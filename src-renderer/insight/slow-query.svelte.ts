import { messageOf } from '../../src-main/api/errors.ts';
import type { Input, MethodName, Result } from '../../src-main/api/methods.ts';
import { call } from '../client/http.ts';
import { inLane } from '../client/lanes.ts';
import { live } from '../client/live.svelte.ts';

export interface SlowQuery<T> {
  /** Undefined until the first result. The last result stays while the next is fetched. */
  readonly value: T | undefined;
  readonly error: string | null;
  /** Whether `value` is missing, or still answers an earlier input. */
  readonly isPending: boolean;
  retry: () => void;
}

/**
 * Like `query`, for reads of the history, which can take a second or two. They share one lane, so
 * however fast the operator types or changes tabs, they take only one connection from Stop.
 */
export function slowQuery<M extends MethodName>(
  method: M,
  input: () => Input<M>,
  revision: () => unknown,
): SlowQuery<Result<M>> {
  let answer = $state.raw<{ asked: string; value: Result<M> }>();
  let failure = $state.raw<{ asked: string; message: string }>();
  let retries = $state(0);
  // As text, so that an equal input does not count as a change.
  const wanted = $derived(JSON.stringify(input()));
  const occasion = $derived(JSON.stringify([revision(), live.snapshots, retries]));

  async function fetch(asked: string): Promise<void> {
    try {
      answer = { asked, value: await call(method, JSON.parse(asked) as Input<M>) };
      failure = undefined;
    } catch (refusal) {
      failure = { asked, message: messageOf(refusal) };
    }
  }

  $effect(() => {
    const [asked] = [wanted, occasion];
    const waiting = new AbortController();
    // It rejects only if it is overtaken while it waits for the lane.
    inLane('history', waiting.signal, () => fetch(asked)).catch(() => undefined);
    return () => waiting.abort();
  });

  return {
    get value() {
      return answer?.value;
    },
    get error() {
      return failure?.asked === wanted ? failure.message : null;
    },
    get isPending() {
      return answer?.asked !== wanted;
    },
    retry: () => retries++,
  };
}
