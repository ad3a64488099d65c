import { Refusal } from '../../api/errors.ts';
import { Model, Provider } from '../../api/models.ts';

const PROVIDERS = `${Provider.options.join(', ')} (or gemini, for google)`;

/** The text is not repeated in the refusal, because it may be a key in the wrong place. */
export function providerCalled(text: string): Provider {
  const name = text.trim().toLowerCase();
  const { data } = Provider.safeParse(name === 'gemini' ? 'google' : name);
  if (data) return data;
  throw new Refusal('invalid_input', `The provider must be one of ${PROVIDERS}.`);
}

/** The model that `--model PROVIDER:NAME` and `--model-url` stand for. */
export function modelFrom(text: string, url: string | undefined, flag = '--model'): Model {
  const [provider = '', ...rest] = text.split(':');
  const name = rest.join(':');
  if (name.trim() === '') {
    throw new Refusal('invalid_input', `Give ${flag} as PROVIDER:NAME, such as openai:gpt-5.`);
  }
  const { data, error } = Model.safeParse({ provider: providerCalled(provider), name, url });
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new Refusal('invalid_input', `${path[0] === 'url' ? `${flag}-url` : flag}: ${message}.`);
}
