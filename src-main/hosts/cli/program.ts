import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { Refusal } from '../../api/errors.ts';
import type { ConsoleOptions } from '../console/console.ts';
import { MANIFEST } from '../package-files.ts';
import { DEFAULT_PORT } from '../server/address.ts';
import {
  parsePort,
  parsePose,
  parseSeconds,
  parseSeed,
  parseSpeed,
  parseTurn,
} from './arguments.ts';
import type { DesktopOptions } from './desktop.ts';
import type { MapImportOptions, MapOptions } from './map.ts';
import type { PlacesOptions } from './places.ts';
import type { RunOptions } from './run.ts';
import type { SimOptions } from './sim.ts';
import type { ToolOptions } from './tool.ts';

// Each action imports its own module, so that a small command does not load the whole console.

const { description, version } = JSON.parse(readFileSync(MANIFEST, 'utf8')) as {
  description: string;
  version: string;
};

const json = () => new Option('--json', 'print the result alone on stdout, as JSON');
const keepGrey = () =>
  new Option('--keep-grey-unknown', "read grey 205 as unknown even if the map's thresholds differ");

const touchesMemory = (command: Command): Command =>
  command
    .option('--data <dir>', "data directory (default: EVOLIFE_DATA, or the user's data folder)")
    .option('--demo', 'use the simulated lab and its own memory');

const startsConsole = (command: Command): Command =>
  touchesMemory(command)
    .option('--port <n>', `port; 0 picks one (default: ${DEFAULT_PORT} if free)`, parsePort)
    .option('--speed <x>', 'with --demo, simulated seconds a second (default: 1)', parseSpeed)
    .hook('preAction', (hooked) => {
      const { speed, demo } = hooked.opts<ConsoleOptions>();
      if (speed !== undefined && !demo) throw new Refusal('invalid_input', '--speed needs --demo.');
    });

export const program = new Command('evolife')
  .description(`${description}.\nWith no command, opens the console.`)
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .hook('preSubcommand', (root, command) => {
    // Ignoring a --data given here would touch the wrong memory.
    const [early] = Object.keys(root.opts());
    if (early) throw new Refusal('invalid_input', `Put --${early} after "${command.name()}".`);
  });

startsConsole(program.command('serve'))
  .description('run the console without a window, and print its address')
  .action(async (options: ConsoleOptions) => (await import('./serve.ts')).serve(options));

program
  .command('sim')
  .description('run a simulated robot behind rosbridge, and print its address')
  .option(
    '--world <file>',
    'ROS map, ProcTHOR house, Open-RMF building or world file (default: the demo lab)',
  )
  .option('--level <name>', 'level of a building')
  .option('--port <n>', 'port; 0 picks one', parsePort, 9090)
  .option('--speed <x>', 'simulated seconds a second (default: 1)', parseSpeed)
  .option('--start <x,y,yaw>', "start, in metres and radians in the world's frame", parsePose)
  .option('--seed <n>', 'seed for furnishing a ROS map', parseSeed)
  .option('--no-map', 'publish no /map')
  .addOption(new Option('--lockstep', 'advance only through /evolife/step').conflicts('speed'))
  .action(async (options: SimOptions) => (await import('./sim.ts')).sim(options));

startsConsole(program.command('run'))
  .description('give a robot one task, and answer its questions here')
  .argument('<goal...>', 'where to go, in words')
  .option('--robot <name>', 'which robot, if there are several')
  .addOption(json())
  .action(async (words: string[], options: RunOptions) =>
    (await import('./run.ts')).run(words.join(' '), options),
  );

touchesMemory(program.command('tool'))
  .summary("be a robot's Navigator, one tool call at a time")
  .description("Calls one of the Navigator's tools on the running console, and shows what follows.")
  .argument('[name]', 'the tool; with none, lists the tools and the instructions')
  .argument('[json]', 'its arguments, as a JSON object')
  .option('--task <id>', 'which task, if agents are driving several')
  .option('--why <text>', 'the reason for this call, for the operator')
  .option('--turn <n>', 'the turn that the call is for (default: the last one shown)', parseTurn)
  .option('--wait <seconds>', 'return as busy after this long', parseSeconds)
  .option('--out <dir>', "folder for the pictures (default: the task's, in the data directory)")
  .addOption(json())
  // Commander's own help would hide the name that it was asked about.
  .helpOption(false)
  .option('-h, --help', 'describe this command, or the tool that is named')
  .addHelpText('after', '\nRun `evolife tool` alone for the tools, and how to use them.')
  .action(
    async (
      name: string | undefined,
      input: string | undefined,
      options: ToolOptions & { help?: true },
      command: Command,
    ) => {
      if (options.help && !name) command.help();
      if (options.help || !name) return (await import('./tool-help.ts')).toolHelp(name, options);
      await (await import('./tool.ts')).tool(name, input, options);
    },
  );

const map = program.command('map').description('read ROS maps');
map
  .command('info')
  .description("describe a map by Nav2's rule")
  .argument('<file>', "the map's YAML file")
  .addOption(keepGrey())
  .addOption(json())
  .action(async (file: string, options: MapOptions) =>
    (await import('./map.ts')).mapInfo(file, options),
  );
touchesMemory(map.command('import'))
  .description('add a floor with this map')
  .argument('<file>', "the map's YAML file")
  .requiredOption('--floor <name>', "the new floor's name")
  .addOption(keepGrey())
  .addOption(json())
  .action(async (file: string, options: MapImportOptions) =>
    (await import('./map.ts')).mapImport(file, options),
  );

const places = program.command('places').description('work with remembered places');
touchesMemory(places.command('list'))
  .description('list the active places')
  .option('--retired', 'list the retired places instead')
  .addOption(json())
  .action(async (options: PlacesOptions) => (await import('./places.ts')).placesList(options));

// Last, because commands inherit the settings that their parent has when they are made.
startsConsole(program)
  .option('--browser', 'use a browser instead of the desktop window')
  .allowExcessArguments()
  .action(async (options: DesktopOptions) => {
    const [word] = program.args;
    if (word) throw new Refusal('invalid_input', `There is no command "${word}". Try --help.`);
    await (await import('./desktop.ts')).desktop(options);
  });
