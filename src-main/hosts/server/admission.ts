import { Refusal } from '../../api/errors.ts';
import type { Input, MethodName } from '../../api/methods.ts';
import { PLACE_FILE_MEGABYTES } from '../../api/place-file.ts';
import { extentOf } from '../../exchange/json-extent.ts';

type Route = MethodName | 'pair';

const MEGABYTE = 2 ** 20;
/** The methods that carry pictures or files. As JSON, a file's text may take twice its size. */
const MEGABYTES: Partial<Record<Route, number>> = {
  'floors.import': 32,
  'floors.match': 32,
  'tasks.create': 32,
  'agent.start': 32,
  'places.previewImport': 2 * PLACE_FILE_MEGABYTES,
  'places.import': 2 * PLACE_FILE_MEGABYTES,
};
const IN_HAND = { calls: 256, bytes: 128 * MEGABYTE };
const JSON_MOST = { depth: 32, values: 500_000 };
/** Whatever halts a robot gets in, however busy the console is. */
const HALTING: readonly Route[] = ['robots.stop', 'tasks.pause', 'tasks.cancel', 'drive.release'];

const busy = () => new Refusal('too_many', 'The console has too many calls in hand. Try again.');

/** Reads one listener's calls, and bounds what they may hold between them. */
export class Admission {
  readonly #inHand = { calls: 0, bytes: 0 };

  /** `answer` validates the input; here it need only be JSON. */
  async admit<T>(
    request: Request,
    route: Route,
    answer: (input: Input<MethodName>) => T | Promise<T>,
  ): Promise<T> {
    const inHand = HALTING.includes(route) ? { calls: 0, bytes: 0 } : this.#inHand;
    if (inHand.calls >= IN_HAND.calls) throw busy();
    let held = 0;
    const hold = (bytes: number): void => {
      if (inHand.bytes + bytes > IN_HAND.bytes) throw busy();
      inHand.bytes += bytes;
      held += bytes;
    };
    inHand.calls++;
    try {
      return await answer(inputIn(await readBody(request, route, hold)));
    } finally {
      inHand.calls--;
      inHand.bytes -= held;
    }
  }
}

/** Not hono's `bodyLimit`, which fails under Node on a request that states no length. */
async function readBody(request: Request, route: Route, hold: (bytes: number) => void) {
  const megabytes = MEGABYTES[route] ?? 1;
  const check = (bytes: number): void => {
    if (bytes <= megabytes * MEGABYTE) return;
    throw new Refusal('too_large', `A request to ${route} may be ${megabytes} MB at most.`);
  };
  check(Number(request.headers.get('Content-Length')));
  const chunks: Uint8Array[] = [];
  let size = 0;
  const body = request.body?.values({ preventCancel: true }) ?? [];
  for await (const chunk of body as AsyncIterable<Uint8Array>) {
    check((size += chunk.length));
    hold(chunk.length);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function inputIn(body: string): Input<MethodName> {
  const { depth, containers, commas } = extentOf(body);
  if (depth > JSON_MOST.depth)
    throw new Refusal('invalid_input', `The request nests more than ${JSON_MOST.depth} deep.`);
  if (containers + commas > JSON_MOST.values)
    throw new Refusal('too_large', `A request may hold ${JSON_MOST.values} values at most.`);
  try {
    return JSON.parse(body.trim() || '{}') as Input<MethodName>;
  } catch (cause) {
    throw new Refusal('invalid_input', 'The request body is not JSON.', { cause });
  }
}
