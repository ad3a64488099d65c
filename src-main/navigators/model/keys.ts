import { messageOf, Refusal } from '../../api/errors.ts';
import type { ModelAccess, Provider } from '../../api/models.ts';
import { keepSecret } from '../../log/redaction.ts';

/** Where each provider's key is looked for, in order, before the keychain. */
export const KEY_VARIABLES: Record<Provider, [string, ...string[]]> = {
  openai: ['OPENAI_API_KEY'],
  anthropic: ['ANTHROPIC_API_KEY'],
  google: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
  'openai-compatible': ['OPENAI_COMPATIBLE_API_KEY'],
};

const SERVICE = 'EvoLife Console';

export interface Key {
  secret: string;
  source: NonNullable<ModelAccess['keySource']>;
  /** The variable that it came from, if it did. */
  variable?: string;
}

/** Whether a header can carry it. */
export const isWellFormed = (secret: string): boolean => /^[!-~]+$/.test(secret);

async function entryOf(provider: Provider) {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Linux's other store, the kernel's keyring, would forget the key at the next boot.
  return new AsyncEntry(SERVICE, provider, { linux: { store: 'secret-service' } });
}

export async function findKey(provider: Provider): Promise<Key | null> {
  const key = await lookUp(provider);
  if (key) keepSecret(key.secret);
  return key;
}

async function lookUp(provider: Provider): Promise<Key | null> {
  for (const variable of KEY_VARIABLES[provider]) {
    const secret = process.env[variable]?.trim();
    if (secret) return { secret, source: 'environment', variable };
  }
  const secret = await entryOf(provider)
    .then((entry) => entry.getPassword())
    .catch(() => null);
  return secret ? { secret, source: 'keychain' } : null;
}

export async function storeKey(provider: Provider, key: string): Promise<void> {
  const secret = key.trim();
  if (!isWellFormed(secret)) {
    throw new Refusal('invalid_input', 'A key is one word of letters, digits and punctuation.');
  }
  try {
    await (await entryOf(provider)).setPassword(secret);
  } catch (error) {
    throw noKeychain(provider, error);
  }
}

/** Returns whether there was one. */
export async function deleteKey(provider: Provider): Promise<boolean> {
  try {
    return await (await entryOf(provider)).deleteCredential();
  } catch (error) {
    throw noKeychain(provider, error);
  }
}

const noKeychain = (provider: Provider, error: unknown): Refusal =>
  new Refusal(
    'unavailable',
    `This machine has no keychain that can be used (${messageOf(error).split('\n')[0]}). ` +
      `Use the environment variable ${KEY_VARIABLES[provider][0]} instead.`,
  );
