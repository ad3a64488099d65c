import { z } from 'zod';
import { Usage } from './records.ts';

export const Provider = z.enum(['openai', 'anthropic', 'google', 'openai-compatible']);
export type Provider = z.infer<typeof Provider>;

export const ReasoningEffort = z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']);

const price = z.number().min(0).max(100_000);
const cap = z.number().positive().nullable().default(null);

export const Model = z
  .object({
    provider: Provider,
    name: z.string().trim().min(1).max(200),
    /** In place of the provider's own address. An OpenAI-compatible server needs one. */
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' })
      .max(2000)
      .nullable()
      .default(null),
    /** How the model gives positions in a picture. `auto` goes by its family. */
    pixels: z.enum(['auto', 'pixels', 'xy-1000', 'yx-1000']).default('auto'),
    /** The provider's own, unless given. */
    reasoningEffort: ReasoningEffort.optional(),
    /** For a million tokens, in any one currency. */
    prices: z
      .object({ input: price, cachedInput: price.nullable().default(null), output: price })
      .nullable()
      .default(null),
  })
  .refine(({ provider, url }) => provider !== 'openai-compatible' || url !== null, {
    path: ['url'],
    error: 'an OpenAI-compatible server needs its address, such as http://127.0.0.1:11434/v1',
  });
export type Model = z.infer<typeof Model>;

/** Checked before each call to the model. Null is no cap. */
export const Caps = z.object({ taskTokens: cap, taskCost: cap, dayTokens: cap, dayCost: cap });
export type Caps = z.infer<typeof Caps>;

/** With no model, the built-in policy drives. */
export const Settings = z.object({ model: Model.nullable(), caps: Caps });
export type Settings = z.infer<typeof Settings>;

export const ModelAccess = z.object({
  /** The host that camera pictures would go to, unless it is this machine. */
  picturesGoTo: z.string().nullable(),
  /** Whether an operator has agreed to that. */
  picturesAccepted: z.boolean(),
  /** Where its key was found. The key itself is never given out. */
  keySource: z.enum(['environment', 'keychain']).nullable(),
  /** The environment variable that its key is read from. */
  keyVariable: z.string(),
});
export type ModelAccess = z.infer<typeof ModelAccess>;

export const SettingsView = Settings.extend({
  /** Whether `--model` chose the model for this run, in place of the stored one. */
  fromCommandLine: z.boolean(),
  /** Since local midnight. */
  today: Usage,
});
export type SettingsView = z.infer<typeof SettingsView>;

export const ModelCheck = z.object({
  check: z.enum(['key', 'tools', 'vision']),
  /** `skipped` when an earlier failure makes the check meaningless. */
  result: z.enum(['passed', 'failed', 'skipped']),
  message: z.string(),
});
export type ModelCheck = z.infer<typeof ModelCheck>;
