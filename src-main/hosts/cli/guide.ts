import { Refusal } from '../../api/errors.ts';
import type { Guide } from '../../bench/guides/guide.ts';
import { GUIDE_INSTRUCTIONS, ModelGuide } from '../../bench/guides/model.ts';
import { scriptedGuide } from '../../bench/guides/scripted.ts';
import { standIn, type Handled } from '../../bench/guides/stand-in.ts';
import { Ledger } from '../../bench/running/ledger.ts';
import type { DataOptions } from '../console/data-directory.ts';
import { requireConsole } from '../console/running.ts';
import { askedToEnd } from '../lifetime.ts';
import { originOf } from '../server/address.ts';
import { clientOf } from '../server/client.ts';
import { checkAccess } from './model-access.ts';
import { modelFrom } from './model-flags.ts';
import { printable, type OutputOptions } from './output.ts';
import { promptIn } from './prompt-file.ts';

export interface GuideOptions extends DataOptions, OutputOptions {
  guideModel?: string;
  guideModelUrl?: string;
  guidePrompt?: string;
}

async function guideFrom({ guideModel, guideModelUrl, guidePrompt }: GuideOptions): Promise<Guide> {
  if (guideModel === undefined) {
    if (guideModelUrl === undefined && guidePrompt === undefined) return scriptedGuide;
    const stray = guidePrompt === undefined ? '--guide-model-url' : '--guide-prompt';
    throw new Refusal('invalid_input', `${stray} needs --guide-model.`);
  }
  const model = modelFrom(guideModel, guideModelUrl, '--guide-model');
  const instructions = await promptIn(guidePrompt, GUIDE_INSTRUCTIONS);
  await checkAccess(model);
  return new ModelGuide(model, new Ledger().meterFor(model), instructions);
}

const inWords = ({ robot, question, answer, leftBecause }: Handled): string =>
  [
    `${robot}: ${question}`,
    answer === null ? `  Left to people. ${leftBecause}` : `  Guide: ${answer}`,
  ]
    .map(printable)
    .join('\n');

export async function guide(options: GuideOptions): Promise<void> {
  const chosen = await guideFrom(options);
  const address = await requireConsole(options);
  const ending = new AbortController();
  const { signal } = ending;
  void askedToEnd().then(() => ending.abort());
  console.error(`Answering the simulated robots of ${originOf(address)}. Ctrl-C ends it.`);
  try {
    for await (const handled of standIn(clientOf(address, signal), chosen, signal))
      console.log(options.json ? JSON.stringify(handled) : inWords(handled));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
