import { untrack } from 'svelte';
import type { Input, MethodName, Result } from '../../src-main/api/methods.ts';
import { query } from '../client/query.svelte.ts';

export interface SlowQuery<T> {
  readonly value: T | undefined;
  readonly error: string | null;
  /** Whether `value` is missing, or still answers an earlier input. */
  readonly isPending: boolean;
}

/** A query that can take long enough for its last result to be mistaken for the next. */
export function slowQuery<M extends MethodName>(
  method: M,
  input: () => Input<M>,
  revision: () => unknown,
): SlowQuery<Result<M>> {
  const result = query(method, input, revision);
  const asked = $derived(JSON.stringify(input()));
  const outdated = $derived.by(() => {
    void asked;
    return untrack(() => result.value);
  });
  return {
    get value() {
      return result.value;
    },
    get error() {
      return result.error;
    },
    get isPending() {
      return result.value === outdated;
    },
  };
}
