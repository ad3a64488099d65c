import { Refusal } from '../../api/errors.ts';
import { Model, ReasoningEffort } from '../../api/models.ts';
import { GUIDE_INSTRUCTIONS } from '../../bench/guides/model.ts';
import { Condition, Settings, Suite } from '../../bench/settings.ts';
import type { RunHeader } from '../../bench/trial.ts';
import { INSTRUCTIONS, PAPER_INSTRUCTIONS } from '../../navigators/instructions.ts';
import { numbersIn } from './arguments.ts';
import { oneOf } from './choices.ts';
import { modelFrom } from './model-flags.ts';
import type { OutputOptions } from './output.ts';
import { promptIn } from './prompt-file.ts';

export interface BenchFlags extends OutputOptions {
  world?: string[];
  level?: string;
  suite?: string;
  dataset?: string[];
  bridge?: string[];
  benchmark?: string;
  language?: string;
  episodes?: number;
  episodeIds?: string[];
  seed?: number;
  conditions?: string[];
  model?: string;
  modelUrl?: string;
  prices?: string;
  prompt?: string;
  reasoningEffort?: string;
  navigator?: string;
  agent?: string;
  profile?: string;
  guideModel?: string;
  guideModelUrl?: string;
  guidePrices?: string;
  guidePrompt?: string;
  maxQuestions?: number;
  maxDecisions?: number;
  timeout?: number;
  missRate?: number;
  poseDrift?: number;
  depthNoise?: number;
  out?: string;
  shard?: NonNullable<RunHeader['shard']>;
  jobs?: number;
  keepMemories?: boolean;
}

const MOST_EPISODES = 100_000;

/** Each of these means nothing without the first. */
const NEEDS = [
  ['dataset', '--dataset', ['bridge', 'benchmark', 'language']],
  ['model', '--model', ['modelUrl', 'prices', 'reasoningEffort']],
  ['guideModel', '--guide-model', ['guideModelUrl', 'guidePrices', 'guidePrompt']],
] as const;

const refusal = (message: string) => new Refusal('invalid_input', message);

/** The items of lists that were given with commas, spaces or both. */
const itemsOf = (lists: string[]): string[] => [
  ...new Set(lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean)),
];

export async function settingsFrom(flags: BenchFlags): Promise<Settings> {
  for (const [needed, flag, dependants] of NEEDS) {
    const stray = dependants.find((it) => flags[it] !== undefined && flags[needed] === undefined);
    if (stray) throw refusal(`--${stray.replace(/[A-Z]/g, '-$&').toLowerCase()} needs ${flag}.`);
  }
  const { model, guideModel } = modelsFrom(flags);
  const agent = commandIn(flags.agent);
  const policy = oneOf('--navigator', ['built-in', 'random'] as const, flags.navigator);
  const navigator = model ? 'model' : agent ? 'agent' : (policy ?? 'built-in');
  const takesPrompt = model !== null || agent !== null;
  if (flags.prompt !== undefined && !takesPrompt)
    throw refusal('--prompt needs --model or --agent.');
  const profile = oneOf('--profile', Settings.shape.profile.options, flags.profile) ?? 'full';
  if (profile === 'paper' && navigator === 'built-in') {
    throw refusal(
      '--profile paper needs --model or --agent: it has no detections, and the built-in policy cannot see.',
    );
  }
  const episodeIds = flags.episodeIds ? itemsOf(flags.episodeIds) : null;
  const episodes = episodeIds?.length ?? flags.episodes ?? 10;
  if (episodes < 1 || episodes > MOST_EPISODES)
    throw refusal(`A run has from 1 to ${MOST_EPISODES} episodes.`);
  const conditions = itemsOf(flags.conditions ?? ['first,revisit']).map((name) =>
    oneOf('--conditions', Condition.options, name)!,
  );
  if (conditions.length === 0) throw refusal('--conditions needs a condition, such as first.');
  const ours = profile === 'paper' ? PAPER_INSTRUCTIONS : INSTRUCTIONS;

  return {
    suite: oneOf('--suite', Suite.options, flags.suite) ?? 'object',
    dataset: null,
    ...{ episodes, episodeIds, seed: flags.seed ?? 1, conditions: [...new Set(conditions)] },
    ...{ profile, navigator, model, agent, guideModel },
    prompts: {
      navigator: takesPrompt ? await promptIn(flags.prompt, ours) : null,
      guide: guideModel && (await promptIn(flags.guidePrompt, GUIDE_INSTRUCTIONS)),
    },
    maxQuestions: flags.maxQuestions ?? 10,
    maxDecisions: flags.maxDecisions ?? 500,
    timeoutSeconds: flags.timeout ?? (takesPrompt || guideModel ? 7200 : 600),
    missRate: flags.missRate ?? 0.1,
    poseDrift: flags.poseDrift ?? 0,
    depthNoise: flags.depthNoise ?? 0,
  };
}

function commandIn(text: string | undefined): string | null {
  if (text === undefined) return null;
  if (text.trim() === '') throw refusal('--agent needs a command, such as "python agent.py".');
  if (process.platform === 'win32') throw refusal('--agent needs a POSIX shell. Run it in WSL.');
  if (/:\/\/[^\s/@$]+@/.test(text)) {
    throw refusal(
      'The --agent command is stored with the results, so its addresses cannot hold a user name or a password. Put them in the environment.',
    );
  }
  return text;
}

function modelsFrom(flags: BenchFlags): Pick<Settings, 'model' | 'guideModel'> {
  const effort = oneOf('--reasoning-effort', ReasoningEffort.options, flags.reasoningEffort);
  const model =
    flags.model === undefined
      ? null
      : {
          ...priced(modelFrom(flags.model, flags.modelUrl), '--prices', flags.prices),
          ...(effort && { reasoningEffort: effort }),
        };
  if (flags.guideModel === undefined) return { model, guideModel: null };
  // One provider's key must never go to an address that was given for another's.
  const isSameProvider = flags.guideModel.split(':')[0] === flags.model?.split(':')[0];
  const url = flags.guideModelUrl ?? (isSameProvider ? flags.modelUrl : undefined);
  const guide = modelFrom(flags.guideModel, url, '--guide-model');
  return { model, guideModel: priced(guide, '--guide-prices', flags.guidePrices) };
}

function priced(model: Model, flag: string, text: string | undefined): Model {
  if (text === undefined) return model;
  const [input, output, cachedInput = null, ...more] = numbersIn(text) ?? [];
  const { data } = Model.safeParse({ ...model, prices: { input, output, cachedInput } });
  if (data && more.length === 0) return data;
  throw refusal(`${flag} takes the prices of a million tokens in, out and cached, such as 2.5,10.`);
}
