import type { Command } from 'commander';
import type { DoctorOptions } from './doctor.ts';
import { json, touchesMemory } from './options.ts';
import type { RobotsOptions } from './robots.ts';

const ADDRESS = "its rosbridge's address, such as ws://192.168.1.20:9090";
const NAME = "the robot's name or id";

const takesProfile = (command: Command): Command =>
  command
    .option('--profile <file>', 'corrections to what is discovered, as YAML or JSON')
    .option('--namespace <name>', 'which robot, on a bridge that has several');

/** The commands that check, add and stop robots. */
export function addRobotCommands(program: Command): void {
  takesProfile(program.command('doctor'))
    .description('check a robot without moving it, and say what to fix')
    .argument('<url>', ADDRESS)
    .option('--save-profile <file>', 'write the profile that was found, to edit or share')
    .addOption(json())
    .action(async (url: string, options: DoctorOptions) =>
      (await import('./doctor.ts')).doctor(url, options),
    );

  const robots = program.command('robots').description('list, add, remove and stop robots');
  const command = (name: string, description: string): Command =>
    touchesMemory(robots.command(name)).description(description).addOption(json());
  const actions = () => import('./robots.ts');

  command('list', 'list the robots').action(async (options: RobotsOptions) =>
    (await actions()).list(options),
  );
  takesProfile(command('add', 'add a robot'))
    .argument('<name>', 'what to call it')
    .argument('<url>', ADDRESS)
    .action(async (name: string, url: string, options: RobotsOptions) =>
      (await actions()).add(name, url, options),
    );
  for (const [action, description] of [
    ['remove', 'stop and remove a robot, and cancel its tasks'],
    ['profile', "print a robot's profile"],
  ] as const) {
    command(action, description)
      .argument('<name>', NAME)
      .action(async (name: string, options: RobotsOptions) =>
        (await actions())[action](name, options),
      );
  }
  for (const [action, description] of [
    ['stop', 'latch Stop for one robot or all'],
    ['release', 'release Stop for one robot or all'],
  ] as const) {
    command(action, description)
      .argument('[name]', `${NAME} (default: all)`)
      .action(async (name: string | undefined, options: RobotsOptions) =>
        (await actions())[action](name, options),
      );
  }
}
