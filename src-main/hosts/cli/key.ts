import { createInterface } from 'node:readline';
import { Refusal } from '../../api/errors.ts';
import { deleteKey, KEY_VARIABLES, storeKey } from '../../navigators/model/keys.ts';
import { providerCalled } from './model-flags.ts';
import { warn } from './output.ts';

/** With no output to write to, a terminal's typing is not shown. */
async function readSecret(prompt: string): Promise<string> {
  const terminal = process.stdin.isTTY;
  const lines = createInterface({ input: process.stdin, terminal });
  if (terminal) console.error(prompt);
  try {
    for await (const line of lines) if (terminal || line.trim()) return line.trim();
    return '';
  } finally {
    lines.close();
    process.stdin.destroy();
  }
}

export async function keySet(name: string): Promise<void> {
  const provider = providerCalled(name);
  const key = await readSecret(`Paste the key for ${provider}, and press Enter. It is not shown.`);
  if (!key) throw new Refusal('invalid_input', 'No key was given on standard input.');
  await storeKey(provider, key);
  console.log(`The key for ${provider} is in the system keychain.`);
  const variable = KEY_VARIABLES[provider].find((candidate) => process.env[candidate]?.trim());
  if (variable) warn([`${variable} is set, and is used in its place.`]);
}

export async function keyRemove(name: string): Promise<void> {
  const provider = providerCalled(name);
  console.log(
    (await deleteKey(provider))
      ? `The key for ${provider} has been removed from the system keychain.`
      : `The system keychain has no key for ${provider}.`,
  );
}
