import { z } from 'zod';
import { Model } from '../api/models.ts';

export const Suite = z.enum(['route', 'object', 'instance', 'sequence']);
export type Suite = z.infer<typeof Suite>;

export const Benchmark = z.enum(['r2r', 'rxr', 'hm3d', 'ovon', 'vlln', 'coin', 'lhpr', 'goat']);
export type Benchmark = z.infer<typeof Benchmark>;

export const Dataset = z.object({
  benchmark: Benchmark,
  language: z.string().nullable(),
  /** Of the sampled episodes, as they were read. */
  sha256: z.string(),
  /** The version of Habitat-Sim that the bridges ran. */
  habitat: z.string(),
});
export type Dataset = z.infer<typeof Dataset>;

export const Condition = z.enum([
  'cold',
  'first',
  'unconfirmed',
  'revisit',
  'revisit-no-text',
  'revisit-no-photos',
  'revisit-no-dialogue',
  'revisit-no-routes',
  'revisit-no-map',
  'changed',
  'transfer',
  'reset',
]);
export type Condition = z.infer<typeof Condition>;

/** All that decides a run's results. Runs with equal settings can be resumed and merged. */
export const Settings = z.object({
  suite: Suite,
  /** Null for episodes of our own, in our simulator. */
  dataset: Dataset.nullable().default(null),
  /** In all, over the worlds and the shards. */
  episodes: z.int().positive(),
  /** Null for every one. */
  episodeIds: z.array(z.string()).nullable(),
  seed: z.int(),
  conditions: z.array(Condition),
  profile: z.enum(['full', 'paper']),
  navigator: z.enum(['built-in', 'random', 'model', 'agent']),
  model: Model.nullable(),
  /** An outside agent's shell command. */
  agent: z.string().nullable().default(null),
  /** Null for the scripted Guide. */
  guideModel: Model.nullable(),
  /** The instructions that each model or agent was given; null where there was none. */
  prompts: z.object({ navigator: z.string().nullable(), guide: z.string().nullable() }),
  /** These three are for each goal. */
  maxQuestions: z.int(),
  maxDecisions: z.int(),
  timeoutSeconds: z.number(),
  missRate: z.number(),
  poseDrift: z.number(),
  depthNoise: z.number(),
});
export type Settings = z.infer<typeof Settings>;
