import { Refusal } from '../../api/errors.ts';
import type { Model } from '../../api/models.ts';

const HOSTED = {
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  'openai-compatible': '',
};

// Servers print 0.0.0.0 as their address, and connecting to it stays on this machine.
const isThisMachine = ({ hostname }: URL): boolean =>
  /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);

/** The base of a model's API. Refuses one that would expose a key, without repeating it. */
export function addressOf({ provider, url }: Model): URL {
  const address = new URL(url ?? HOSTED[provider]);
  if (address.username || address.password || address.search || address.hash) {
    throw new Refusal(
      'invalid_input',
      "A model's address cannot hold a user name, a password or a query. Keys belong in the environment or the keychain.",
    );
  }
  if (address.protocol === 'http:' && provider !== 'openai-compatible' && !isThisMachine(address)) {
    throw new Refusal(
      'invalid_input',
      `The ${provider} key would go to ${address.host} unencrypted. Use an https:// address.`,
    );
  }
  address.pathname = address.pathname.replace(/\/(?:chat\/completions|responses|messages)\/?$/, '');
  return address;
}

/** The host that a model's pictures go to, unless it is this machine. */
export function pictureHost(model: Model): string | null {
  const address = addressOf(model);
  return isThisMachine(address) ? null : address.host;
}

export const modelName = ({ provider, name }: Model): string => `${provider}:${name}`;
