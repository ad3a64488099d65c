import { Refusal, type ErrorCode } from '../../src-main/api/errors.ts';
import type { Input, MethodName, Result } from '../../src-main/api/methods.ts';
import { access } from './access.svelte.ts';
import { signed } from './authorship.ts';

/** Fetches from the API with the token. Rejects with a `Refusal`. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const { token } = access;
  const headers = { Authorization: `Bearer ${token ?? ''}`, 'Content-Type': 'application/json' };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch((cause: unknown) => {
    throw new Refusal('unavailable', 'The console is not answering.', { cause });
  });
  if (response.ok) return response;
  const { error } = (await response.json()) as { error: { code: ErrorCode; message: string } };
  if (error.code === 'unauthorised' && token === access.token) access.refuse();
  throw new Refusal(error.code, error.message);
}

export async function call<M extends MethodName>(
  method: M,
  input: Input<M>,
  signal?: AbortSignal,
): Promise<Result<M>> {
  const body = JSON.stringify(signed(method, input));
  const response = await request(method, { method: 'POST', body, signal });
  return (await response.json()) as Result<M>;
}

/** A call that is still made if the page closes. */
export const callToTheEnd = <M extends MethodName>(method: M, input: Input<M>): Promise<unknown> =>
  request(method, { method: 'POST', body: JSON.stringify(input), keepalive: true });

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));
