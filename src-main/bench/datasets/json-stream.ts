import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { JSONParser, TokenType } from '@streamparser/json';
import { messageOf, Refusal } from '../../api/errors.ts';

const DEEPEST = 32;
/** Of one episode, or of one category's goals with their view points. */
const MOST_MEGABYTES = 128;
/** About what that many megabytes of view points hold. A denser item would take gigabytes. */
const MOST = { containers: 2_500_000, commas: 6_000_000 };

export interface Member {
  /** The keys that lead to it, such as `episodes` and 3. */
  path: string[];
  value: unknown;
}

/** The values at some paths of a JSON file, such as `$.episodes.*`. Nothing else of it is kept. */
export async function* membersOf(
  file: string,
  paths: string[],
  signal: AbortSignal,
): AsyncGenerator<Member> {
  const parser = new JSONParser({ paths, keepStack: false });
  const found: Member[] = [];
  let depth = 0;
  const held = { bytes: 0, containers: 0, commas: 0 };
  parser.onValue = ({ stack, key, value }) =>
    found.push({ path: [...stack.slice(1).map((it) => it.key), key].map(String), value });
  parser.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      depth++;
      held.containers++;
    }
    if (token === TokenType.COMMA) held.commas++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > DEEPEST) throw new Error(`it is nested more than ${DEEPEST} deep`);
    if (depth <= 2) held.bytes = held.containers = held.commas = 0;
    if (held.containers > MOST.containers || held.commas > MOST.commas)
      throw new Error('one of its items holds millions of values');
  };

  const stored = createReadStream(file);
  const isPacked = /\.gz$/i.test(file);
  try {
    // The loop is told of either stream's failure.
    for await (const chunk of isPacked ? pipeline(stored, createGunzip(), () => {}) : stored) {
      signal.throwIfAborted();
      held.bytes += (chunk as Buffer).length;
      if (held.bytes > MOST_MEGABYTES * 2 ** 20)
        throw new Error(`one of its items is larger than ${MOST_MEGABYTES} MB`);
      parser.write(chunk as Buffer);
      yield* found.splice(0);
    }
    if (!parser.isEnded) throw new Error('it is empty or cut short');
  } catch (cause) {
    signal.throwIfAborted();
    const form = isPacked ? 'gzipped JSON' : 'JSON';
    throw new Refusal('invalid_file', `${file} cannot be read as ${form}: ${messageOf(cause)}.`, {
      cause,
    });
  }
}
