import { untrack } from 'svelte';
import { messageOf } from '../../src-main/api/errors.ts';
import type { Input, MethodName, Result } from '../../src-main/api/methods.ts';
import { call } from './http.ts';
import { inLane } from './lanes.ts';
import { live } from './live.svelte.ts';

export interface Query<T> {
  /** Undefined until the first result. The last result stays while the next is fetched. */
  readonly value: T | undefined;
  readonly error: string | null;
  /** Whether `value` is missing, or still answers an earlier input. */
  readonly isPending: boolean;
  retry: () => void;
}

/**
 * A result that is fetched again when its input or `revision` changes, and after a reconnect.
 * One call is under way at a time, so a burst of changes costs two calls.
 */
export function query<M extends MethodName>(
  method: M,
  input: () => Input<M>,
  revision?: () => unknown,
  inTurn = (fetch: () => Promise<void>) => fetch(),
): Query<Result<M>> {
  let answer = $state.raw<{ asked: string; value: Result<M> }>();
  let failure = $state.raw<{ asked: string; message: string }>();
  let retries = $state(0);
  // As text, so that an equal input does not count as a change.
  const wanted = $derived(JSON.stringify(input()));
  const occasion = $derived(JSON.stringify([revision?.(), live.snapshots, retries]));
  let next: string | null = null;
  let fetching = false;

  async function fetchNext(): Promise<void> {
    const asked = next;
    next = null;
    if (asked === null) return;
    try {
      answer = { asked, value: await call(method, JSON.parse(asked) as Input<M>) };
      failure = undefined;
    } catch (refusal) {
      failure = { asked, message: messageOf(refusal) };
    }
  }

  async function catchUp(): Promise<void> {
    fetching = true;
    while (next !== null) await inTurn(fetchNext);
    fetching = false;
  }

  $effect(() => {
    [next] = [wanted, occasion];
    if (!fetching) void untrack(catchUp);
    return () => (next = null);
  });

  return {
    get value() {
      return answer?.value;
    },
    get error() {
      return failure && failure.asked === wanted ? failure.message : null;
    },
    get isPending() {
      return answer?.asked !== wanted;
    },
    retry: () => retries++,
  };
}

/**
 * For reads of the history, which can take a second or two. They share one lane, so however fast
 * the operator types or changes tabs, they take only one connection from Stop.
 */
export const slowQuery = <M extends MethodName>(
  method: M,
  input: () => Input<M>,
  revision: () => unknown,
): Query<Result<M>> =>
  query(method, input, revision, (fetch) => inLane('history', new AbortController().signal, fetch));
