import type { APICallError } from 'ai';
import { messageOf } from '../../api/errors.ts';
import { NavigatorFault } from '../../harness/navigator.ts';
import { ReplyTooLong } from './bounded.ts';
import { clip } from './clip.ts';

const LONGEST_QUOTE = 300;

/** How servers say that a request is too big for the model: in tokens, bytes or pictures. */
const OVERFLOW =
  /context[ _](?:length|window|size|limit)|prompt is too long|input token count|maximum model length|range of input length|request[ _]too[ _]large|too many images|at most \d+ image/i;

const MEANINGS: Record<number, string> = {
  401: 'did not accept the key',
  403: 'refused access',
  404: 'has no such model or path. Check the name, and that the address ends as it should, usually in /v1',
  429: 'is limiting requests',
};

type Kind = 'passing' | 'overflow' | 'lasting';

/** Pauses the task. A `passing` failure may not happen again, and an `overflow` needs a smaller request. */
export class ModelFailure extends NavigatorFault {
  /** In whole sentences. */
  readonly why: string;
  readonly kind: Kind;
  /** How long the server asked to be left alone. */
  readonly waitMs: number | undefined;

  constructor(why: string, kind: Kind = 'lasting', waitMs?: number) {
    super(`The model failed, not the robot. ${why}`);
    this.why = why;
    this.kind = kind;
    this.waitMs = waitMs;
  }
}

/** `hide` takes the key out of what the server said. The error is not kept, as it may hold the key. */
export function failureOf(
  error: unknown,
  host: string,
  hide: (text: string) => string,
): ModelFailure {
  const { statusCode, responseHeaders, responseBody, isRetryable, data, cause } =
    error as Partial<APICallError>;
  if (cause instanceof ReplyTooLong)
    return new ModelFailure(`${host} sent a reply of ${cause.message}.`);
  // With no `data`, the body was not in the provider's form, and the message is only the status's name.
  const said = (data === undefined && responseBody) || messageOf(error);
  const quote = JSON.stringify(clip(hide(said).replace(/\s+/g, ' ').trim(), LONGEST_QUOTE));

  if (isRetryable && (statusCode ?? 0) < 300) {
    return new ModelFailure(`The connection to ${host} failed: ${quote}.`, 'passing');
  }
  if (statusCode === undefined || statusCode < 300) {
    const kind = OVERFLOW.test(said) ? 'overflow' : 'lasting';
    return new ModelFailure(`${host} sent something that is not a model's reply: ${quote}.`, kind);
  }
  if (statusCode < 400) {
    return new ModelFailure(
      `${host} redirects elsewhere (HTTP ${statusCode}). Set the address that it leads to.`,
    );
  }
  const meaning =
    MEANINGS[statusCode] ?? (statusCode < 500 ? 'rejected the request' : 'had an error');
  const why = `${host} ${meaning} (HTTP ${statusCode}: ${quote}).`;
  if (statusCode === 413 || OVERFLOW.test(said)) return new ModelFailure(why, 'overflow');
  return statusCode === 408 || statusCode === 429 || statusCode >= 500
    ? new ModelFailure(why, 'passing', waitAskedFor(responseHeaders ?? {}, responseBody ?? ''))
    : new ModelFailure(why);
}

function waitAskedFor(headers: Record<string, string>, body: string): number | undefined {
  const after = headers['retry-after'] ?? '';
  // The server's own clock, where it gives it, in case ours is wrong.
  const now = Date.parse(headers.date ?? '') || Date.now();
  const wait = [
    Number(headers['retry-after-ms']),
    after === '' ? NaN : Number(after) * 1000,
    Date.parse(after) - now,
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
