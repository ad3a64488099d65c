import { Option, type Command } from 'commander';
import { Refusal } from '../../api/errors.ts';
import { DEFAULT_PORT } from '../server/address.ts';
import { parsePort, parseSpeed } from './arguments.ts';

// The options that several commands share.

export const json = () => new Option('--json', 'print the result alone on stdout, as JSON');

export const touchesMemory = (command: Command): Command =>
  command
    .option('--data <dir>', "data directory (default: EVOLIFE_DATA, or the user's data folder)")
    .option('--demo', 'use the simulated lab and its own memory');

export const startsConsole = (command: Command): Command =>
  touchesMemory(command)
    .option('--port <n>', `port; 0 picks one (default: ${DEFAULT_PORT} if free)`, parsePort)
    .option('--speed <x>', 'with --demo, simulated seconds a second (default: 1)', parseSpeed)
    .hook('preAction', (hooked) => {
      const { speed, demo } = hooked.opts<{ speed?: number; demo?: boolean }>();
      if (speed !== undefined && !demo) throw new Refusal('invalid_input', '--speed needs --demo.');
    });

/** The action gets the two flags as one `model`. */
export const choosesModel = (command: Command): Command =>
  command
    .option(
      '--model <provider:name>',
      'the Navigator: openai, anthropic, google or openai-compatible, then the model',
    )
    .option('--model-url <url>', "the model server's address, in place of the provider's own")
    .hook('preAction', async (hooked) => {
      const { model, modelUrl } = hooked.opts<{ model?: string; modelUrl?: string }>();
      if (model !== undefined) {
        const { modelFrom } = await import('./model-flags.ts');
        hooked.setOptionValue('model', modelFrom(model, modelUrl));
      } else if (modelUrl !== undefined) {
        throw new Refusal('invalid_input', '--model-url needs --model.');
      }
    });
