import { Command, Option } from 'commander';
import { Refusal } from '../../api/errors.ts';
import type { Pose } from '../../api/records.ts';
import type { ConsoleOptions } from '../console/console.ts';
import { manifest } from '../package-files.ts';
import { parsePort, parsePose, parseSeed, parseShare, parseSpeed } from './arguments.ts';
import { addBackupCommands } from './backup-commands.ts';
import { addBenchCommand } from './bench-command.ts';
import type { DesktopOptions } from './desktop.ts';
import { addMemoryCommands } from './memory-commands.ts';
import { addNavigatorCommands } from './navigator-commands.ts';
import { choosesModel, json, startsConsole } from './options.ts';
import { addRobotCommands } from './robot-commands.ts';
import type { RunOptions } from './run.ts';
import type { SimOptions } from './sim.ts';
import { addTaskCommands } from './task-commands.ts';

// Each action imports its own module, so that a small command does not load the whole console.

const { description, version } = manifest();

export const program = new Command('evolife')
  .description(`${description}.\nWith no command, opens the console.`)
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .hook('preSubcommand', (root, command) => {
    // Ignoring a --data given here would touch the wrong memory.
    const early = root.options.find((option) => option.attributeName() in root.opts());
    if (early)
      throw new Refusal('invalid_input', `Put --${early.name()} after "${command.name()}".`);
  });

choosesModel(startsConsole(program.command('serve')))
  .description('run the console without a window, and print its address')
  .action(async (options: ConsoleOptions) => (await import('./serve.ts')).serve(options));

program
  .command('sim')
  .description('run simulated robots behind rosbridge, and print their addresses')
  .option(
    '--world <file>',
    'ROS map, ProcTHOR house, Open-RMF building or world file (default: the demo lab)',
  )
  .option('--level <name>', 'level of a building')
  .option('--port <n>', 'port; 0 picks one', parsePort, 9090)
  .option('--speed <x>', 'simulated seconds a second (default: 1)', parseSpeed)
  .option('--robots <n>', 'how many, each on the next port (default: 1, or one for each --start)')
  .option(
    '--start <x,y,yaw>',
    "start, in metres and radians in the world's frame; may be repeated",
    (text, starts?: Pose[]) => [...(starts ?? []), parsePose(text)],
  )
  .option('--seed <n>', 'seed for furnishing a ROS map, and for misses, drift and noise', parseSeed)
  .option('--robot <name>', 'nav2, move-base, turtlebot or base (default: nav2)')
  .option('--cameras <names>', 'which of front, left, back and right it has (default: all)')
  .option('--battery <percent>', 'charge at the start (default: 100)')
  .option('--no-map', 'publish no /map')
  .option('--slam', 'publish a map that grows as the laser sees more')
  .option('--localisation <kind>', 'true, amcl or odometry (default: true)')
  .option('--map-frame <x,y,yaw>', "where the map's frame lies in the world", parsePose)
  .option('--clock <seconds>', 'added to every stamp')
  .option('--quirks <names>', 'faults of real robots, such as blocking-goals,inertia')
  .option('--miss-rate <share>', 'share of detections that each frame leaves out, from 0 to 1')
  .option('--pose-drift <share>', "error of a metre's odometry, such as 0.01", parseShare)
  .option('--depth-noise <share>', 'error of each depth reading, such as 0.01', parseShare)
  .option('--undeclared', 'offer no /evolife/ services, like plain hardware')
  .addOption(new Option('--lockstep', 'advance only through /evolife/step').conflicts('speed'))
  .action(async (options: SimOptions) => (await import('./sim.ts')).sim(options));

choosesModel(startsConsole(program.command('run')))
  .description('give a robot one task, and answer its questions here')
  .argument('<goal...>', 'where to go, in words')
  .option('--then <goal>', 'a further goal; may be repeated', (goal, goals?: string[]) => [
    ...(goals ?? []),
    goal,
  ])
  .option('--photo <file>', 'a picture of the first goal')
  .option('--robot <name>', 'which robot, if there are several')
  .addOption(json())
  .action(async (words: string[], { then = [], ...options }: RunOptions & { then?: string[] }) =>
    (await import('./run.ts')).run([words.join(' '), ...then], options),
  );

addRobotCommands(program);
addNavigatorCommands(program);
addTaskCommands(program);
addMemoryCommands(program);
addBenchCommand(program);
addBackupCommands(program);

// Last, because commands inherit the settings that their parent has when they are made.
choosesModel(startsConsole(program))
  .option('--browser', 'use a browser instead of the desktop window')
  .allowExcessArguments()
  .action(async (options: DesktopOptions) => {
    const [word] = program.args;
    if (word) throw new Refusal('invalid_input', `There is no command "${word}". Try --help.`);
    await (await import('./desktop.ts')).desktop(options);
  });
