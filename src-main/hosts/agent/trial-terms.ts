import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';

/** What a benchmark's console tells an agent's commands, through its data directory. */
const TrialTerms = z.object({ profile: z.enum(['full', 'paper']), instructions: z.string() });
export type TrialTerms = z.infer<typeof TrialTerms>;

const fileIn = (dataDirectory: string): string => join(dataDirectory, 'trial.json');

export const writeTrialTerms = (dataDirectory: string, terms: TrialTerms): void =>
  writeFileSync(fileIn(dataDirectory), JSON.stringify(terms));

/** Null for any other console. */
export function trialTermsIn(dataDirectory: string): TrialTerms | null {
  const file = fileIn(dataDirectory);
  if (!existsSync(file)) return null;
  try {
    return TrialTerms.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new Refusal('invalid_file', `${file} does not hold a benchmark's terms.`, { cause });
  }
}
