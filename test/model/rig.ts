import { beforeEach, onTestFinished, vi } from 'vitest';
import { KEY_VARIABLES } from '../../src-main/navigators/model/keys.ts';
import { openLab, room } from '../support/lab.ts';
import { startModelServer } from '../support/model-server.ts';

export const PROVIDERS = ['openai', 'anthropic', 'google', 'openai-compatible'];
const NAMES = {
  openai: 'gpt-5',
  anthropic: 'claude-opus-4-5',
  google: 'gemini-3-pro-preview',
  'openai-compatible': 'local',
};

export const keyOf = (provider) => `sk-planted-${provider}-4f9a1c77e2`;

/** Stands in for the system's, so that no test reads or changes a real one. Null is no keychain. */
export const keychain = { entries: null };

vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: class {
    constructor(service, account) {
      if (!keychain.entries) throw new Error('No secret service');
      this.name = `${service}/${account}`;
    }
    getPassword = async () => keychain.entries.get(this.name) ?? null;
    setPassword = async (secret) => void keychain.entries.set(this.name, secret);
    deleteCredential = async () => keychain.entries.delete(this.name);
  },
}));

beforeEach(() => {
  keychain.entries = null;
  for (const [provider, [first, ...others]] of Object.entries(KEY_VARIABLES)) {
    vi.stubEnv(first, keyOf(provider));
    for (const variable of others) vi.stubEnv(variable, undefined);
  }
  return () => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  };
});

export const HALL = { start: { at: [2, 4], facing: 0 }, walls: [room(0, 0, 12, 8)] };
export const ALL_ROUND = { cameras: ['front', 'left', 'back', 'right'] };
export const LEFT = ['move', { direction: 'left' }];
export const ARRIVED = ['stop', { result: 'arrived', summary: 'Here.' }];

/** A lab whose saved model is a scripted server on this machine. One camera is quicker than four. */
export async function drivenBy(provider, script = [], options = {}) {
  const { model: fields, caps = {}, world = HALL, server: serverOptions, ...labOptions } = options;
  const server = await startModelServer(script, serverOptions);
  onTestFinished(() => server.close());
  const lab = await openLab(world, { cameras: ['front'], ...labOptions });
  const model = server.model(provider, { name: NAMES[provider], ...fields });
  await lab.call('settings.save', { model, caps });
  const transcript = ({ id }, decision) => lab.call('tasks.transcript', { id, decision });
  return { lab, server, requests: server.requests, model, transcript };
}

/** Anthropic's cache marks move along, and are no part of what is cached. */
export const withoutMarks = (value) =>
  JSON.stringify(value, (key, field) => (key === 'cache_control' ? undefined : field));

/** Whether a request is the one before it with turns added, and nothing else changed. */
export function continues(request, before) {
  const rest = ({ body }) => withoutMarks({ ...body, input: 0, messages: 0, contents: 0 });
  return (
    request.turns.length > before.turns.length &&
    rest(request) === rest(before) &&
    withoutMarks(request.turns.slice(0, before.turns.length)) === withoutMarks(before.turns)
  );
}
