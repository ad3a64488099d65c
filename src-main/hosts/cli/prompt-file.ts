import { readFile } from 'node:fs/promises';
import { messageOf, Refusal } from '../../api/errors.ts';

const LONGEST_PROMPT = 100_000;

/** A model's instructions: those in the file, if one is given. */
export async function promptIn(file: string | undefined, ours: string): Promise<string> {
  if (file === undefined) return ours;
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw new Refusal('invalid_file', `Cannot read ${file}: ${messageOf(cause)}.`, { cause });
  });
  const prompt = new TextDecoder().decode(bytes).replaceAll('\r\n', '\n').trim();
  if (prompt !== '' && prompt.length <= LONGEST_PROMPT && !prompt.includes('\0')) return prompt;
  throw new Refusal(
    'invalid_file',
    `${file} must hold 1 to ${LONGEST_PROMPT} characters of UTF-8.`,
  );
}
