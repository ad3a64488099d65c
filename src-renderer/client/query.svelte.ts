import { untrack } from 'svelte';
import { messageOf } from '../../src-main/api/errors.ts';
import type { Input, MethodName, Result } from '../../src-main/api/methods.ts';
import { call } from './http.ts';
import { live } from './live.svelte.ts';

interface Query<T> {
  /** Undefined until the first result. The last result stays while the next is fetched. */
  readonly value: T | undefined;
  readonly error: string | null;
}

/**
 * A result that is fetched again when its input or `revision` changes, and after a reconnect.
 * One call is under way at a time, so a burst of changes costs two calls.
 */
export function query<M extends MethodName>(
  method: M,
  input: () => Input<M>,
  revision?: () => unknown,
): Query<Result<M>> {
  let value = $state.raw<Result<M>>();
  let error = $state<string | null>(null);
  // As text, so that an equal input does not count as a change.
  const wanted = $derived(JSON.stringify([input(), revision?.(), live.snapshots]));
  let next: Input<M> | null = null;
  let fetching = false;

  async function fetchNext(): Promise<void> {
    fetching = true;
    while (next) {
      const sent = next;
      next = null;
      try {
        value = await call(method, sent);
        error = null;
      } catch (refusal) {
        error = messageOf(refusal);
      }
    }
    fetching = false;
  }

  $effect(() => {
    [next] = JSON.parse(wanted) as [Input<M>];
    if (!fetching) void untrack(fetchNext);
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
  };
}
