import type { Command } from 'commander';
import { Refusal } from '../../api/errors.ts';
import { parseRequestSeconds, parseSeconds, parseTurn } from './arguments.ts';
import type { GuideOptions } from './guide.ts';
import type { McpOptions } from './mcp.ts';
import { json, startsConsole, touchesMemory } from './options.ts';
import type { ToolOptions } from './tool.ts';

const PROVIDER = 'openai, anthropic, google or openai-compatible';

/** The commands that connect a Navigator or a Guide: an outside agent's two, and a model's keys. */
export function addNavigatorCommands(program: Command): void {
  const tool = program.command('tool');
  touchesMemory(tool)
    .summary("be a robot's Navigator, one tool call at a time")
    .description(
      "Calls one of the Navigator's tools on the running console, and shows what follows.",
    )
    .argument('[name]', 'the tool; with none, lists the tools and the instructions')
    .argument('[json]', 'its arguments, as a JSON object')
    .option('--task <id>', 'which task, if agents are driving several')
    .option('--why <text>', 'the reason for this call, for the operator')
    .option('--turn <n>', 'the turn that the call is for (default: the last one shown)', parseTurn)
    .option('--wait <seconds>', 'return as busy after this long', parseSeconds)
    .option('--out <dir>', "folder for the pictures (default: the task's, in the data directory)")
    .addOption(json())
    // Commander's own help would ignore the name that it was asked about.
    .helpOption(false)
    .option('-h, --help', 'describe this command, or the tool that is named')
    .addHelpText('after', '\nRun `evolife tool` alone for the tools, and how to use them.')
    .action(async (name?: string, input?: string) => {
      const { help, ...options } = tool.opts<ToolOptions & { help?: boolean }>();
      if (help && !name) tool.help();
      if (help || !name) (await import('./tool-help.ts')).toolHelp(name, options);
      else await (await import('./tool.ts')).tool(name, input, options);
    });

  startsConsole(program.command('mcp'))
    .description("offer the Navigator's tools to an MCP client, on stdin and stdout")
    .option('--wait <seconds>', 'answer as busy after this long', parseRequestSeconds, 40)
    .action(async (options: McpOptions) => (await import('./mcp.ts')).mcp(options));

  touchesMemory(program.command('guide'))
    .summary("answer simulated robots' questions in place of a person")
    .description(
      "Answers the running console's simulated robots from the simulator's truth, until Ctrl-C. " +
        'Real robots, and goals that name no furniture, room or sign of the world, are left to people.',
    )
    .option('--guide-model <provider:name>', 'the Guide (default: a scripted one)')
    .option('--guide-model-url <url>', "its server's address, in place of the provider's own")
    .option('--guide-prompt <file>', 'its instructions, in place of ours')
    .option('--json', 'print a line of JSON for each question')
    .action(async (options: GuideOptions) => (await import('./guide.ts')).guide(options));

  const key = program.command('key').description("keep models' keys in the system keychain");
  const set = key.command('set');
  set
    .description('store a key, read from stdin')
    .argument('<provider>', PROVIDER)
    // Commander's own refusal would print the key.
    .allowExcessArguments()
    .action(async (provider: string) => {
      if (set.args.length > 1) {
        throw new Refusal(
          'invalid_input',
          'Give the key on standard input. Other users can read a command line.',
        );
      }
      await (await import('./key.ts')).keySet(provider);
    });
  key
    .command('remove')
    .description('remove a stored key')
    .argument('<provider>', PROVIDER)
    .action(async (provider: string) => (await import('./key.ts')).keyRemove(provider));
}
