import type { Caps, Model, Provider, Settings } from '../../src-main/api/models.ts';
import { PROVIDERS } from './providers.ts';

export interface ModelDraft {
  name: string;
  url: string;
  pixels: Model['pixels'];
  reasoningEffort: Model['reasoningEffort'];
  prices: Record<'input' | 'cachedInput' | 'output', number | null>;
}

/** The settings as the form holds them. */
export interface SettingsDraft {
  usesModel: boolean;
  provider: Provider;
  /** One for each provider, so that no provider's key is sent to another's address. */
  models: Record<Provider, ModelDraft>;
  caps: Caps;
}

const modelDraft = (model: Model | null): ModelDraft => ({
  name: model?.name ?? '',
  url: model?.url ?? '',
  pixels: model?.pixels ?? 'auto',
  reasoningEffort: model?.reasoningEffort,
  prices: { input: null, cachedInput: null, output: null, ...model?.prices },
});

export const draftOf = ({ model, caps }: Settings): SettingsDraft => ({
  usesModel: model !== null,
  provider: model?.provider ?? 'openai',
  models: Object.fromEntries(
    Object.keys(PROVIDERS).map((key) => [key, modelDraft(key === model?.provider ? model : null)]),
  ) as SettingsDraft['models'],
  caps: { ...caps },
});

export function modelOf({ provider, models }: SettingsDraft): Model {
  const { name, url, pixels, reasoningEffort, prices } = models[provider];
  const { input, cachedInput, output } = prices;
  return {
    provider,
    name: name.trim(),
    url: url.trim() || null,
    pixels,
    reasoningEffort,
    prices: input === null || output === null ? null : { input, cachedInput, output },
  };
}

export const settingsOf = (draft: SettingsDraft): Settings => ({
  model: draft.usesModel ? modelOf(draft) : null,
  caps: draft.caps,
});

export const areAlike = (a: SettingsDraft, b: SettingsDraft): boolean =>
  JSON.stringify(settingsOf(a)) === JSON.stringify(settingsOf(b));
