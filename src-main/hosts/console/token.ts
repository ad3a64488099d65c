import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../api/errors.ts';

/** What an Authorization header can carry unchanged. */
const TOKEN = /^[!-~]+$/;

/** The token from the environment, or else the directory's own, which outlives a restart. */
export function tokenFor(directory: string): string {
  const given = process.env.EVOLIFE_TOKEN?.trim();
  if (given) {
    if (TOKEN.test(given)) return given;
    throw new Refusal('invalid_input', 'EVOLIFE_TOKEN must be printable ASCII with no spaces.');
  }
  const file = join(directory, 'token');
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (TOKEN.test(kept)) return kept;
  const token = randomBytes(24).toString('base64url');
  writeFileSync(file, token, { mode: 0o600 });
  return token;
}
